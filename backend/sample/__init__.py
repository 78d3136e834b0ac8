"""A made-up organisation behind an MCP server, for --demo."""
