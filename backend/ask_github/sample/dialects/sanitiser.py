"""What GitHub's server does to text that people wrote."""

import html
import re
from collections.abc import Iterator

INVISIBLE = re.compile(
    "[\u00ad\u061c\u180e\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
    "\U000e0001\U000e0020-\U000e007f]"
)
MARKUP = re.compile(
    r"""
    <(?P<hidden>script|style|title|iframe|object|noscript)(?=[\s/>]).*?(?:</(?P=hidden)\s*>|\Z)
    | <!--.*?(?:-->|\Z)
    | <(?P<closing>/?)(?P<name>[a-z][^\s/>]*)(?P<attributes>(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*)(?P<end>>|\Z)
    | <[!?/][^>]*(?:>|\Z)
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*("[^"]*"|'[^']*'|\S+)""")
OTHER_SCHEME = re.compile(r"(?!https?:|mailto:)[a-z][a-z0-9+.-]*:", re.IGNORECASE)
FENCE = re.compile(r"(\s*)(`{3,})(.*)")
FENCE_LABEL = re.compile(r"\s*[\w+#.-]{1,48}\s*")
KEPT_TAGS = (
    "b blockquote br code em h1 h2 h3 h4 h5 h6 hr i li ol p pre strong sub sup table tbody td th thead tr ul"
)
KEPT_ATTRIBUTES = {"a": ("href",), "img": ("src", "alt", "title", "width", "height", "align")}
BRACKETS = str.maketrans({"<": "&lt;", ">": "&gt;"})


def visible(text: str) -> str:
    """All that v2 does to a body."""
    return text if text.isascii() else INVISIBLE.sub("", text)


def without_tags(text: str) -> str:
    """What v2 does to a title."""
    return visible(html.unescape(MARKUP.sub("", text))).translate(BRACKETS)


def escaped(text: str) -> str:
    """What v1.10 does to both. It reads them as HTML, code blocks too, so `<T>` is a tag to remove."""
    text = "\n".join(_without_odd_fence_labels(visible(text))).replace("\r\n", "\n").replace("\r", "\n")
    parts, position, in_link = [], 0, False
    for found in MARKUP.finditer(text):
        parts.append(_escape(text[position : found.start()]))
        position, name = found.end(), (found["name"] or "").lower()
        if not found["end"]:
            continue
        if name in KEPT_TAGS.split():
            parts.append(f"<{found['closing']}{name}{'/' * found['attributes'].endswith('/')}>")
        elif name == "a" and found["closing"]:
            parts.append("</a>" * in_link)
        elif name in KEPT_ATTRIBUTES:
            parts.append(_link_or_image(name, found["attributes"]))
            in_link = bool(parts[-1]) if name == "a" else in_link
    return visible("".join(parts) + _escape(text[position:]))


def _escape(text: str) -> str:
    return html.escape(html.unescape(text), quote=False).replace("'", "&#39;").replace('"', "&#34;")


def _link_or_image(name: str, attributes: str) -> str:
    values = {key.lower(): value.strip("\"'") for key, value in ATTRIBUTE.findall(attributes)}
    kept = {key: _escape(value) for key, value in values.items() if key in KEPT_ATTRIBUTES[name]}
    if OTHER_SCHEME.match(kept.get("href", "")):
        return ""
    if "href" in kept:
        away = {"rel": "nofollow noreferrer noopener", "target": "_blank"}
        kept |= away if "://" in kept["href"] else {"rel": "nofollow noreferrer"}
    written = "".join(f' {key}="{value}"' for key, value in kept.items())
    return f"<{name}{written}{'/' * attributes.endswith('/')}>" if kept else ""


def _without_odd_fence_labels(text: str) -> Iterator[str]:
    opened = ""
    for line in text.split("\n"):
        fence = FENCE.fullmatch(line)
        if not fence or opened not in ("", fence[2]):
            yield line
            continue
        yield line.rstrip() if not opened and FENCE_LABEL.fullmatch(fence[3]) else fence[1] + fence[2]
        opened = "" if opened else fence[2]
