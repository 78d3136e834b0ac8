"""Small entries, and ways to change them."""

from ask_github.library.library import Change, fingerprint

GUIDE = "---\ntools: [list_issues]\n---\n{}\n"
GOLDEN = """\
# Kept by the platform team.
patterns:
  - team greeting  # nobody else says this
plan:
  - id: viewer
    tool: get_me
answer: "Hello {{ viewer.login }}"
tests:
  - {request: team greeting, calls: [get_me], text: [Hello mina], max_cost_usd: 0}
"""


async def change(library, path, text):
    await library.latest()
    return Change(path, text, fingerprint(library.texts.get(path)))


async def save(library, path, text, author="ann"):
    return await library.save([await change(library, path, text)], author)


def write(folder, path, text):
    file = folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return file
