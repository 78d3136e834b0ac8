"""Golden queries: verified handling of known requests."""
