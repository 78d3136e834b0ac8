"""Runs the golden queries' cases and compares them with a baseline."""
