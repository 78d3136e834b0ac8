import re
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from ask_github.cli.app import app, run_on_database
from ask_github.core.clock import utc_now
from ask_github.core.validation import describe_problems

if TYPE_CHECKING:
    from ask_github.store.keys import KeyTerms

T = TypeVar("T", bound="KeyTerms")

keys = typer.Typer(no_args_is_help=True, help="Manage the keys of HTTP callers.")
app.add_typer(keys, name="keys")

Writes = Annotated[
    str | None, typer.Option(metavar="off|confirm|allow|default", help="Narrows the server's write mode.")
]
Budget = Annotated[str | None, typer.Option(metavar="USD|default", help="The key's cap for a day.")]
Login = Annotated[str | None, typer.Option(metavar="LOGIN|none", help='Who "me" is under a shared token.')]
Chatbot = Annotated[bool | None, typer.Option(help="May name end users in X-End-User and X-GitHub-Login.")]
ConfirmTokens = Annotated[
    bool | None, typer.Option(help="Confirms writes with a token. Its client must ask a person first.")
]
Expires = Annotated[
    str | None, typer.Option(metavar="90d|DATE|never", help="In so many days or hours, or at a time in UTC.")
]
Repos = Annotated[
    list[str] | None,
    typer.Option(metavar="OWNER/NAME|OWNER/*|all", help="All that it may reach. Repeat it, or use commas."),
]
Url = Annotated[str, typer.Option(help="For the client snippet.")]

_URL = "http://127.0.0.1:8000/mcp"
# The word that lifts each limit. An empty value does not, since it may be a script's unset variable.
_NO_LIMIT = {
    "writes": "default",
    "daily_budget_usd": "default",
    "github_login": "none",
    "expires_at": "never",
    "repositories": ["all"],
}


@keys.command()
def create(
    name: str,
    writes: Writes = None,
    budget: Budget = None,
    github_login: Login = None,
    chatbot: Chatbot = None,
    confirm_tokens: ConfirmTokens = None,
    expires: Expires = None,
    repo: Repos = None,
    url: Url = _URL,
) -> None:
    """Create a key and show it, once, with a client snippet."""
    from ask_github.store.keys import KeyOptions, Keys

    given = _given(writes, budget, github_login, chatbot, confirm_tokens, expires, repo)
    options = _checked(KeyOptions, given | {"name": name})
    _show(run_on_database(lambda database: Keys(database).create(options)), url)


@keys.command()
def edit(
    name: str,
    writes: Writes = None,
    budget: Budget = None,
    github_login: Login = None,
    chatbot: Chatbot = None,
    confirm_tokens: ConfirmTokens = None,
    expires: Expires = None,
    repo: Repos = None,
) -> None:
    """Change what is given, from the key's next request on."""
    from ask_github.store.keys import Keys, KeyTerms

    terms = _checked(KeyTerms, _given(writes, budget, github_login, chatbot, confirm_tokens, expires, repo))
    run_on_database(lambda database: Keys(database).edit(name, terms))
    print(f"Changed {name}.")


@keys.command()
def rotate(name: str, expires: Expires = None, url: Url = _URL) -> None:
    """Replace a key's secret at once. Its name, threads and spend stay."""
    from ask_github.store.keys import Keys, KeyTerms

    terms = _checked(KeyTerms, _given(expires=expires))
    _show(run_on_database(lambda database: Keys(database).rotate(name, terms)), url)


@keys.command("list")
def list_keys() -> None:
    """List the keys, without their secrets."""
    import rich
    from rich.table import Table

    from ask_github.store.keys import Keys

    table = Table("name", "state", "writes", "USD a day", "GitHub login", "chatbot", "created", box=None)
    table.add_column("expires")
    table.add_column("repositories")
    for column in table.columns:
        column.overflow = "fold"
    table.columns[0].no_wrap = True
    for key in run_on_database(lambda database: Keys(database).all()):
        table.add_row(
            key.name,
            "revoked" if key.revoked_at else "expired" if key.has_expired(utc_now()) else "active",
            (key.writes or "server's") + (", by token" if key.confirm_tokens else ""),
            "default" if key.daily_budget_usd is None else f"{key.daily_budget_usd.normalize():f}",
            key.github_login,
            "yes" if key.names_users else "",
            f"{key.created_at:%Y-%m-%d}",
            f"{key.expires_at:%Y-%m-%d}" if key.expires_at else "never",
            " ".join(key.repositories or ["all"]),
        )
    rich.print(table)


@keys.command()
def revoke(name: str) -> None:
    """Revoke a key. Its next request is refused on every replica."""
    from ask_github.store.keys import Keys

    run_on_database(lambda database: Keys(database).revoke(name))
    print(f"Revoked {name}.")


@keys.command()
def admin_token() -> None:
    """Replace the generated admin token and show the new one."""
    from ask_github.core.errors import AskError, Layer
    from ask_github.core.settings import load_settings
    from ask_github.store.keys import Keys

    if load_settings().admin_token:
        raise AskError(
            "ASK_GITHUB_ADMIN_TOKEN is set, so a generated token would not work and the old one still would."
            " Change that variable and restart the server, or unset it and run this again.",
            Layer.CONFIGURATION,
        )
    print(run_on_database(lambda database: Keys(database).create_admin_token(replace=True)))


def _given(
    writes: str | None = None,
    budget: str | None = None,
    github_login: str | None = None,
    chatbot: bool | None = None,
    confirm_tokens: bool | None = None,
    expires: str | None = None,
    repos: list[str] | None = None,
) -> dict[str, Any]:
    if expires and (span := re.fullmatch(r"(\d{1,5})([dh])", expires)):
        expires = (utc_now() + timedelta(hours=int(span[1]) * (24 if span[2] == "d" else 1))).isoformat()
    fields = {
        "writes": writes,
        "daily_budget_usd": budget,
        "github_login": github_login,
        "names_users": chatbot,
        "confirm_tokens": confirm_tokens,
        "expires_at": expires,
        "repositories": " ".join(repos).replace(",", " ").split() if repos else None,
    }
    return {
        name: None if value == _NO_LIMIT.get(name) else value
        for name, value in fields.items()
        if value is not None
    }


def _checked(model: type[T], given: dict[str, Any]) -> T:
    from pydantic import ValidationError

    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise typer.BadParameter(describe_problems(error.errors())) from None


def _show(secret: str, url: str) -> None:
    from ask_github.auth.credentials import client_snippet

    print(secret, client_snippet(url, secret), sep="\n\n")
