when: [full_name]
columns: [full_name, stargazers_count]
extra: [language, description, pushed_at || updated_at, archived, private, open_issues_count]
fields: [default_branch, forks_count, fork, parent, license, topics, homepage, created_at]
body: description
