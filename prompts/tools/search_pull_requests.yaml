search: true
row_limit: 1000
together: [owner, repo]
hint: A bare date in a query is UTC, so give local days as timestamps with their offset.
