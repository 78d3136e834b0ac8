links: ['releases/latest\b']
plan:
  - id: release
    tool: get_latest_release
