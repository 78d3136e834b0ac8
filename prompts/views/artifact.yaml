when: [id, name, size_in_bytes]
columns: [id, name, size_in_bytes, expired]
extra: [created_at]
