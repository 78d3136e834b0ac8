"""The choices of model and reader, with and without the encoder, on requests that were never trained on.

The golden requests are labelled in choice_labels/. The routing sets are labelled by rule from their tools: a
request is a write if it needs one, and otherwise a look-up. All labels are model-labelled.
"""

import argparse
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import anyio
import numpy as np

from ask_github.cli.route import read_tools, wait_with_progress
from ask_github.core.settings import load_settings
from ask_github.github.catalogue import Catalogue
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.readers.registry import READERS
from ask_github.readers.tools import tools_behind
from ask_github.routing.choices import Choices
from ask_github.routing.entries import choice_rules
from ask_github.routing.lessons import DIFF, NO_READER
from ask_github.routing.router import ToolRouter
from ask_github.routing.suggesting import suggested_tools
from benchmarks.routing import CATALOGUE, PUBLIC, SETS, Row, covered, read_rows

HERE = Path(__file__).parent
HEADING = (
    "| method | writes to small | reviews to small | open questions to small | look-ups to small "
    "| right reader picked | wrong reader picked | needless diffs | encoder | p50 ms |"
)
_SEVERAL = {
    "pull_request_read": {"item", DIFF, "ci"},
    "actions_list": {"ci", "runs"},
    "actions_get": {"ci", "runs", NO_READER},
    "search_issues": {"issues", NO_READER},
    "search_pull_requests": {"pull_requests", NO_READER},
}


@dataclass(frozen=True)
class LabelledRequest:
    request: str
    kind: str
    readers: set[str]
    """Any of them would serve."""
    earlier: tuple[str, ...] = ()


def labelled_in_file(name: str) -> list[LabelledRequest]:
    lines = (HERE / "choice_labels" / f"{name}.tsv").read_text("utf-8").splitlines()[1:]
    rows = read_rows(HERE / "golden_requests" / f"{name}.jsonl")
    return [
        LabelledRequest(row["q"], kind, set(readers.split()), (row["after"],) if "after" in row else ())
        for row, (kind, readers) in zip(rows, (line.split("\t") for line in lines), strict=True)
    ]


def labelled_by_rule(row: Row, catalogue: Catalogue) -> LabelledRequest:
    rules = choice_rules(shipped_prompts())
    readers = {tool: {name} for name, tools in rules.readers.items() for tool in tools} | _SEVERAL
    writes = {name for name, tool in catalogue.tools.items() if not tool.read_only}
    serving = {name for group in row["needs"] for tool in group for name in readers.get(tool, {NO_READER})}
    return LabelledRequest(
        row["q"], "write" if any(map(writes.issuperset, row["needs"])) else "look-up", serving
    )


def request_sets(data: Path, catalogue: Catalogue, *, development: bool) -> dict[str, list[LabelledRequest]]:
    def by_rule(*paths: Path) -> list[LabelledRequest]:
        return [labelled_by_rule(row, catalogue) for path in paths for row in read_rows(path) if row["needs"]]

    if development:
        return {"development": by_rule(*sorted(SETS.glob("development*.jsonl")))}
    return {
        "everyday": labelled_in_file("everyday"),
        "near misses": labelled_in_file("near_misses"),
        "six languages": by_rule(SETS / "held-out.jsonl", SETS / "independent.jsonl"),
        "public": by_rule(data / PUBLIC),
    }


def cells(rows: list[LabelledRequest], found: list[Choices]) -> list[str]:
    pairs = list(zip(rows, found, strict=True))
    kinds, small = (
        Counter(row.kind for row in rows),
        Counter(row.kind for row, one in pairs if one.is_look_up),
    )
    served = [one.reader in row.readers for row, one in pairs if NO_READER not in row.readers]
    wrong = [one.reader for row, one in pairs if one.reader and one.reader not in row.readers]
    return [
        *(f"{small[kind]} of {kinds[kind]}" for kind in ("write", "review", "open")),
        f"{small['look-up'] / kinds['look-up']:.1%}",
        f"{np.mean(served):.1%}",
        f"{len(wrong) / len(rows):.1%}",
        str(wrong.count(DIFF)),
        f"{np.mean([one.used_encoder for one in found]):.0%}",
    ]


async def suggestions(router: ToolRouter, catalogue: Catalogue, prompts: Prompts, rows: list[Row]) -> str:
    """How many tools a first message mentions that the request does not need, and how many it lacks."""
    examples = GoldenQueries(prompts, catalogue).routing_examples
    needless, served = [], []
    for row in rows:
        routing = await router.route(
            catalogue, prompts, row["q"], permitted=catalogue.tools, extra_examples=examples
        )
        choices = await router.choose(catalogue, prompts, row["q"], extra_examples=examples)
        lists = (routing.picks, suggested_tools(routing, choices, catalogue, prompts))
        needless.append([len(set(tools).difference(*row["needs"])) for tools in lists])
        served.append([covered(row, [*tools, *routing.core, *tools_behind(READERS)]) for tools in lists])
    (picks, kept), (by_picks, by_kept) = np.mean(needless, axis=0), np.mean(served, axis=0)
    return (
        f"Needless tools a request: {kept:.2f} suggested, of {picks:.2f} picked. "
        f"Requests with every tool or its reader: {by_kept:.1%}, and {by_picks:.1%} with all picks."
    )


async def main(data: Path, *, development: bool) -> None:
    prompts, settings = shipped_prompts(), load_settings()
    catalogue = Catalogue(read_tools(data / CATALOGUE), prompts)
    examples = GoldenQueries(prompts, catalogue).routing_examples
    without_encoder = settings.model_copy(update={"encoder": "none"})
    async with ToolRouter(settings, serving=True) as router, ToolRouter(without_encoder) as lexical:
        trained_on = {text.casefold() for text in (await router.prepare(catalogue, prompts, examples)).texts}
        if problem := (await wait_with_progress(router)).problem:
            raise SystemExit(problem)
        await lexical.prepare(catalogue, prompts, examples)
        methods = {"words alone": lexical, "with the encoder": router}
        for title, every in request_sets(data, catalogue, development=development).items():
            rows = [row for row in every if row.request.casefold() not in trained_on]
            print(f"\n{title} ({len(rows)} requests)\n\n{HEADING}\n{'| --- ' * 10}|")
            for name, method in methods.items():
                found, seconds = [], []
                for row in rows:
                    start = time.perf_counter()
                    found.append(
                        await method.choose(
                            catalogue, prompts, row.request, earlier=row.earlier, extra_examples=examples
                        )
                    )
                    seconds.append(time.perf_counter() - start)
                print("|", " | ".join([name, *cells(rows, found), f"{np.median(seconds) * 1000:.1f}"]), "|")

        rows_with_tools = [row for row in read_rows(SETS / "independent.jsonl") if row["needs"]]
        for name, method in () if development else methods.items():
            print(f"\n{name.capitalize()}. {await suggestions(method, catalogue, prompts, rows_with_tools)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"a folder with {CATALOGUE} and {PUBLIC}")
    parser.add_argument("--development", action="store_true", help="only the sets that tuning may see")
    options = parser.parse_args()
    anyio.run(lambda: main(options.data, development=options.development))
