"""What is particular to one tool: the entries of prompts/tools."""

import re
from enum import StrEnum

from pydantic import Field, JsonValue

from ask_github.library.kind import Kind
from ask_github.library.yaml_entry import Entry, yaml_parser


class Role(StrEnum):
    """A job for which the server itself needs a tool."""

    VIEWER = "viewer"
    REPOSITORY_SEARCH = "repository_search"
    REPOSITORY_PROBE = "repository_probe"


class Implied(Entry):
    """Defaults that apply only beside another argument."""

    given: str
    unless: str = ""
    defaults: dict[str, JsonValue]


class Caveat(Entry):
    text: str
    korean: str = ""
    """For a request in Korean."""
    if_described_as: re.Pattern[str] = re.compile("")
    """Searched for in the tool's lower-case description, since servers give one name different meanings."""


class ToolNotes(Entry):
    """An argument that a server's version of the tool does not have is passed over."""

    enabled: bool = True
    routing_text: str = ""
    """Added to the description when the router indexes the tool."""
    hint: str = ""
    """Added to the description that the model sees, and to GitHub's complaints about a call."""
    defaults: dict[str, JsonValue] = Field(default_factory=dict)
    implied: tuple[Implied, ...] = ()
    forced: dict[str, JsonValue] = Field(default_factory=dict)
    """Arguments that the server always sets and the model never sees."""
    together: tuple[str, ...] = ()
    """Arguments that GitHub ignores without a word unless all of them are given."""
    personal: bool = False
    """It concerns the token's owner, so it is refused under a shared token."""
    me_argument: str = ""
    """The argument that means the token's owner when it is left out."""
    role: Role | None = None
    secret_fields: tuple[str, ...] = ()
    caveats: tuple[Caveat, ...] = ()
    search: bool = False
    """It takes GitHub's search syntax and draws on the separate rate limit of searches."""
    row_limit: int | None = None
    """GitHub returns no row past this one."""
    whole: bool = False
    """It has no pages because it returns everything, so a round number of rows means nothing."""
    paged_field: str = ""
    """The list that pages divide, when the reply is one item."""


TOOL_NOTES = Kind("tools", ".yaml", yaml_parser(ToolNotes))
