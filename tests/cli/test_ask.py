import json
import os

from tests.support.product import run_command


def test_the_demo_answers_with_no_key():
    done = run_command("ask", "--demo", "--json", "infra 레포 열린 PR 보여줘")
    answer = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert (answer["status"], answer["model_calls"], answer["cost_usd"]) == ("ok", 0, 0)
    assert answer["thread"] and "https://github.com/acme/infra/pull/69" in answer["answer"]


def test_a_missing_token_is_one_plain_sentence():
    done = run_command("ask", "open PRs in acme/web")
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.startswith("No GitHub token is set")


def test_a_bad_setting_is_named_in_json_too():
    done = run_command("ask", "--demo", "--json", "hi", env=os.environ | {"ASK_GITHUB_TIMEZONE": "Mars/Base"})
    assert done.returncode == 1 and "ASK_GITHUB_TIMEZONE" in json.loads(done.stdout)["answer"]
