import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.product import run_command

ROOT = Path(__file__).parents[1]
QUESTION = ("ask", "--demo", "--json", "show go.mod in acme/gateway")


def test_the_wheel_holds_the_data_and_no_tests_and_answers_the_same(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        names = wheel.namelist()

    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {
        "ask_github",
        "ask_github_embeddings",
    }
    assert {"ask_github/alembic/env.py", "ask_github/prompts/system/agent.md"} <= set(names)
    assert any(name.startswith("ask_github/admin/static/") for name in names)
    assert not [name for name in names if "__pycache__" in name]

    elsewhere = {"cwd": tmp_path / "site", "env": os.environ | {"ASK_GITHUB_HOME": str(tmp_path / "other")}}
    where = [sys.executable, "-c", "from ask_github.core.paths import PROMPTS; print(PROMPTS)"]
    assert subprocess.check_output(where, text=True, **elsewhere).startswith(str(tmp_path))
    installed, checkout = run_command(*QUESTION, **elsewhere), run_command(*QUESTION)
    assert "jwtcheck" in installed.stdout
    assert json.loads(installed.stdout)["answer"] == json.loads(checkout.stdout)["answer"]
