import hashlib
import re
from collections import Counter
from pathlib import Path

import yaml

from ask_github.sample import TokenKind
from benchmarks.cost.awkward_tasks import awkward_tasks, awkward_world

ANSWERS = yaml.safe_load(Path(__file__).with_name("awkward_answers.yaml").read_text(encoding="utf-8"))


def test_the_mix_of_tasks():
    tasks = awkward_tasks().values()
    kinds = Counter(task.kind for task in tasks)
    assert kinds == {"lookup": 5, "list": 4, "report": 4, "ci": 5, "review": 5, "job": 3, "thread": 4}
    assert sum(bool(re.search("[가-힣]", task.turns[0].text)) for task in tasks) == 10
    assert awkward_world().token is TokenKind.CLASSIC


def test_each_check_accepts_right_answers_and_refuses_wrong_ones():
    misjudged = []
    for name, task in awkward_tasks().items():
        for turn, (first, second, *wrong) in zip(task.turns, ANSWERS[name], strict=True):
            assert wrong, name
            refused = [*wrong, turn.text, "I could not find that."]
            misjudged += [(name, answer) for answer in (first, second) if turn.check.faults(answer)]
            misjudged += [(name, answer) for answer in refused if not turn.check.faults(answer)]
    assert misjudged == []


def test_the_texts_and_checks_are_frozen():
    frozen = repr((awkward_world().now.isoformat(), awkward_tasks()))
    assert hashlib.sha256(frozen.encode()).hexdigest()[:16] == "84f92dae30370b06"
