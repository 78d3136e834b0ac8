reader: file
plan:
  - id: file
    when: said('path') or said('folder')
    tool: file
    arguments:
      path: "{{ said('path') or said('folder') }}"
      ref: "{{ said('branch') or said('tag') }}"
