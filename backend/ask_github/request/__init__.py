"""What one request knows, and what it has found."""
