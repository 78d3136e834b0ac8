task: show blame
command: git blame FILE
words: '\bblame|블레임'
unless_tools: [get_file_blame]
