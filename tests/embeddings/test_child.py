from contextlib import closing
from functools import partial

import pytest

from ask_github_embeddings.child import Child, ChildError, in_child

CREDENTIALS = [
    "ANTHROPIC_API_KEY",
    "GITHUB_TOKEN",
    "GH_TOKEN",
    "HF_TOKEN",
    "PGPASSWORD",
    "ASK_GITHUB_DATABASE_URL",
]


@pytest.mark.parametrize("downloads", [False, True])
def test_a_child_inherits_no_credential(monkeypatch, downloads):
    for name in CREDENTIALS:
        monkeypatch.setenv(name, "made-up")
    monkeypatch.setenv("HF_HOME", "models")
    with closing(Child(downloads=downloads)) as child:
        environment = child.call(partial(eval, "dict(__import__('os').environ)"))
    assert "made-up" not in environment.values()
    assert ("HF_HOME" in environment) == downloads


def test_what_a_child_prints_reaches_nobody(capfd):
    assert in_child(partial(print, "noise", flush=True)) is None
    assert capfd.readouterr() == ("", "")


def test_a_failure_in_the_child_names_its_cause():
    with pytest.raises(ChildError, match="invalid literal"):
        in_child(partial(int, "x"))
