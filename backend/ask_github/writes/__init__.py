"""Changing GitHub: prepare a batch, show it, and run it at most once."""
