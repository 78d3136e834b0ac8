when: [sha, commit.message || message]
columns:
  - sha
  - commit.message || message
  - author.login || commit.author.name || author.name
  - repository.full_name
extra: [commit.author.date || author.date]
details: [stats.additions, stats.deletions]
fields: [commit.author.name, commit.committer.date, "parents[].sha", commit.verification.verified, tag, tagger, object]
body: commit.message || message
tables: [files]
