when: [sha, commit.message]
columns:
  - sha
  - commit.message
  - author.login || commit.author.name
  - repository.full_name
extra: [commit.author.date]
details: [stats.additions, stats.deletions]
fields: [commit.author.name, commit.committer.date, "parents[].sha", commit.verification.verified]
body: commit.message
tables: [files]
