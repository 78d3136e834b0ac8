links: ['(?:commit|pull/\d+/(?:commits|changes))/(?P<sha>[0-9a-f]{7,40})\b']
mentions:
  - '{repository}@(?P<sha>[0-9a-f]{7,40})\b'
  - '(?:\bcommit|커밋)\s`?(?P<sha>(?=[a-f]{0,39}\d)[0-9a-f]{7,40})\b'
  - '\b(?P<sha>(?=[a-f]{0,39}\d)[0-9a-f]{7,40})`?\s?커밋'
priority: 2
words:
  wants_checks: '\b(?:CI|checks|build|pipeline|green|red)\b|빌드|체크'
  wants_release: '\b(?:release[ds]?|shipped|version)\b|릴리[스즈]|버전'
plan:
  - id: commit
    tool: changes
    arguments: {sha: '{{ sha }}'}
  - id: checks
    when: wants_checks
    tool: ci
    arguments: {repo: '{{ repo }}', sha: '{{ sha }}', include: [cause]}
  - id: release
    when: wants_release
    tool: releases
    arguments: {sha: '{{ sha }}'}
