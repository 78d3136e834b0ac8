# The reader `changes` lists the pull requests and commits between two refs, but has no patch of them all.
task: diff two refs' files
command: git diff BASE...HEAD
words: '\bdiff (between |of )?(two |the )?(ref|branch|tag|commit)|(브랜치|태그).{0,6} ?diff'
unless_tools: [compare_commits, compare_refs]
