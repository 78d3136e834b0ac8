when: [number, title, public]
columns: [number, title, owner, closed_at]
extra: [short_description, updated_at]
