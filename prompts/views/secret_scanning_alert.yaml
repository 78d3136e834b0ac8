# The secret itself is never shown.
when: [number, secret_type, state]
columns: [number, secret_type, state, created_at]
extra: [resolution, validity, repository, first_location_detected.path]
fields: [resolved_by, resolved_at, resolution_comment, push_protection_bypassed]
