links: ['discussions/(?P<number>\d+)']
fetch:
  - tools:
      get_discussion: {discussionNumber: '{number}'}
  - tools:
      get_discussion_comments: {discussionNumber: '{number}'}
