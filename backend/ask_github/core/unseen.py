"""Patterns for what stands in text and is not seen."""

HIDDEN_CHARACTER = r"[\p{Default_Ignorable_Code_Point}\x00-\x08\x0b-\x1f\x7f-\x9f\ufff9-\ufffb]"
"""For the `regex` module."""
TERMINAL_ESCAPE = r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|[()][0-9A-B]|[78=>M])"
SPELLED_ESCAPE = r"\^\[\[[0-9;]*+[mK]"
"""A colour code as gh prints it."""
