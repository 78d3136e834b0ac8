when: [path, repository, sha]
columns: [path, repository]
extra: ["text_matches[0].fragment"]
