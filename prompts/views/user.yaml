when: [login]
columns: [login, role_name]
extra: [name, type]
