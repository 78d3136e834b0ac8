task: compare two refs
command: gh api repos/OWNER/REPO/compare/BASE...HEAD
words: '\bcompare (two |the )?(ref|branch|tag|commit)|(브랜치|태그).{0,3} ?비교'
unless_tools: [compare_commits, compare_refs]
