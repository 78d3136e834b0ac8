links: ['releases/tag/(?P<tag>[^?#]+)']
plan:
  - id: release
    tool: get_release_by_tag
    arguments: {tag: '{{ tag }}'}
    otherwise:
      - {tool: list_releases}
