"""The reader for open security alerts, from GitHub's three scanners together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from ask_github.core.language import Sentence
from ask_github.github.errors import ToolError
from ask_github.readers.reader import Reader, Reading
from ask_github.readers.scope import InScope, Place
from ask_github.readers.source import Source, cause, unread
from ask_github.readers.wording import Wording
from ask_github.results.result import Result

Row = Mapping[str, Any]
ScannerName = Literal["dependabot", "code_scanning", "secret_scanning"]

_ROWS_OF_ONE_REPOSITORY = 1000
_ROWS_OF_MANY = 300
# The last three are those of code scanning rules that are not about security.
_SEVERITIES = {
    **{"critical": "치명적", "high": "높음", "medium": "중간", "low": "낮음"},
    **{"error": "오류", "warning": "경고", "note": "참고", "unrated": "등급 없음"},
}


@dataclass(frozen=True)
class SecurityAlert:
    """Never the secret itself."""

    repository: str
    scanner: ScannerName
    number: int
    severity: str
    summary: str
    subject: str | None
    """The package, or the file."""
    patched_in: str | None
    html_url: str | None


Facts = tuple[str | None, str | None, str | None, str | None]
"""An alert's severity, summary, subject and patched version."""


def _dependency(row: Row) -> Facts:
    advisory, vulnerability = row["security_advisory"], row["security_vulnerability"]
    patched = (vulnerability["first_patched_version"] or {}).get("identifier")
    severity = advisory["severity"] or vulnerability.get("severity")
    return severity, advisory["summary"], row["dependency"]["package"]["name"], patched


def _finding(row: Row) -> Facts:
    rule, path = row["rule"], row["most_recent_instance"]["location"]["path"]
    return (
        rule["security_severity_level"] or rule["severity"],
        rule["description"] or rule.get("id"),
        path,
        None,
    )


def _secret(row: Row) -> Facts:
    """GitHub gives a leaked secret no severity, and nothing is more urgent."""
    path = (row.get("first_location_detected") or {}).get("path")
    return "critical", row["secret_type_display_name"] or row["secret_type"], path, None


_SCANNERS: dict[ScannerName, tuple[Sentence, Callable[[Row], Facts]]] = {
    "secret_scanning": (Sentence("secret scanning", "시크릿 스캐닝"), _secret),
    "dependabot": (Sentence("Dependabot", "Dependabot"), _dependency),
    "code_scanning": (Sentence("code scanning", "코드 스캐닝"), _finding),
}


class AlertsArguments(InScope):
    severity: tuple[Literal["critical", "high", "medium", "low"], ...] = ()
    scanner: ScannerName | None = None
    limit: int | None = Field(default=None, ge=0)


async def read_alerts(source: Source, asked: AlertsArguments) -> Reading:
    scope = await asked.scope.or_own(source)
    # Archiving a repository revokes no secret that leaked in it.
    places, gaps = await scope.repositories(source, archived=True)
    scanners = [asked.scanner] if asked.scanner else list(_SCANNERS)
    if len(scanners) > 1 and asked.severity and "critical" not in asked.severity:
        scanners.remove("secret_scanning")

    async def read(key: tuple[Place, ScannerName]) -> Result:
        place, scanner = key
        severity = asked.severity[0] if len(asked.severity) == 1 and scanner != "secret_scanning" else None
        rows = _ROWS_OF_ONE_REPOSITORY if scope.only else _ROWS_OF_MANY
        return await source.read(
            f"list_{scanner}_alerts", place.arguments(state="open", severity=severity), rows=rows
        )

    found = await source.each([(place, scanner) for place in places for scanner in scanners], read)
    unreadable = [error for error in found.failed.values() if not error.feature_is_off]
    if not found.done and len(unreadable) == len(found.failed):
        raise unreadable[0]
    alerts = [_alert(*key, row) for key, result in found.done.items() for row in result.rows or ()]
    alerts = [alert for alert in alerts if alert.severity in (asked.severity or _SEVERITIES)]
    alerts.sort(key=lambda alert: list(_SEVERITIES).index(alert.severity))
    cut_short = [key for key, result in found.done.items() if not result.complete]
    is_exact = not (gaps or unreadable or cut_short) and bool(found.done)
    total = len(alerts) if is_exact else None
    # That an archived repository is no longer scanned is no news.
    failed = {
        key: error for key, error in found.failed.items() if not (key[0].archived and error.feature_is_off)
    }
    archived = [key for key, error in failed.items() if error.feature_is_off and "archived" in error.message]
    gaps += [_not_scanned(*key) for key in archived]
    failed = {key: error for key, error in failed.items() if key not in archived}
    gaps += [*_missing(failed, len(scanners)), *(_cut_short(*key) for key in cut_short)]

    def render(w: Wording) -> list[str]:
        kind = w.say(_SCANNERS[asked.scanner][0]) if asked.scanner else w.t("security", "보안")
        levels = w.t(" or ", ", ").join(w.t(level, _SEVERITIES[level]) for level in asked.severity)
        filters = [levels and f"{w.t('severity', '심각도')} {levels}"]
        heading = w.heading(w.t(f"Open {kind} alerts", f"열린 {kind} 알림"), scope.said(w), filters)
        if not (found.done or unreadable):
            return [f"{heading}: {w.t('unknown, since nothing is scanned', '스캔하지 않아 알 수 없음')}"]
        lines = [
            _said(alert, w, with_place=not scope.only, with_scanner=not asked.scanner) for alert in alerts
        ]
        first, *later = w.listing(heading, lines, total=total, limit=asked.limit)
        counts = Counter(alert.severity for alert in alerts)
        if len(counts) > 1:
            shares = (w.t(f"{n} {level}", f"{_SEVERITIES[level]} {n}개") for level, n in counts.items())
            first += f"\n\n{w.t('By severity', '심각도별')}: {', '.join(shares)}"
        return [first, *later]

    return Reading(alerts, render, gaps, total=total)


