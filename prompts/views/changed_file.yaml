when: [filename, status]
columns: [filename, status, additions, deletions, previous_filename]
body: patch
