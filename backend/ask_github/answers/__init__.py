"""What happens to an answer between its author and the caller."""
