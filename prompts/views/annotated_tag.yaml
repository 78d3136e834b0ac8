when: [tag, sha, object]
columns: [tag, sha, object.sha]
fields: [tagger.name, tagger.date, object.type]
body: message
