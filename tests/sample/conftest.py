from datetime import UTC, datetime

import mcp
import orjson
import pytest

from ask_github.sample.server import sample_server


class Sample:
    """Calls the sample through a real client. `repo` implies the owner."""

    now = datetime(2026, 12, 15, 9, 20, tzinfo=UTC)

    async def raw(self, tool, **arguments):
        owner = {"owner": "acme"} if "repo" in arguments else {}
        async with mcp.Client(sample_server(lambda: self.now)) as client:
            try:
                return await client.call_tool(tool, owner | arguments)
            except mcp.MCPError as error:  # how GitHub's server sends a few of its failures
                return mcp.types.CallToolResult(
                    content=[mcp.types.TextContent(text=error.message)], is_error=True
                )

    async def text(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.content[0].text

    async def __call__(self, tool, **arguments):
        return orjson.loads(await self.text(tool, **arguments))

    async def error(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        assert result.is_error
        return result.content[0].text


@pytest.fixture
def sample():
    return Sample()
