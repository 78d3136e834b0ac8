when: [id, content_type]
columns: [id, content.number, content.title, content.state, "fields = fields[?name!='Title'].value"]
extra: [content.repository, content.assignees, content_type]
tables: [fields]
