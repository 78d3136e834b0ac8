search: true
row_limit: 1000
caveats:
  - text: "Matched by meaning: not an exact count or a full list."
    if_described_as: semantic|by meaning
together: [owner, repo]
