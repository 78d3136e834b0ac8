links: ['discussions/(?P<number>\d+)']
plan:
  - id: discussion
    tool: get_discussion
    arguments: {discussionNumber: '{{ number }}'}
  - id: comments
    tool: get_discussion_comments
    arguments: {discussionNumber: '{{ number }}'}
