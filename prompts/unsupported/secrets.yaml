task: manage Actions secrets or variables
command: gh secret|variable list|set
words: '\b(actions?|set|create|list) (a |the )?(secrets?|variables?)\b(?! scanning)'
unless_tools: [list_actions_secrets]
