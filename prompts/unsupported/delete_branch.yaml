task: delete a branch
command: gh api -X DELETE repos/OWNER/REPO/git/refs/heads/BRANCH
words: '\b(delete|remove) (a |the )?branch|브랜치.{0,3} ?(삭제|지워)'
unless_tools: [delete_branch]
