"""Long answers, a page at a time."""

import re

from ask_github.answers.markdown import open_fence

# A token is at least a byte, so a page and its notes stay under 20,000 tokens whatever they hold.
PAGE_BYTES = 19_000

PAGE_BREAK = "\ufdd0"
"""Ends a page that its author cut. It is a noncharacter, which Unicode keeps out of exchanged text."""

_MORE = re.compile(
    r"(?:(?:can|could) you )?(?:please )?(?:(?:show|give|list|get|fetch) (?:me )?)?"
    r"(?:more(?: results| items)?|continue|go on|(?:the )?next(?: page)?|the rest"
    r"|the remaining (?:ones|results))"
    r"(?: of (?:them|(?:the |those )?results|(?:the|that) list))?(?:,? please)?"
    r"|(?:(?:결과|목록)[을를]? )?(?:더|계속|다음|나머지)(?: ?(?:페이지|결과|목록))?[을를도]?"
    r"(?: ?(?:해|보여) ?(?:줘|주세요))?",
    re.IGNORECASE,
)
_THE_REST = re.compile("the rest|remaining|나머지", re.IGNORECASE)


def asks_for_more(request: str) -> bool:
    return _MORE.fullmatch(request.strip(" .!?\"'\n")) is not None


def asks_for_the_rest(request: str) -> bool:
    """After a list of one page, that is what its filters left out."""
    return asks_for_more(request) and _THE_REST.search(request) is not None


def first_page(text: str, limit: int = PAGE_BYTES) -> tuple[str, str]:
    """The page and the rest. A code block or a table that spans the cut is opened again."""
    text, later = at_page_break(text)
    page, rest = _within(text.rstrip() if later else text, limit)
    return page, PAGE_BREAK.join(filter(None, (rest, later)))


def at_page_break(text: str) -> tuple[str, str]:
    """What comes before and after the first break. In a quoted file the character is only content."""
    at = text.find(PAGE_BREAK)
    while at >= 0 and (fence := open_fence(text[:at])):
        closing = text.find(f"\n{fence}", at)
        at = text.find(PAGE_BREAK, closing) if closing >= 0 else -1
    return (text, "") if at < 0 else (text[:at], text[at + 1 :])


def _within(text: str, limit: int) -> tuple[str, str]:
    encoded = text.encode()
    if len(encoded) <= limit:
        return text, ""
    page = encoded[:limit].decode(errors="ignore")
    if (line_end := page.rfind("\n")) > len(page) // 4:
        page = page[: line_end + 1]
    rest = text[len(page) :]
    if (fence := open_fence(page)) is None:
        return page, _table_heading(page, rest)[: limit // 8] + rest
    fence = fence[: limit // 8]  # a longer one would leave no room for the next page's text
    if page.endswith("\n"):
        return page + fence, f"{fence}\n{rest}"
    return f"{page}\n{fence}\n(The last line goes on in the next page.)", f"{fence}\n{rest}"


def _table_heading(page: str, rest: str) -> str:
    block = page.rpartition("\n\n")[2].splitlines(keepends=True)
    goes_on = len(block) > 2 and rest.startswith("|") and block[1].startswith("| ---")
    return "".join(block[:2]) if goes_on else ""
