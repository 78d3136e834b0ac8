when: [id, body]
unless: [title, name, user, creator]
tools: [get_discussion_comments]
columns: [id, isAnswer, replyTotalCount, "replies[].body"]
body: body
body_in_lists: true
