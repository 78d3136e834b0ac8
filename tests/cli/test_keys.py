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
