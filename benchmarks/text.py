"""What summaries of CI logs and diffs keep, what they cost in tokens, and how long they take.

python -m benchmarks.text [FOLDER ...]

A folder holds `*.log` and `*.diff` files, and may hold `labels.json`, which gives each log's evidence
as ranges of lines: {"build.log": [[120, 124], [310, 310]]}. With no folder, speed is measured.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from ctok import token_count

from ask_github.results.text.changes import FileKind, read_change, sections
from ask_github.results.text.clues import NEEDLES
from ask_github.results.text.diffs import summarise_diff
from ask_github.results.text.files import excerpt, search_lines
from ask_github.results.text.invisible import remove_invisible
from ask_github.results.text.logs import clean_log, summarise_log

LARGE_BYTES = 100_000
SAMPLE_CHARS = 1000
SAMPLES = 30


def tokens(text: str) -> int:
    """Exact for a summary. The counter is slow, so a long text is estimated from evenly spaced samples."""
    if len(text) <= SAMPLE_CHARS * SAMPLES:
        return int(token_count(text, "4.8"))
    sample = "".join(
        text[start : start + SAMPLE_CHARS] for start in range(0, len(text), len(text) // SAMPLES)
    )
    return round(token_count(sample, "4.8") * len(text) / len(sample))


def read(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")


def report_shares(summaries: dict[Path, str]) -> None:
    shares = [
        tokens(summary) / tokens(read(path))
        for path, summary in summaries.items()
        if path.stat().st_size > LARGE_BYTES
    ]
    print(f"  tokens in a summary: median {median(map(tokens, summaries.values())):.0f}")
    if shares:
        print(
            f"  {len(shares)} over 100 KB: median {median(shares):.1%} of the tokens, worst {max(shares):.1%}"
        )


def evidence_kept(lines: list[str], ranges: list[list[int]], output: str) -> list[bool]:
    """For each range, whether the output quotes one of its lines, give or take spacing."""
    said = " ".join(output.split())
    quotes = ([" ".join(line.split())[:80] for line in lines[first - 1 : last]] for first, last in ranges)
    usable = ([quote for quote in group if len(quote) > 7] for group in quotes)
    return [any(quote in said for quote in group) for group in usable if group]


def report_logs(folder: Path) -> None:
    summaries = {path: summarise_log(read(path)) for path in sorted(folder.glob("*.log"))}
    if not summaries:
        return
    print(f"{folder.name}: {len(summaries)} logs")
    report_shares(summaries)
    labels_file = folder / "labels.json"
    labels = json.loads(labels_file.read_bytes()) if labels_file.exists() else {}
    kept: dict[str, list[list[bool]]] = {"summary": [], "tail of the same length": []}
    for name, ranges in labels.items():
        log, summary = clean_log(read(folder / name)), summaries[folder / name]
        for results, output in zip(kept.values(), (summary, log[-len(summary) :]), strict=True):
            if found := evidence_kept(log.split("\n"), ranges, output):
                results.append(found)
    for method, results in kept.items():
        if results:
            print(
                f"  {method}: of {len(results)} labelled logs, some evidence in {sum(map(any, results))}, "
                f"all in {sum(map(all, results))}; "
                f"{sum(map(sum, results))} of {sum(map(len, results))} ranges"
            )


def report_diffs(folder: Path) -> None:
    summaries = {path: summarise_diff(read(path)) for path in sorted(folder.glob("*.diff"))}
    if not summaries:
        return
    print(f"{folder.name}: {len(summaries)} diffs")
    report_shares(summaries)
    named, with_source, lines_kept = 0, [], []
    for path, summary in summaries.items():
        changes = [read_change(section) for section in sections(read(path))]
        named += all(change.path.rpartition("/")[2] + " +" in summary for change in changes)
        rows = set(summary.split("\n"))
        source = "".join(change.hunks for change in changes if change.kind() is FileKind.SOURCE)
        if changed := [line.rstrip("\r") in rows for line in source.split("\n") if line[:1] in ("+", "-")]:
            with_source.append(any(changed))
            lines_kept.append(sum(changed) / len(changed))
    print(f"  every file named in {named}")
    if with_source:
        print(
            f"  of {len(with_source)} that change source, hunks in {sum(with_source)}, every changed line in "
            f"{lines_kept.count(1)}; median {median(lines_kept):.0%} of changed source lines"
        )


def speed_cases() -> dict[str, tuple[Callable[[str], str], str]]:
    stamp = "2026-01-01T00:00:00.0000000Z "
    passing = "".join(f"{stamp}\x1b[32m✓\x1b[0m suite {n} handles an error ({n} ms) 🎉\n" for n in range(500))
    errors = "".join(
        f"{stamp}src/m{n}.c:{n}: error: expected ';', build FAILED: not {n}\n" for n in range(500)
    )
    hunk = "@@ -1,40 +1,40 @@\n" + " const kept = 1;\n-let a: Promise<string>;\n+let b;\n" * 20
    files = "".join(f"diff --git a/d{n % 9}/f{n}.ts b/d{n % 9}/f{n}.ts\n{hunk}" for n in range(500))
    tiny = "".join(f"diff --git a/d{n}/f b/d{n}/f\n@@ -1 +1 @@\n-a\n+b\n" for n in range(500))
    return {
        "log, passing tests": (summarise_log, passing),
        "log, an error on every line": (summarise_log, errors),
        "log, every needle on every line": (
            summarise_log,
            "".join(f"{n} {' '.join(NEEDLES)}\n" for n in "abcdefghij"),
        ),
        "log, every step fails": (summarise_log, "##[group]Run x\n##[endgroup]\n##[error]Error: x\n"),
        "log, only line ends": (summarise_log, "\n"),
        "log, one line of escapes": (summarise_log, "\x1b[\x1b]error "),
        "log, long lines of escapes": (summarise_log, "\x1b[0merror: \r" * 1500 + "\n"),
        "diff, ordinary files": (summarise_diff, files),
        "diff, tiny files": (summarise_diff, tiny),
        "diff, one line": (summarise_diff, 'diff --git "a/ b/'),
        "excerpt, only line ends": (excerpt, "\n"),
        "search, every line matches": (lambda text: search_lines(text, "É"), "é\n"),
        "invisible, Korean prose": (
            remove_invisible,
            "배포가 실패한 이유를 알려 주세요 👩‍💻 and then more words follow.\n",
        ),
        "invisible, every other character": (remove_invisible, "a\u200b"),
    }


def cpu_milliseconds(function: Callable[[str], str], text: str) -> float:
    start = time.process_time()
    function(text)
    return (time.process_time() - start) * 1000


def report_speed() -> None:
    print(f"{'CPU ms, best of 3':34}{'1 MB':>8}{'10 MB':>8}")
    for name, (function, unit) in speed_cases().items():
        texts = (unit * max(1, round(size / len(unit.encode()))) for size in (10**6, 10**7))
        times = (min(cpu_milliseconds(function, text) for _ in range(3)) for text in texts)
        print(f"{name:34}" + "".join(f"{milliseconds:8.1f}" for milliseconds in times))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="*", type=Path)
    folders = parser.parse_args().folders
    for folder in folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
        report_logs(folder)
        report_diffs(folder)
    if not folders:
        report_speed()


if __name__ == "__main__":
    main()
