search: true
row_limit: 1000
together: [owner, repo]
