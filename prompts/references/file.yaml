# A link does not say where a branch's name ends, so only the usual prefixes take a second segment.
links:
  - '(?:blob|tree|raw|blame)/(?:refs/(?:heads|tags)/)?(?P<ref>(?:(?:feature|feat|fix|bugfix|hotfix|release|chore)/(?!(?:src|lib|app|docs?|tests?|pkg|cmd|\.\w+)/)(?=[^/?#]+/))?[^/?#]+)/(?P<path>[^?#]+)'
plan:
  - id: file
    tool: get_file_contents
    arguments: {path: '{{ path }}', ref: '{{ ref }}', branch: '{{ ref }}'}
    optional: [ref, branch]
