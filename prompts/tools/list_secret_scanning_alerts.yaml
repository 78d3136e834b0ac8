secret_fields: [secret]
