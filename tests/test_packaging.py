import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution, version
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ask_github.cli import app
from tests.support.product import run_command

ROOT = Path(__file__).parents[1]
QUESTION = ("ask", "--demo", "--json", "show go.mod in acme/gateway")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, unpacked as an installer would."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_takes_only_its_own_names_and_holds_the_data(installed):
    assert {path.name for path in installed.iterdir()} == {
        "ask_github",
        "ask_github_embeddings",
        f"ask_github-{version('ask-github')}.dist-info",
    }
    assert (installed / "ask_github/alembic/env.py").is_file()
    assert (installed / "ask_github/prompts/system/agent.md").is_file()
    assert any((installed / "ask_github/admin/static").iterdir())
    assert not list(installed.rglob("__pycache__"))


def test_only_the_encoder_extra_asks_for_torch(installed):
    requirements = PathDistribution(next(installed.glob("*.dist-info"))).requires
    heavy = [each for each in requirements if each.startswith(("torch", "sentence-transformers"))]
    assert heavy and all(each.endswith("extra == 'encoder'") for each in heavy)


def test_the_wheel_answers_the_same_inside_a_repository_with_folders_named_like_ours(installed, tmp_path):
    repository = tmp_path / "theirs"
    for name in ("backend", "embeddings", "prompts", "alembic"):
        (repository / name).mkdir(parents=True)
        (repository / name / "__init__.py").write_text("raise SystemExit('Theirs was imported.')")
    variables = {
        "ASK_GITHUB_HOME": str(tmp_path / "other"),
        "PYTHONPATH": str(installed),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONSAFEPATH": "1",  # as under the ask-github script; `python -m` would search the folder first
    }
    inside = {"cwd": repository, "env": os.environ | variables}
    where = [sys.executable, "-c", "from ask_github.core.paths import PROMPTS; print(PROMPTS)"]
    assert subprocess.check_output(where, text=True, **inside).startswith(str(installed))
    from_wheel, checkout = run_command(*QUESTION, **inside), run_command(*QUESTION)
    assert "jwtcheck" in from_wheel.stdout
    assert json.loads(from_wheel.stdout)["answer"] == json.loads(checkout.stdout)["answer"]


def test_the_version_is_printed():
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.stdout) == (0, f"ask-github {version('ask-github')}\n")
