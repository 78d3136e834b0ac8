"""Picks the tools that a request is likely to need."""
