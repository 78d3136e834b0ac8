task: create, edit or delete a release
command: gh release create|edit|delete TAG
words: '\b(create|publish|cut|make|edit|update|delete) (a |the |new )*release(?! (branch|note))|릴리[스즈].{0,3} ?(생성|만들|발행|삭제|수정)'
unless_tools: [create_release, release_write]
