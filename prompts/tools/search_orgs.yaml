search: true
row_limit: 1000
