when: [body]
tools: [get_discussion_comments]
columns: [id, isAnswer, replyTotalCount, "replies[].body"]
body: body
body_in_lists: true
