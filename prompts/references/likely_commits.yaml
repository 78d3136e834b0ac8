reader: commits
words:
  ranks_people: '\b(?:who\b.*\b(?:most|best|knows?|ask)|contributors)\b|(?:제일|가장) (?:많이|잘)|기여자'
plan:
  - id: commits
    tool: commits
    arguments:
      ref: "{{ said('branch') or said('base') }}"
      path: "{{ said('path') or said('folder') }}"
      author: "{{ said('user') }}"
      committed: "{{ said('dates') }}"
      group_by: "{{ 'author' if ranks_people or said('group') == 'author' }}"
      limit: "{{ said('count') }}"
