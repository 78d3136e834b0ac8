search: true
row_limit: 1000
caveats:
  - text: Code search covers only indexed files on the default branch, so its count is approximate.
    korean: 코드 검색은 기본 브랜치의 색인된 파일만 다루므로 개수는 근사치입니다.
