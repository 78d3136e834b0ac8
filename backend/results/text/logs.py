"""The cause of a CI job's failure, out of its log."""

import re

from backend.results.text.files import excerpt

_DECORATION = re.compile(r"^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?|\x1b\[[0-9;?]*[A-Za-z]", re.MULTILINE)


def clean_log(text: str) -> str:
    return _DECORATION.sub("", text)


def summarise_log(text: str, budget_chars: int = 5000) -> str:
    text = clean_log(text)
    end = text.count("\n", 0, text.rfind("##[error]")) + 1
    return excerpt(text, budget_chars, end - 30, end)
