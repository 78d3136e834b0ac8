when: [tag_name, id || html_url, draft]
columns: [tag_name, published_at, prerelease, draft]
extra: [name, author]
fields: [id, target_commitish]
body: body
tables: [assets]
