"""Picks the tools that a request needs, and makes other choices for it, with no model call."""
