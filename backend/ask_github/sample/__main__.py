"""The sample organisation over stdio. docs/sample.md describes its ASK_GITHUB_SAMPLE_* variables."""

import os
import sys
from enum import Enum
from typing import Any, TypeVar

import anyio
from mcp.server import Server
from mcp.server.stdio import stdio_server

from ask_github.core.clock import Clock, utc_now
from ask_github.sample.dialects import Dialect
from ask_github.sample.server import sample_server
from ask_github.sample.tokens import Token
from ask_github.sample.tools.call import parse_time

Choice = TypeVar("Choice", bound=Enum)


def clock_from_environment() -> Clock:
    text = os.environ.get("ASK_GITHUB_SAMPLE_NOW", "").strip()
    if not text:
        return utc_now
    try:
        frozen = parse_time(text)
    except ValueError:
        sys.exit(f"ASK_GITHUB_SAMPLE_NOW must be a time such as 2026-12-15T09:00:00Z, not {text!r}.")
    return lambda: frozen


def choice_from_environment(variable: str, default: Choice) -> Choice:
    text = os.environ.get(variable, "").strip()
    try:
        return type(default)(text.lower()) if text else default
    except ValueError:
        choices = ", ".join(choice.value for choice in type(default))
        sys.exit(f"{variable} must be one of {choices}, not {text!r}.")


async def serve(server: Server[Any]) -> None:
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


if __name__ == "__main__":
    dialect = choice_from_environment("ASK_GITHUB_SAMPLE_DIALECT", Dialect.V1_10)
    token = choice_from_environment("ASK_GITHUB_SAMPLE_TOKEN_KIND", Token.CLASSIC)
    anyio.run(serve, sample_server(clock_from_environment(), dialect, token=token, writes=True))
