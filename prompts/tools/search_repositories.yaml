search: true
row_limit: 1000
role: repository_search
