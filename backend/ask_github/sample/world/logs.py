"""A job's log: the runner's set-up, the tool's chatter, any failure, and the clean-up after it."""

import time
from random import Random

from ask_github.sample.content import content
from ask_github.sample.world.prose import Writer, spellings
from ask_github.sample.world.runs import Job

COLOURS = {"red": 31, "green": 32, "yellow": 33, "cyan": 36, "grey": 90, "bold": 1, "off": 0}
ESCAPES = {name: f"\x1b[{code}m" for name, code in COLOURS.items()}


def log_lines(job: Job) -> list[str]:
    run, logs = job.run, content("logs")
    if run.cancelled:
        return ["##[error]The operation was canceled."]
    language = content("languages")[run.place.spec["language"]]
    random = Random(job.id)
    words = ESCAPES | {"repo": run.place.name, "sha": run.commit.sha, "command": job.command}
    features = [
        Writer(random, **words, **spellings("feature", feature), area=area)
        for feature, (area, _) in run.place.spec["features"].items()
    ]
    for each in features:
        each.words |= {key: each.fill(language[key]) for key in ("path", "test_path")}
    writer = Writer(random, **words, path=run.pull.edits[0].path if run.pull else "")

    def chatter(kind: str, count: int) -> list[str]:
        return [random.choice(features).pick(logs["chatter"][kind]) for _ in range(count)]

    script = content("failures")[run.failure]["log"] if job.failed else logs["passing"].get(job.command, [])
    parts = [writer.fill(logs["set_up"]), *chatter(language["ecosystem"], 420), writer.fill(logs["step"])]
    for part in script:
        parts += [writer.fill(part)] if isinstance(part, str) else chatter(*part)
    parts.append(writer.fill(logs["clean_up"]))
    return [line for part in parts for line in part.splitlines()]


def stamped(job: Job, lines: list[str], present: int) -> list[str]:
    start, step = present + job.run.started, job.seconds / len(lines)
    seconds = [time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(start + each)) for each in range(job.seconds)]
    return [
        f"{seconds[int(rank * step)]}.{int(rank * step % 1 * 1e7):07}Z {line}"
        for rank, line in enumerate(lines)
    ]
