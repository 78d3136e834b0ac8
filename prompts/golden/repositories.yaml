description: The repositories of an organisation or a user.
patterns:
  - "[<all> | how many {how_many=yes}] (repos | repositories) [in | of | under | for | owned by] {owner:user} [org | organization | organisation]"
  - "{owner:user} (조직 | org) [<ko_within> | 속한] [<all>] <repository_word> [<amount_after>] {language=ko}"
  - (repos | repositories) (in | of | under | for) [github] (org | organization | organisation) {owner:user}
plan:
  - id: found
    tool: search_repositories
    arguments: {query: "user:{{ owner }} fork:true", sort: updated}
    rows: 100
shows: [name, description, link, count]
answer: |
  {% call(it) listing(found, t('Repositories', '저장소'), owner, count, how_many, everything) %}
  {{ link(it, it.name) }} {{ line(it.description, 80) }}
  {% endcall %}
tests:
  - request: list the repos in the acme org
    text: [Repositories in acme]
    expect:
      found:
        arguments: {query: 'user:acme fork:true', sort: updated, minimal_output: true}
        count: 7
        rows: [frontend-v2, web, ..., indexer]
  - request: acme 조직 레포 목록 보여줘
    expect:
      found:
        arguments: {query: 'user:acme fork:true', sort: updated, minimal_output: true}
        count: 7
        rows: [frontend-v2, web, ..., indexer]
