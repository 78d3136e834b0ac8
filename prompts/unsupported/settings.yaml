task: change repository settings
command: gh repo edit
words: '\b(rename|archive|edit|update) (a |the )?repo(sitory)?\b|저장소 설정'
unless_tools: [update_repository]
