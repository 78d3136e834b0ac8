"""What the holder of a new key pastes into a client."""

import json


def client_snippet(url: str, secret: str) -> str:
    server = {"type": "http", "url": url, "headers": {"Authorization": f"Bearer {secret}"}}
    return (
        "Claude Code:\n"
        f'  claude mcp add --transport http ask-github {url} --header "Authorization: Bearer {secret}"\n'
        'Cursor (VS Code has "servers" for "mcpServers"):\n'
        f"  {json.dumps({'mcpServers': {'ask-github': server}})}"
    )
