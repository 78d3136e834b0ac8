reader: alerts
words:
  says_dependabot: '\bdependabot|디펜다봇'
  says_code: '\b(?:code.scanning|codeql)|코드 ?스캔'
  says_secret: '\b(?:secret|leak)|시크릿|유출'
  says_closed: '\b(?:fixed|dismissed|resolved|closed)\b|해결된|무시된'
plan:
  - id: alerts
    when: (repo or said('org')) and not says_closed
    tool: alerts
    arguments:
      owner: "{{ said('org') }}"
      repo: "{{ repo if not said('org') }}"
      severity: ["{{ said('severity') }}", "{{ said('also_severity') }}"]
      scanner: >-
        {{ ('dependabot' if says_dependabot else 'code_scanning' if says_code else 'secret_scanning')
        if says_dependabot + says_code + says_secret == 1 }}
