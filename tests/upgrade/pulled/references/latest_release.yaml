links: ['releases/latest\b']
fetch:
  - tools:
      get_latest_release: {}
  - words: '\bstamps\b'
    tools:
      list_tags: {}
