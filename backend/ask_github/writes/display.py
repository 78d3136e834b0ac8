"""What the caller reads: the calls before they run, and the report afterwards."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import regex

from ask_github.core.language import Language, Sentence, say
from ask_github.store.audit import Outcome
from ask_github.writes.steps import FILE, HEAD, Batch, Precondition, WriteStep

_UNSEEN = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]--[\n\t]]", regex.V1
)
_BACKTICKS = re.compile("`+")
_UNKNOWN = Sentence("outcome unknown", "결과를 알 수 없음")
_OUTCOMES = {
    Outcome.DONE: Sentence("done", "완료"),
    Outcome.SENT: _UNKNOWN,
    Outcome.UNKNOWN: _UNKNOWN,
    Outcome.FAILED: Sentence("failed", "실패"),
}
_NOT_RUN = Sentence("not run", "실행 안 함")
_PARTLY_DONE = Sentence("partly done", "일부만 완료")
_NOT_AGAIN = Sentence("Not sent again:", "다시 보내지 않는 단계:")


def preview(batch: Batch, reasons: Sequence[Sentence | str], language: Language = "en") -> str:
    """Whole, and with all foreign text indented inside a code block, where it cannot pass for a step."""
    count = len(batch.pending)
    asking = Sentence(
        f"Confirm {_changes(count)} on GitHub.", f"GitHub에 적용할 변경 {count}건을 확인해 주세요."
    )
    parts = [_joined((asking, *reasons), language)]
    if spent := [_line(number, step, language) for number, step in enumerate(batch.steps, 1) if step.spent]:
        parts.append("\n".join([say(_NOT_AGAIN, language), *spent]))
    previous: dict[str, Any] = {}
    for number, step in batch.pending:
        block = _visible("\n".join(_describe(step, show_before=step.before != previous)))
        fence = _ticks(block, 3)
        name = say(Sentence(f"Step {number}", f"{number}단계"), language)
        parts.append(f"{name}: {_title(step, language)}\n{fence}\n{block}\n{fence}")
        previous = step.before
    return "\n\n".join(parts)


def whose_account(account: str | None, language: Language) -> str:
    """For a caller under the server's token."""
    named = f" {_code(account)}" if account else ""
    sentence = Sentence(
        f"GitHub will show the server's account{named} as the author.",
        f"GitHub에는 서버의 계정{named} 이름으로 기록됩니다.",
    )
    return say(sentence, language)


def report(batch: Batch, language: Language, *notes: Sentence | str) -> str:
    done = sum(step.succeeded for step in batch.steps)
    partial = sum(step.partial for step in batch.steps)
    count = len(batch.steps)
    heading = Sentence(
        f"{done} of {_changes(count)} made" + (f", and {partial} only in part." if partial else "."),
        f"변경 {count}건 중 {done}건을 적용했습니다."
        + (f" {partial}건은 일부만 적용했습니다." if partial else ""),
    )
    lines = "\n".join(_line(number, step, language) for number, step in enumerate(batch.steps, 1))
    return "\n\n".join(filter(None, (say(heading, language), lines, _joined(notes, language))))


def describe_check(check: Precondition) -> str:
    keys = check.subject.keys
    if check.subject.kind == HEAD:
        return f"The head commit of {keys['branch'] or 'the default branch'}"
    if check.subject.kind == FILE:
        return f"The file {keys['path']}"
    return f"The {check.field} of {check.subject.kind} {list(keys.values())[-1]}"


def _changes(count: int) -> str:
    return f"{count} change{'s' * (count != 1)}"


def _joined(sentences: Sequence[Sentence | str], language: Language) -> str:
    return " ".join(say(sentence, language) for sentence in sentences if sentence)


def _line(number: int, step: WriteStep, language: Language) -> str:
    ending = _OUTCOMES.get(step.outcome, _NOT_RUN) if step.outcome else _NOT_RUN
    outcome = say(_PARTLY_DONE if step.partial else ending, language)
    link = step.url and f" {step.url}"
    detail = step.detail and f" {_code(step.detail)}"
    return f"{number}. {_title(step, language)}: {outcome}.{link or ''}{detail}"


def _title(step: WriteStep, language: Language) -> str:
    method = step.arguments.get("method")
    name = _code(f"{step.tool} {method}" if method else step.tool)
    place = step.repository and _code(step.repository)
    return say(Sentence(f"{name} on {place}", f"{place}에서 {name}"), language) if place else name


def _describe(step: WriteStep, *, show_before: bool) -> Iterator[str]:
    hidden = ("content", "files") if step.diffs else ()
    for name, value in step.arguments.items():
        if name not in hidden:
            yield from _field(name, value)
    for name in step.late:
        yield f"  ({name} gets its number or link when that step has run)"
    for path, diff in step.diffs.items():
        yield f"  changes to {_json(path)}:"
        yield from _quoted(diff or "(an empty file)")
    if show_before:
        for name, value in step.before.items():
            yield from _field(f"present {name}", value)


def _field(name: str, value: object) -> Iterator[str]:
    label = _json(name)[1:-1]
    if isinstance(value, str) and "\n" in value:
        yield f"  {label}:"
        yield from _quoted(value)
    else:
        yield f"  {label}: {_json(value)}"


def _quoted(text: str) -> Iterator[str]:
    return (f"  | {line}" for line in text.split("\n"))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _visible(text: str) -> str:
    """Names every character that would be written and not seen, or that a terminal would obey."""
    return _UNSEEN.sub(lambda found: "␍" if found[0] == "\r" else f"<U+{ord(found[0]):04X}>", text)


def _code(text: str) -> str:
    text = _visible(" ".join(text.split()))
    ticks = _ticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def _ticks(text: str, least: int) -> str:
    return "`" * max(least, 1 + max(map(len, _BACKTICKS.findall(text)), default=0))
