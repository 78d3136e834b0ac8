search: true
row_limit: 1000
caveats:
  - text: Code search covers only indexed files on the default branch, so its count is approximate.
