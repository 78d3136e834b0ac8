"""Whether one caller or one fault can stop the others, under the default settings.

    python -m benchmarks.isolation [noise] [outage] [race] [--seconds 120] [--kinds logs selects ...]

It exits 1 if a check fails.
"""

import argparse
import logging
import os
import sys
from functools import partial

import anyio

from benchmarks import budget
from benchmarks.load.noise import KINDS, noise_checks
from benchmarks.load.outage import outage_check
from benchmarks.load.stage import LoadStage


def noise(stage, options):
    yield from noise_checks(stage, options.kinds, options.seconds)


def outage(stage, _):
    for probes_fail in (True, False):
        yield anyio.run(
            partial(outage_check, stage.folder / "outage" / str(probes_fail), probes_fail=probes_fail)
        )


def race(stage, _):
    outcomes = budget.run(f"sqlite:///{stage.folder}/race.db", stage.folder / "race")
    for name, outcome in zip(("nothing killed", "one process killed"), outcomes, strict=True):
        yield (
            0 < outcome.bill_usd <= outcome.ledger_usd <= budget.CAP,
            f"the race, {name}: cap ${budget.CAP}, ledger ${outcome.ledger_usd:.4f},"
            f" billed ${outcome.bill_usd:.4f}; {dict(outcome.statuses)}",
        )


PARTS = {part.__name__: part for part in (noise, outage, race)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "parts", nargs="*", type=PARTS.get, metavar="|".join(PARTS), default=[*PARTS.values()]
    )
    parser.add_argument("--seconds", type=float, default=120, help="of each kind of noise")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    options = parser.parse_args()
    if None in options.parts:
        parser.error(f"the parts are {', '.join(PARTS)}")
    logging.disable(logging.ERROR)
    failed = False
    with LoadStage() as stage:
        for holds, found in (check for part in options.parts for check in part(stage, options)):
            print("ok    " if holds else "FAILED", found, flush=True)
            failed |= not holds
    print(f"load average {os.getloadavg()[0]:.1f}")
    sys.exit(failed)


if __name__ == "__main__":
    main()
