"""Generates the organisation. Nothing here knows the time: moments are seconds before the present."""
