"""What is particular to one tool: the entries of prompts/tools."""

from backend.library.kind import Kind
from backend.library.yaml_entry import Entry, yaml_parser


class ToolNotes(Entry):
    enabled: bool = True
    routing_text: str = ""
    """Added to the description when the router indexes the tool."""
    hint: str = ""
    """Added to the description that the model sees."""


TOOL_NOTES = Kind("tools", ".yaml", yaml_parser(ToolNotes))
