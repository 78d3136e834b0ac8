"""Picks the tools that a request needs, with no model call."""