def _alert(place: Place, scanner: ScannerName, row: Row) -> SecurityAlert:
    given, summary, subject, patched = _SCANNERS[scanner][1](row)
    severity = given if given is not None and given in _SEVERITIES else "unrated"
    return SecurityAlert(
        str(place), scanner, row["number"], severity, summary or "", subject, patched, row.get("html_url")
    )


def _said(alert: SecurityAlert, w: Wording, *, with_place: bool, with_scanner: bool) -> str:
    """A link's text is not "#1", which would read as an issue."""
    scanner = _SCANNERS[alert.scanner][0].said_in(w.language) if with_scanner else w.t("alert", "알림")
    name = w.link(f"{alert.repository + ' ' if with_place else ''}{scanner} {alert.number}", alert.html_url)
    patched = alert.patched_in and w.t(
        f"fixed in {w.text(alert.patched_in)}", f"{w.text(alert.patched_in)}에서 수정"
    )
    facts = ", ".join(filter(None, (alert.subject and w.text(alert.subject), patched)))
    severity = w.t(alert.severity, _SEVERITIES[alert.severity])
    return f"{name}: {severity}, {w.line(alert.summary)}{f' ({facts})' if facts else ''}"


def _missing(failed: Mapping[tuple[Place, ScannerName], ToolError], scanners: int) -> list[Sentence]:
    """A sentence for each scanner and cause, or for all scanners where they share the cause."""
    causes = {key: None if error.feature_is_off else cause(error) for key, error in failed.items()}
    shared = Counter((place, why) for (place, _), why in causes.items())
    groups: dict[tuple[ScannerName | None, Sentence | None], dict[Place, ToolError]] = defaultdict(dict)
    for (place, name), why in causes.items():
        groups[None if why and shared[place, why] == scanners > 1 else name, why][place] = failed[place, name]
    sentences = []
    for (scanner, why), errors in groups.items():
        names = ", ".join(map(str, errors))
        kind = _SCANNERS[scanner][0] if scanner else Sentence("security", "보안")
        if why:
            what = Sentence(f"the {kind.en} alerts of {names}", f"{names}의 {kind.ko} 알림")
            sentences.append(unread(what, next(iter(errors.values()))))
        else:
            opening = kind.en[0].upper() + kind.en[1:]
            sentences.append(
                Sentence(f"{opening} is off in {names}.", f"{names}에서는 {kind.ko}이 꺼져 있습니다.")
            )
    return sentences


def _not_scanned(place: Place, scanner: ScannerName) -> Sentence:
    kind = _SCANNERS[scanner][0]
    return Sentence(
        f"{place} is archived, so GitHub gives no {kind.en} alerts for it.",
        f"{place} 저장소는 보관되어 GitHub가 {kind.ko} 알림을 제공하지 않습니다.",
    )


def _cut_short(place: Place, scanner: ScannerName) -> Sentence:
    kind = _SCANNERS[scanner][0]
    return Sentence(
        f"{place} may have more {kind.en} alerts than could be read.",
        f"{place}의 {kind.ko} 알림은 일부만 읽었습니다.",
    )


ALERTS = Reader(
    "alerts",
    "Open security alerts, worst first. A leaked secret is critical.",
    AlertsArguments,
    read_alerts,
    needs=("|".join(f"list_{scanner}_alerts" for scanner in _SCANNERS),),
)
