links: ['releases/latest\b']
fetch:
  - tools:
      get_latest_release: {}
