"""A request as the models read it."""

import re
import unicodedata

_URL = re.compile(r"https?://[!-~]+")
_NUMBER = re.compile(r"\d+")


def mask(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).lower()
    text = _URL.sub(lambda url: " ".join(["url", *url[0].split("/")[5:6]]), text)
    return " ".join(_NUMBER.sub("0", text).split())
