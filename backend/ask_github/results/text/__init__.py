"""Pure functions that fit logs, diffs and files into a budget of characters."""
