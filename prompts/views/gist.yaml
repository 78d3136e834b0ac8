when: [id, files, public]
columns: [id, description, "files = keys(files)", updated_at]
extra: [public, owner]
fields: [created_at]
body: "values(files)[0].content"
