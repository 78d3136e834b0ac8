when: [number, rule, state]
columns:
  - number
  - rule.id
  - rule.security_severity_level || rule.severity
  - state
  - most_recent_instance.location.path
extra: [most_recent_instance.location.start_line, created_at, repository]
fields: [rule.description, tool.name, most_recent_instance.ref, dismissed_reason, dismissed_by, fixed_at]
body: most_recent_instance.message.text
