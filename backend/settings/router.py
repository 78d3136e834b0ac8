"""The router's encoder."""

from pydantic import Field

from backend.settings.base import Section


class RouterSettings(Section):
    encoder: str = Field(
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="A hub name or a folder; `none` routes with the lexical model alone.",
    )
