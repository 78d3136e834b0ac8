import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(("flags", "outcome"), [([], "1 skipped"), (["--live"], "1 passed")])
def test_live_tests_run_only_when_asked(tmp_path, flags, outcome):
    (tmp_path / "test_paid.py").write_text("import pytest\n@pytest.mark.live\ndef test_paid(): pass\n")
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.fixtures", *flags]
    variables = {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True)
    assert outcome in done.stdout
