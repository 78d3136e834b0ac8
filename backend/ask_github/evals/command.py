"""What `ask-github eval` does."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from ask_github.ask.services import Services
from ask_github.evals import report
from ask_github.evals.comparison import Comparison, as_baseline, compare, save_baseline
from ask_github.evals.runner import run_evals
from ask_github.library.files import plain_file_errors, refusal
from ask_github.library.folder import preview
from ask_github.store.evals import RUN, EvalRun, Target


@dataclass(frozen=True)
class Options:
    folder: Path | None
    only: Sequence[str]
    spend: bool
    junit: Path | None
    baseline: Path | None
    save_baseline: bool


async def evaluate(services: Services, options: Options) -> bool:
    """Prints the report. Returns whether the run is acceptable."""
    if options.save_baseline and options.only:
        raise refusal("A baseline must cover every golden query; leave out --only.")
    target = Target.SAMPLE if services.demo else Target.GITHUB
    from_file = _read_baseline(options, target)
    cap = services.settings.request_budget_usd
    async with services.running():
        prompts = await preview(services.library, options.folder) if options.folder else None
        run = await run_evals(
            services,
            prompts,
            only=[Path(name).name.removesuffix(".yaml") for name in options.only],
            spend=options.spend,
            before_spending=lambda free: print(report.estimate(free, cap), file=sys.stderr, flush=True),
        )
        comparison = Comparison(run, from_file) if options.baseline else await compare(services.database, run)
        print(report.as_text(comparison))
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
