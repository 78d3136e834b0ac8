search: true
row_limit: 1000
caveats:
  - text: The search matched by meaning, so this is not an exact count or a full list.
    korean: 의미로 검색한 결과이므로 정확한 개수나 전체 목록이 아닙니다.
    if_described_as: semantic|by meaning
together: [owner, repo]
