links: ['releases/tag/(?P<tag>[^?#]+)']
fetch:
  - tools:
      get_release_by_tag: {tag: '{tag}'}
      list_releases: {}
