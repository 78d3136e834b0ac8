# A link does not say where a branch's name ends, so only the usual prefixes take a second segment.
links:
  - '(?:blob|tree|raw|blame)/(?:refs/(?:heads|tags)/)?(?P<ref>(?:(?:feature|feat|fix|bugfix|hotfix|release|chore)/(?!(?:src|lib|app|docs?|tests?|pkg|cmd|\.\w+)/)(?=[^/?#]+/))?[^/?#]+)/(?P<path>[^?#]+)'
plan:
  - id: file
    tool: file
    arguments: {path: '{{ path }}', ref: '{{ ref }}'}
