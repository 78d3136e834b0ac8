reader: changes
words:
  says_unreleased: '\b(?:unreleased|(?:since|after) (?:the |our )?(?:last|latest) release|next release|n.t (?:been )?(?:in a )?release)|릴리[스즈] 이후|다음 릴리|배포 안'
plan:
  - id: changes
    when: said('tag') or said('dates') or says_unreleased
    tool: changes
    arguments:
      base: "{{ said('tag') or ('latest' if says_unreleased) }}"
      head: "{{ said('last_tag') }}"
      committed: "{{ said('dates') if not (said('tag') or says_unreleased) }}"
