"""The operator's panel and its JSON API."""
