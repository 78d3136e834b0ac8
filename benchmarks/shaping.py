"""How many tokens a list costs once shaped, and how long shaping takes.

python -m benchmarks.shaping [--recorded FOLDER] [--openapi FILE]

FOLDER holds recorded REST replies as *.json, at any depth. FILE is api.github.com.json of @octokit/openapi.
With neither, speed is measured.
"""

import argparse
import csv
import time
from collections import defaultdict
from datetime import UTC
from pathlib import Path
from statistics import median
from typing import Any

import orjson
import toon_format
from ctok import token_count

from ask_github.github.saved import saved_result
from ask_github.library.prompts import shipped_prompts
from ask_github.results.query import Query, query
from ask_github.results.result import Page, Result
from ask_github.results.show import show
from benchmarks.shaping_payloads import KINDS, ROWS, recorded_lists
from benchmarks.text import tokens

LISTS_OF_A_KIND = 8


def shape(tool: str, text: str) -> str:
    return show(saved_result(tool, text), "r1", shipped_prompts(), zone=UTC).text


def table_lines(shown: str) -> list[str]:
    data = shown.partition("<github-data>\n")[2].partition("\n</github-data>")[0]
    return [line for line in data.split("\n") if not line.startswith("every row below:")]


def same_cells_as_toon(lines: list[str]) -> str:
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    typed = [{key: int(cell) if cell.isdecimal() else cell for key, cell in row.items()} for row in rows]
    return toon_format.encode(typed)


def measure(tool: str, full: list[Any], current: list[Any]) -> dict[str, float]:
    text, old_text = orjson.dumps(current).decode(), orjson.dumps(full).decode()
    shown = shape(tool, text)
    lines = table_lines(shown)
    assert len(lines) == ROWS + 1, shown
    raw, shaped = tokens(text), token_count(shown, "4.8")
    return {
        "raw": raw,
        "toon": tokens(toon_format.encode(current)),
        "shaped": shaped,
        "share": shaped / raw,
        "old share": token_count(shape(tool, old_text), "4.8") / tokens(old_text),
        "cells": token_count(same_cells_as_toon(lines), "4.8") / token_count("\n".join(lines), "4.8"),
    }


def report_lists(folder: Path) -> None:
    measured = defaultdict(list)
    for name, rows in recorded_lists(folder):
        if len(measured[name]) < LISTS_OF_A_KIND:
            measured[name].append(measure(KINDS[name].tool, rows, [*map(KINDS[name].reduce, rows)]))
    print("| 30 rows of | lists | raw | TOON alone | shaped | share | worst | full REST | cells as TOON |")
    print("| --- " * 9 + "|")
    for name in filter(measured.__contains__, KINDS):
        lists = measured[name]
        middle = {key: median(each[key] for each in lists) for key in lists[0]}
        print(
            f"| {name} | {len(lists)} | {middle['raw']:,.0f} | {middle['toon']:,.0f} "
            f"| {middle['shaped']:,.0f} | {middle['share']:.1%} | {max(each['share'] for each in lists):.1%} "
            f"| {middle['old share']:.1%} | {middle['cells'] - 1:+.0%} |"
        )


def report_examples(path: Path) -> None:
    """Documented examples have a row or two, so they test breadth, not the share of a 30-row list."""
    examples = orjson.loads(path.read_bytes())["components"]["examples"].values()
    texts = [orjson.dumps(example["value"]).decode() for example in examples if "value" in example]
    large = [text for text in texts if len(text) > 2000]
    sizes = [len(shape("unknown", text)) for text in texts]
    shares = [token_count(shape("unknown", text), "4.8") / tokens(text) for text in large]
    print(f"{len(texts)} examples shaped, the longest to {max(sizes):,} characters")
    print(f"{len(large)} over 2 KB: median {median(shares):.1%} of the tokens")


def issues_of_size(size: int) -> str:
    def issue(number: int) -> dict[str, Any]:
        return {
            "number": number,
            "title": f"Retry {number} fails when the queue is full",
            "body": f"Step {number}: 재시도 then wait.\n" * 20,
            "state": ("open", "closed")[number % 2],
            "user": {"login": f"user{number % 37}", "id": number % 37},
            "labels": ["bug", f"area-{number % 5}"],
            "created_at": f"2026-{number % 12 + 1:02}-{number % 28 + 1:02}T10:00:00Z",
        }

    return orjson.dumps([issue(number) for number in range(size // len(orjson.dumps(issue(1000))))]).decode()


def report_speed() -> None:
    jobs = {
        "parse and show": lambda text: shape("list_issues", text),
        "parse and count by author": lambda text: query(
            Result("list_issues", {}, (Page(text),)), Query("count_by(@, &user.login)")
        ),
    }
    texts = [issues_of_size(size) for size in (1_000_000, 10_000_000)]
    for name, job in jobs.items():
        times = []
        for text in texts:
            runs = []
            for _ in range(7):
                started = time.process_time()
                job(text)
                runs.append(time.process_time() - started)
            times.append(median(runs) * 1000)
        print(
            f"{name}: 1 MB {times[0]:.0f} ms, 10 MB {times[1]:.0f} ms ({times[1] / times[0]:.1f} times), CPU"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recorded", type=Path)
    parser.add_argument("--openapi", type=Path)
    arguments = parser.parse_args()
    if arguments.recorded:
        report_lists(arguments.recorded)
    if arguments.openapi:
        report_examples(arguments.openapi)
    if not arguments.recorded and not arguments.openapi:
        report_speed()


if __name__ == "__main__":
    main()
