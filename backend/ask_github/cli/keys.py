from typing import Annotated

import typer

from ask_github.cli.app import app, run_on_database
from ask_github.core.caller import WriteMode
from ask_github.core.validation import describe_problems

keys = typer.Typer(no_args_is_help=True, help="Manage the keys of HTTP callers.")
app.add_typer(keys, name="keys")


@keys.command()
def create(
    name: str,
    writes: Annotated[WriteMode | None, typer.Option(help="Narrows the server's write mode.")] = None,
    budget: Annotated[str | None, typer.Option(metavar="USD", help="The key's cap for a day.")] = None,
    github_login: Annotated[str | None, typer.Option(help='Who "me" is under a shared token.')] = None,
    chatbot: Annotated[bool, typer.Option("--chatbot", help="May name end users in X-End-User.")] = False,
    url: Annotated[str, typer.Option(help="For the client snippet.")] = "http://127.0.0.1:8000/mcp",
) -> None:
    """Create a key and show it, once, with a client snippet."""
    from pydantic import ValidationError

    from ask_github.auth.credentials import client_snippet
    from ask_github.store.keys import KeyOptions, Keys

    given = {"writes": writes, "daily_budget_usd": budget, "github_login": github_login}
    try:
        options = KeyOptions.model_validate({"name": name, "names_users": chatbot, **given})
    except ValidationError as error:
        raise typer.BadParameter(describe_problems(error.errors())) from None
    secret = run_on_database(lambda database: Keys(database).create(options))
    print(secret, client_snippet(url, secret), sep="\n\n")


@keys.command("list")
def list_keys() -> None:
    """List the keys, without their secrets."""
    import rich
    from rich.table import Table

    from ask_github.store.keys import Keys

    table = Table("name", "state", "writes", "USD a day", "GitHub login", "chatbot", "created", box=None)
    table.columns[0].no_wrap = True
    for key in run_on_database(lambda database: Keys(database).all()):
        table.add_row(
            key.name,
            "revoked" if key.revoked_at else "active",
            key.writes or "server's",
            "default" if key.daily_budget_usd is None else f"{key.daily_budget_usd.normalize():f}",
            key.github_login,
            "yes" if key.names_users else "",
            f"{key.created_at:%Y-%m-%d}",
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
    from ask_github.store.keys import Keys

    print(run_on_database(lambda database: Keys(database).create_admin_token(replace=True)))
