"""The sample organisation over stdio. ASK_GITHUB_SAMPLE_NOW, an ISO 8601 time, freezes its clock."""

import os
import sys

import anyio
from mcp.server.stdio import stdio_server

from backend.clock import Clock, utc_now
from backend.sample.server import sample_server
from backend.sample.tools.call import parse_time


def clock_from_environment() -> Clock:
    text = os.environ.get("ASK_GITHUB_SAMPLE_NOW", "").strip()
    if not text:
        return utc_now
    try:
        frozen = parse_time(text)
    except ValueError:
        sys.exit(f"ASK_GITHUB_SAMPLE_NOW must be a time such as 2026-12-15T09:00:00Z, not {text!r}.")
    return lambda: frozen


async def serve(clock: Clock) -> None:
    server = sample_server(clock)
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


if __name__ == "__main__":
    anyio.run(serve, clock_from_environment())
