"""The one path to GitHub's MCP server: policy, argument check, paging and record."""
