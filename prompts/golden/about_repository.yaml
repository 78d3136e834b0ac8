description: What a repository is, from its README, in one model call.
patterns:
  - what ('s | is) {repo:full_repository} about | what does {repo:full_repository} do | (describe | explain | tell me about) {repo:full_repository}
  - "{repo:full_repository} [<repository_word>] ((뭐 하는 | 어떤 | 무슨) (<repository_word> | 프로젝트) <ko_is> | <ko_explain>)"
plan:
  - id: readme
    tool: get_file_contents
    arguments: {path: README.md}
instruction: Say in a few lines what this repository is, going by its README.
tests:
  - request: What is acme/web about?
    expect: {readme: {arguments: {path: README.md}}}
  - request: acme/api 뭐 하는 레포야?
    expect: {readme: {arguments: {path: README.md}}}
