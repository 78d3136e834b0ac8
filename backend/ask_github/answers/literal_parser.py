"""A parser that reports every address as it is written, since another renderer may allow any scheme."""

from markdown_it import MarkdownIt


class LiteralParser(MarkdownIt):
    def __init__(self, *, html: bool, deepest: int) -> None:
        super().__init__("commonmark", {"html": html, "inline_definitions": True, "maxNesting": deepest})
        self.disable("text_join")  # so that an escaped character stays apart from the text round it

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url
