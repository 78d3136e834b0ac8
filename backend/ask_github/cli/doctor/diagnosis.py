"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal

State = Literal["ok", "skipped", "degraded", "failed"]
Verdict = tuple[State, str]


@dataclass(frozen=True)
class Diagnosis:
    part: str
    state: State
    detail: str
