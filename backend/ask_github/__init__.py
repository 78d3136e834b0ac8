"""ask-github: one sentence in, one answer about GitHub out."""
