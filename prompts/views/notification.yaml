when: [id, subject, reason]
columns: [id, subject.title, subject.url || repository, reason, updated_at]
extra: [unread, subject.type]
fields: [repository, last_read_at]
