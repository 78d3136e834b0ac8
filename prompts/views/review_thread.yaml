when: [is_resolved, comments]
columns: [id, is_resolved, "comments[0].path", "comments[0].line"]
extra: [is_outdated]
body: "comments = comments[].[author, body]"
body_in_lists: true
