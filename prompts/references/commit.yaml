links: ['(?:commit|pull/\d+/(?:commits|changes))/(?P<sha>[0-9a-f]{7,40})\b']
mentions:
  - '{repository}@(?P<sha>[0-9a-f]{7,40})\b'
  - '(?:\bcommit|커밋)\s`?(?P<sha>(?=[a-f]{0,39}\d)[0-9a-f]{7,40})\b'
  - '\b(?P<sha>(?=[a-f]{0,39}\d)[0-9a-f]{7,40})`?\s?커밋'
priority: 2
plan:
  - id: commit
    tool: get_commit
    arguments: {sha: '{{ sha }}', detail: full_patch}
    optional: [detail]
