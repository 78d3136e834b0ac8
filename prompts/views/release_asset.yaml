when: [name, size, download_count]
columns: [name, size, download_count]
