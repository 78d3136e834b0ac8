from typer.testing import CliRunner

from ask_github.cli.app import app
from ask_github.core.errors import AskError


def keys(*arguments):
    return CliRunner().invoke(app, ["keys", *arguments], env={"COLUMNS": "140"})


def test_a_key_is_created_listed_and_revoked():
    created = keys("create", "ann", "--budget", "2.50", "--github-login", "ann-k").stdout
    secret = created.split()[0]
    assert f"Authorization: Bearer {secret}" in created

    listed = keys("list").stdout
    assert all(word in listed for word in ("ann", "active", "2.5", "ann-k")) and secret not in listed
    assert keys("revoke", "ann").exit_code == 0 and "revoked" in keys("list").stdout


def test_mistakes_are_refused():
    keys("create", "ann")
    for arguments in (("create", "ann"), ("create", "local"), ("revoke", "bob")):
        assert isinstance(keys(*arguments).exception, AskError)
    for arguments in (("a/b",), ("bob", "--budget", "-1"), ("bob", "--github-login", "x is:private")):
        assert keys("create", *arguments).exit_code == 2


def test_no_admin_token_is_made_while_the_variable_overrides_it(monkeypatch):
    assert keys("admin-token").stdout.startswith("agadmin_")
    monkeypatch.setenv("ASK_GITHUB_ADMIN_TOKEN", "a-long-token-that-the-operator-chose")
    refused = keys("admin-token")
    assert not refused.stdout and "ASK_GITHUB_ADMIN_TOKEN is set" in refused.exception.message


def test_a_key_is_edited_and_rotated():
    secret = keys(
        "create", "ann", "--repo", "acme/web,labs/*", "--expires", "2099-01-31", "--budget", "3"
    ).stdout
    assert keys("edit", "ann", "--confirm-tokens", "--budget", "default").exit_code == 0
    assert all(
        word in keys("list").stdout for word in ("acme/web labs/*", "2099-01-31", "by token", "default")
    )
    for wrong in (
        ("--repo", ""),
        ("--repo", "web"),
        ("--expires", ""),
        ("--expires", "90"),
        ("--writes", "on"),
    ):
        assert keys("edit", "ann", *wrong).exit_code == 2, wrong

    rotated = keys("rotate", "ann", "--expires", "90d").stdout
    assert rotated.startswith("agkey_") and rotated != secret
    keys("edit", "ann", "--repo", "all")
    assert not any(word in keys("list").stdout for word in ("acme/web", "2099"))
