"""The use case: one question's way from any interface to its answer."""
