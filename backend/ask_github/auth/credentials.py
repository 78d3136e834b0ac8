"""Keys and tokens as they travel: out in a client's snippet, and back in a header."""

import json
from collections.abc import Mapping
from secrets import compare_digest

from starlette.requests import Request

from ask_github.core.errors import AskError, Layer
from ask_github.core.settings import Settings
from ask_github.store.keys import Keys, digest


def client_snippet(url: str, secret: str) -> str:
    server = {"type": "http", "url": url, "headers": {"Authorization": f"Bearer {secret}"}}
    return (
        "Claude Code:\n"
        f'  claude mcp add --transport http ask-github {url} --header "Authorization: Bearer {secret}"\n'
        'Cursor (VS Code has "servers" for "mcpServers"):\n'
        f"  {json.dumps({'mcpServers': {'ask-github': server}})}"
    )


def bearer_token(headers: Mapping[str, str]) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def address_of(request: Request) -> str:
    return request.client.host if request.client else "unknown"


def for_strangers(error: AskError) -> AskError:
    """The cause of a database's failure names its address, which is not for a caller who is not known yet."""
    return (
        AskError("The database is unavailable.", Layer.DATABASE) if error.layer is Layer.DATABASE else error
    )


def is_secret(offered: str, secret_hash: str | None) -> bool:
    return secret_hash is not None and compare_digest(digest(offered), secret_hash)


async def admin_token_hash(settings: Settings, keys: Keys) -> str | None:
    if settings.admin_token:
        return digest(settings.admin_token.get_secret_value())
    return await keys.admin_token_hash()
