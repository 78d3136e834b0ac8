when: [id, subject, reason]
columns: [id, subject.title, subject.url || repository, reason, updated_at]
extra: [unread]
fields: [subject.type, repository, last_read_at]
