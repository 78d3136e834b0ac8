task: read branch protection or rulesets
command: gh ruleset check BRANCH
words: 'branch protection|ruleset|브랜치 보호'
unless_tools: [get_branch_protection, repository_ruleset_read]
