"""The MCP tool and its transports."""
