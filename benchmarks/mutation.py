"""How many wrong edits of the shipped plans the evals catch.

python -m benchmarks.mutation [--share 0.1] [--only NAME ...]

Whether an edit alters an answer is found without the cases' expectations: the edited query and the shipped
one answer the same requests on the sample, and their texts are compared. The requests are those of
golden_requests/, the cases' own, and each of the latter with a filter, a period or an amount added.
An edit is caught if one of the query's cases fails, as judged by `ask-github eval`. It does not count if
it is refused on saving.
"""

import argparse
import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import anyio

from ask_github.ask.services import Services
from ask_github.core.errors import AskError
from ask_github.core.settings import Settings
from ask_github.evals.cases import Judge
from ask_github.evals.grounds import Ground, Grounds, open_grounds
from ask_github.evals.rehearsal import rehearse
from ask_github.golden.entry import GOLDEN
from ask_github.golden.queries import GoldenQueries
from ask_github.library.prompts import Prompts, shipped_prompts
from ask_github.store.evals import Verdict
from benchmarks.mutants import Mutant, mutants_of

REQUESTS = Path(__file__).with_name("golden_requests")
_BEFORE = ("how many", "all", "last 3", "oldest", "open", "draft", "bug", "mina's", "critical")
_AFTER = (
    "by jihoon",
    "labeled bug",
    "into main",
    "last month",
    "on main",
    "with their checks",
    "with reviews",
    "with their labels and assignees",
)
_PLACE = re.compile(r"(?<![\w./-])[\w-]+/[\w-]+(?![\w./-])")

Request = tuple[str, str | None]


@dataclass(frozen=True)
class Fate:
    mutant: Mutant
    altered: str | None
    """A request whose answer it alters."""
    caught: bool


async def fates(services: Services, *, share: float = 1, only: Collection[str] = ()) -> list[Fate]:
    shipped = shipped_prompts()
    others = {path: text for path, text in shipped.files.items() if not path.startswith(f"{GOLDEN.folder}/")}
    names, random, found = only or list(shipped.entries(GOLDEN)), Random(1), []
    async with open_grounds(services) as grounds:
        ground = grounds.sample
        queries = await ground.queries(shipped)
        probes = _probes(ground, queries, names, with_corpus=share == 1)
        for name in names:
            path = GOLDEN.path(name)
            chosen = [one for one in mutants_of(name, shipped.files[path]) if random.random() < share]
            if chosen and await _is_caught(services, grounds, shipped, name):
                raise SystemExit(f"{name} fails its cases as shipped, so every mutant would seem caught.")
            answers = {one: await _answer(ground, queries, one) for one in probes[name] if chosen}
            for mutant in chosen:
                prompts = Prompts(others | {path: mutant.text})  # alone, it compiles far sooner
                try:
                    edited = await ground.queries(prompts)
                except AskError:
                    continue
                altered = await _first_altered(ground, edited, answers)
                found.append(Fate(mutant, altered, await _is_caught(services, grounds, prompts, name)))
    return found


async def _is_caught(services: Services, grounds: Grounds, prompts: Prompts, name: str) -> bool:
    catalogue, queries = await services.github.catalogue(prompts), await grounds.sample.queries(prompts)
    judge = Judge(services, grounds, prompts, catalogue, queries)
    for case in queries.entries[name].tests:
        if (await judge.case(name, case, spend=False)).verdict is Verdict.FAILED:
            return True
    return False


async def _first_altered(
    ground: Ground, edited: GoldenQueries, answers: dict[Request, str | None]
) -> str | None:
    for request, answer in answers.items():
        if await _answer(ground, edited, request) != answer:
            return request[0]
    return None


async def _answer(ground: Ground, queries: GoldenQueries, request: Request) -> str | None:
    match = ground.explain(queries, *request).match
    return (await rehearse(ground, match, request[1])).text if match else None


def _probes(
    ground: Ground, queries: GoldenQueries, names: Collection[str], *, with_corpus: bool
) -> dict[str, list[Request]]:
    """For each query, one request for each set of slots that any of them fills."""
    own = [(case.request, case.repo) for name in names for case in queries.entries[name].tests]
    probes: dict[str, dict[object, Request]] = defaultdict(dict)
    for request in dict.fromkeys(
        (*own, *(_widened(own) if with_corpus else ()), *(_corpus() if with_corpus else ()))
    ):
        if match := ground.explain(queries, *request).match:
            filled = match.query.variables.intersection((*match.slots, *match.fields))
            probes[match.name].setdefault(request if request in own else filled, request)
    return {name: list(probes[name].values()) for name in names}


def _widened(requests: list[Request]) -> Iterator[Request]:
    for text, repo in requests:
        start, joint, end = text.rstrip("?").rpartition(" in acme/")
        if joint and text.isascii():
            yield from ((f"{words} {text}", repo) for words in _BEFORE)
            yield from ((f"{start} {words}{joint}{end}", repo) for words in _AFTER)


def _corpus() -> Iterator[Request]:
    """Moved to the sample's busiest repository."""
    for file in sorted(REQUESTS.glob("*.jsonl")):
        for row in map(json.loads, file.read_text("utf-8").splitlines()):
            if "q" in row and "after" not in row:
                yield _PLACE.sub("acme/web", row["q"]), "acme/web" if row.get("repo") else None


def report(found: list[Fate]) -> str:
    altering = [fate for fate in found if fate.altered]
    lines = [
        f"missed  {fate.mutant.query}: {fate.mutant.edit}  (“{fate.altered}”)"
        for fate in altering
        if not fate.caught
    ]
    for kind in (*sorted({fate.mutant.kind for fate in altering}), "all"):
        caught = [fate.caught for fate in altering if kind in (fate.mutant.kind, "all")]
        lines.append(
            f"{kind:8}{sum(caught):4} of {len(caught):4} caught, {sum(caught) / (len(caught) or 1):.1%}"
        )
    silent = [fate.caught for fate in found if not fate.altered]
    lines.append(
        f"{len(silent)} other mutants alter no answer that was tried; {sum(silent)} of them fail a case."
    )
    return "\n".join(lines)


async def _measure(options: argparse.Namespace) -> list[Fate]:
    with tempfile.TemporaryDirectory() as home:
        services = Services(Settings(home=Path(home), database_url=None, encoder="none"), demo=True)
        async with services.running():
            return await fates(services, share=options.share, only=options.only)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--share", type=float, default=1, help="a seeded share, tried on the cases' requests only"
    )
    parser.add_argument(
        "--only", nargs="+", default=(), choices=shipped_prompts().entries(GOLDEN), metavar="NAME"
    )
    print(report(anyio.run(_measure, parser.parse_args())))


if __name__ == "__main__":
    main()
