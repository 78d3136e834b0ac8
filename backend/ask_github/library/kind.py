"""A kind of editable entry: one folder of prompts/, one file for each entry."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ask_github.core.errors import AskError, Layer, Status

T_co = TypeVar("T_co", covariant=True)


class LineError(Exception):
    """What a parser raises; the kind adds the file's name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line
        self.cause = cause


@dataclass(frozen=True)
class Kind(Generic[T_co]):
    folder: str
    suffix: str
    parser: Callable[[str], T_co]

    def path(self, name: str) -> str:
        return f"{self.folder}/{name}{self.suffix}"

    def parse(self, name: str, text: str) -> T_co:
        try:
            # Text pasted from a web page has no-break spaces, which look like spaces and are not.
            return self.parser(normalise(text).replace("\xa0", " "))
        except LineError as error:
            message = f"{self.path(name)}, line {error.line}: {error.cause}"
        except RecursionError:
            message = f"{self.path(name)}: something in it is nested too deeply"
        raise AskError(message, Layer.CONFIGURATION, Status.INVALID)


def normalise(text: str) -> str:
    """Undo what editors add: a byte order mark, CRLF and decomposed letters."""
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
