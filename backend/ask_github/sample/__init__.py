"""A made-up organisation, served through the read tools of GitHub's MCP server."""

OWNER = "acme"
VIEWER = "mina"
