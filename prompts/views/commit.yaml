when: [sha, commit.message || message]
columns:
  - sha
  - commit.message || message
  - author.login || commit.author.name || author.name
  - commit.author.date || author.date
  - repository.full_name
details: [stats.additions, stats.deletions]
fields: [commit.author.name, commit.committer.date, "parents[].sha", commit.verification.verified, tag, tagger, object]
body: commit.message || message
tables: [files]
