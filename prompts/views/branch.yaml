when: [name, protected]
columns: [name]
extra: [protected, sha]
