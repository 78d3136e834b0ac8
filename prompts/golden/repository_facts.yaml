description: A repository's stars, forks, language and default branch.
patterns:
  - (how many | number of) (stars | forks) [does have] | (star | fork) count | default branch | (main | primary) language
  - (스타 | 별 | 포크) (몇 개 [<ko_is>] | 수 | 개수) | (기본 | 디폴트) 브랜치 [이름]
  - (what | which) [programming] language (written in | use) | (무슨 | 어떤) 언어 [<ko_is> | 써 | 로 (돼 | 되어 | 작성돼) <ko_exists>] | (주 | 메인) 언어
repository: required
plan:
  - id: found
    tool: search_repositories
    arguments: {query: "repo:{{ repo }} fork:true"}
    where:
      - same(row.full_name, repo)
    require: found
shows: [link]
answer: |
  {% set it = found[0] %}
  {{ link(it, it.full_name) }}: {{ t('stars', '스타') }} {{ it.stargazers_count }}, {{ t('forks', '포크') }} {{ it.forks_count }}, {{ t('default branch', '기본 브랜치') }} {{ it.default_branch }}{{ ', ' ~ it.language if it.language }}
tests:
  - request: How many stars does acme/web have?
    calls: [search_repositories]
    text: [stars 48]
    expect:
      found: {arguments: {query: 'repo:acme/web fork:true', minimal_output: true}, count: 1, rows: [web]}
  - request: acme/api 기본 브랜치 뭐야?
    expect:
      found: {arguments: {query: 'repo:acme/api fork:true', minimal_output: true}, count: 1, rows: [api]}
