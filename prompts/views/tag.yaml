when: [name, sha || commit.sha]
tools: [list_tags]
columns: [name]
extra: [sha || commit.sha]
