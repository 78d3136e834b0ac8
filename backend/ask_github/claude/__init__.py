"""The only way to Claude."""
