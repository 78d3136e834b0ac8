search: true
row_limit: 1000
hint: Searches the default branch only.
