"""What `ask-github eval` does."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from ask_github.ask.services import Services
from ask_github.evals import report
from ask_github.evals.comparison import Comparison, as_baseline, compare, save_baseline
from ask_github.evals.effects import effects_of
from ask_github.evals.grounds import open_grounds
from ask_github.evals.runner import run_evals
from ask_github.evals.writing import with_expectations
from ask_github.golden.entry import GOLDEN
from ask_github.library.files import plain_file_errors, read_folder, refusal
from ask_github.library.folder import preview
from ask_github.library.prompts import Prompts
from ask_github.store.evals import RUN, EvalRun, Target


@dataclass(frozen=True)
class Options:
    folder: Path | None
    only: Sequence[str]
    spend: bool
    junit: Path | None
    baseline: Path | None
    save_baseline: bool
    record: bool


async def evaluate(services: Services, options: Options) -> bool:
    """Prints the report. Returns whether the run is acceptable."""
    if options.save_baseline and options.only:
        raise refusal("A baseline must cover every golden query; leave out --only.")
    if options.record and not options.folder:
        raise refusal(
            "--record writes to a folder. Make one with `ask-github prompts pull DIR`, and name it."
        )
    only = [Path(name).name.removesuffix(".yaml") for name in options.only]
    target = Target.SAMPLE if services.demo else Target.GITHUB
    from_file = _read_baseline(options, target)
    cap = services.settings.request_budget_usd
    async with services.running():
        prompts = await preview(services.library, options.folder) if options.folder else None
        if prompts and options.folder and options.record:
            await _record(services, prompts, options.folder, only)
            return True
        run = await run_evals(
            services,
            prompts,
            only=only,
            spend=options.spend,
            before_spending=lambda free: print(report.estimate(free, cap), file=sys.stderr, flush=True),
        )
        comparison = Comparison(run, from_file) if options.baseline else await compare(services.database, run)
        effects = None
        if prompts:
            async with open_grounds(services) as grounds:
                effects = await effects_of(grounds, await services.library.latest(), prompts)
        print(report.as_text(comparison, effects))
        if run.estimates_usd:
            print(f"{report.estimate(run, cap)} Add --spend to run them.")
        if options.junit:
            _write(options.junit, report.as_junit(comparison))
        if not options.save_baseline:
            return not comparison.regressions
        if options.baseline:
            _write(options.baseline, RUN.dump_json(as_baseline(run), indent=1, exclude_defaults=True) + b"\n")
        else:
            await save_baseline(services.database, run)
        print("This run is now the baseline.")
        return True


async def _record(services: Services, prompts: Prompts, folder: Path, only: Sequence[str]) -> None:
    with plain_file_errors():
        contents = read_folder(folder, services.library.kinds)
    held = [name for name, query in prompts.entries(GOLDEN).items() if query.enabled]
    held = [
        name for name in held if contents.texts.get(GOLDEN.path(name)) == prompts.files[GOLDEN.path(name)]
    ]
    if unknown := sorted({*only} - {*held}):
        raise refusal(f"{folder} holds no current, enabled golden query {', '.join(unknown)}.")
    async with open_grounds(services) as grounds:
        texts = {GOLDEN.path(name): await with_expectations(grounds, prompts, name) for name in only or held}
    changed = [path for path, text in texts.items() if text != contents.texts[path]]
    for path in changed:
        _write(contents.files[path], texts[path].encode())
        print(f"Wrote {path}")
    print(
        "Read what was written: it is what the answers say, right or wrong."
        if changed
        else "Nothing changed."
    )


def _read_baseline(options: Options, target: Target) -> EvalRun | None:
    path = options.baseline
    if path is None or (options.save_baseline and not path.exists()):
        return None
    try:
        with plain_file_errors():
            baseline = RUN.validate_json(path.read_text("utf-8-sig"))
    except (ValidationError, UnicodeDecodeError):
        raise refusal(f"{path} is not a baseline. Make one with --baseline FILE --save-baseline.") from None
    if baseline.target is not target:
        way = "with" if baseline.target is Target.SAMPLE else "without"
        raise refusal(f"The baseline {path} was made {way} --demo, so run {way} it.")
    return baseline


def _write(path: Path, content: bytes) -> None:
    with plain_file_errors():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
