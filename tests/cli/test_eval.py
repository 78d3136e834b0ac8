from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from ask_github.cli.app import app
from ask_github.core.errors import AskError
from tests.library.entries import GOLDEN, write

BROKEN = GOLDEN.replace('"Hello', '"Bye')
SUMMARY = GOLDEN.replace('answer: "Hello {{ viewer.login }}"', "instruction: Greet.").replace(": 0}", ": 1}")


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    """Pushed, with one golden query in place of the shipped ones."""
    folder = tmp_path / "prompts"
    run("prompts", "pull", folder)
    for file in (folder / "golden").iterdir():
        file.unlink()
    write(folder, "golden/greeting.yaml", GOLDEN)
    run("prompts", "push", folder)
    return folder


def test_a_folder_is_tested_before_it_is_pushed(folder, tmp_path):
    write(folder, "golden/greeting.yaml", BROKEN)
    failed = run("eval", folder, "--demo", "--junit", tmp_path / "out/junit.xml")
    assert failed.exit_code == 1
    assert failed.stdout.startswith("Failures (1):\n  greeting: team greeting\n    text: the answer lacks")
    assert "(1 of 1):\n  greeting: team greeting\n    -Hello mina\n    +Bye mina\n" in failed.stdout
    assert ElementTree.parse(tmp_path / "out/junit.xml").find("testsuite").get("failures") == "1"

    in_force = run("eval", "--demo", "--only", "golden/greeting.yaml")
    assert (in_force.exit_code, in_force.stdout[:29]) == (0, "1 passed, 0 failed, 0 skipped")


def test_record_writes_what_the_answer_holds_and_leaves_the_rest(folder):
    start = (
        "patterns: [team tags]  # ours\nplan: [{id: tags, tool: list_tags}]\nanswer: '{{ embed(tags) }}'\n"
    )
    write(folder, "golden/tags.yaml", f"{start}tests: [team tags in acme/api]\n# the end\n")
    assert run("eval", folder, "--demo", "--record", "--only", "tags").stdout.startswith("Wrote golden/tags")
    assert (folder / "golden/tags.yaml").read_text() == (
        f"{start}tests:\n  - request: team tags in acme/api\n"
        "    expect: {tags: {count: 6, rows: [v2.14.1, v2.14.0, ..., v2.10.0]}}\n# the end\n"
    )
    assert run("eval", folder, "--demo", "--record", "--only", "tags").stdout == "Nothing changed.\n"
    assert run("eval", folder, "--demo").exit_code == 0


@pytest.mark.parametrize("in_file", [False, True])
def test_only_a_regression_fails_once_there_is_a_baseline(folder, tmp_path, in_file):
    command = ["eval", folder, "--demo", *(["--baseline", tmp_path / "baseline.json"] if in_file else [])]
    write(folder, "golden/old.yaml", BROKEN.replace("team greeting", "old greeting"))
    assert run(*command, "--save-baseline").exit_code == 0
    assert run(*command).exit_code == 0
    assert run("eval", folder, "--demo").exit_code == in_file

    write(folder, "golden/greeting.yaml", BROKEN)
    regressed = run(*command)
    assert regressed.exit_code == 1
    assert regressed.stdout.startswith("Regressions (1):\n  greeting: team greeting")
    assert "Failed in the baseline too (1):\n  old: old greeting" in regressed.stdout


def test_it_spends_only_when_told_to_and_estimates_first(stand_in, folder):
    write(folder, "golden/greeting.yaml", SUMMARY)
    free = run("eval", folder, "--demo")
    assert "1 skipped. The answer needs a model call" in free.stdout
    assert "at most $0.50. Add --spend" in free.stdout
    assert (free.exit_code, stand_in.requests) == (0, [])

    stand_in.script("Hello mina")
    paid = run("eval", folder, "--demo", "--spend")
    assert paid.output.startswith("Cases that need a model call: 1. They cost about $0.0")
    assert "1 passed, 0 failed, 0 skipped" in paid.stdout


def test_mistakes_are_named(folder, tmp_path):
    baseline = tmp_path / "baseline.json"
    run("eval", "--demo", "--baseline", baseline, "--save-baseline")
    for arguments, message in (
        (["--baseline", baseline], "was made with --demo"),
        (["--demo", "--baseline", tmp_path / "none.json"], "none.json: No such file"),
        (["--demo", "--baseline", folder / "guides/review.md", "--save-baseline"], "is not a baseline"),
        (["--demo", "--only", "greeting", "--save-baseline"], "leave out --only"),
        (["--demo", "--record"], "--record writes to a folder"),
        (["--demo", "--only", "greting"], "no golden query greting"),
        (["--demo", "--junit", baseline / "junit.xml"], "baseline.json: File exists"),
    ):
        with pytest.raises(AskError, match=message):
            run("eval", *arguments)
