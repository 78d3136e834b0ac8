import json
from pathlib import Path

from inline_snapshot import snapshot
from typer.testing import CliRunner

from ask_github.cli.app import app
from ask_github.library.prompts import shipped_prompts
from tests.library.entries import GOLDEN, GUIDE, write
from tests.support.product import run_command


def prompts(*arguments):
    return CliRunner().invoke(app, ["prompts", *map(str, arguments)], catch_exceptions=False)


def test_schema_prints_the_published_file():
    published = Path(__file__).parents[2] / "docs/golden.schema.json"
    assert json.loads(prompts("schema").stdout) == json.loads(published.read_bytes())


def test_pull_edit_push_and_history(tmp_path):
    folder, shipped = tmp_path / "prompts", shipped_prompts().files
    assert prompts("pull", folder).stdout == f"Files updated in {folder}: {len(shipped)}\n"
    assert prompts("push", folder).stdout == snapshot("Nothing changed.\n")
    assert prompts("history", "guides/conventions.md").stdout == snapshot(
        "guides/conventions.md is as shipped.\n"
    )

    write(folder, "guides/conventions.md", GUIDE.format("Ours."))
    write(folder, "lost.yaml", GOLDEN)
    (folder / "guides/review.md").unlink()
    pushed = prompts("push", folder, "--author", "ann")
    assert pushed.stdout == snapshot("Saved guides/conventions.md\nRemoved guides/review.md\n")
    assert pushed.stderr.startswith("Ignored lost.yaml")

    assert prompts("history", "guides/conventions.md").stdout.endswith("UTC  save  ann\n")
    assert prompts("history", "guides/conventions.md", "--revision", 1).stdout == GUIDE.format("Ours.")
    assert (
        prompts("history", "guides/conventions.md", "--revision", 0).stdout
        == shipped["guides/conventions.md"]
    )
    assert prompts("history", "guides/conventions.md", "--revision", 2).exit_code == 1
    assert prompts("history", "guides/none.md").exit_code == 1


def test_a_broken_file_gives_one_line_and_exit_code_1(tmp_path):
    write(tmp_path / "prompts", "golden/a.yaml", GOLDEN.replace("viewer.", "vewer."))
    pushed = run_command("prompts", "push", tmp_path / "prompts")
    assert (pushed.returncode, pushed.stdout) == (1, "")
    assert pushed.stderr == snapshot("golden/a.yaml, line 7: vewer is no slot, step, helper or macro\n")
