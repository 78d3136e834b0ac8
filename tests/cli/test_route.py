import json
import subprocess
import sys

import pytest

from ask_github.cli.route import read_tools
from ask_github.core.errors import AskError

TOOLS = [
    {"name": name, "inputSchema": {}} for name in ("list_gists", "merge_pull_request", "star_repository")
]


def run(tmp_path, stdin):
    (tmp_path / "tools.json").write_text(json.dumps({"tools": TOOLS}))
    command = [sys.executable, "-m", "ask_github", "route", "--catalog", tmp_path / "tools.json"]
    return subprocess.run(command, input=stdin.encode(), capture_output=True)


def test_each_request_gets_a_line_and_writes_count_as_allowed(tmp_path):
    done = run(tmp_path, '\ufeff{"q": "PR 12 머지 부탁해"}\r\n\r\n{"q": "star it", "id": 7}')
    first, second = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert (first["ranked"][0], first["offered"][0]) == ("merge_pull_request", "merge_pull_request")
    assert (second["ranked"][0], len(second["ranked"])) == ("star_repository", 3)
    assert (list(first), first["model"]) == (["model", "reason", "reader", "ranked", "offered"], "main")


@pytest.mark.parametrize("line", ["is main red?", '{"request": "x"}'])
def test_a_bad_line_is_named_and_earlier_answers_are_kept(tmp_path, line):
    done = run(tmp_path, f'{{"q": "my gists"}}\n{line}\n')
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 1)
    assert done.stderr.startswith(b"Line 2 ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("content", [TOOLS, {"tools": TOOLS}, {"id": 1, "result": {"tools": TOOLS}}])
def test_a_catalogue_is_read_however_it_was_saved(tmp_path, content, encoding):
    (tmp_path / "tools.json").write_text(json.dumps(content), encoding)
    assert read_tools(tmp_path / "tools.json") == TOOLS


@pytest.mark.parametrize(
    "text", [None, "", "{}", "[1]", '[{"name": "a", "description": 3}]', "[" * 100_000], ids=range(6)
)
def test_a_bad_catalogue_is_named(tmp_path, text):
    if text is not None:
        (tmp_path / "tools.json").write_text(text)
    with pytest.raises(AskError, match=r"tools\.json"):
        read_tools(tmp_path / "tools.json")
