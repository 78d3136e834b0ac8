"""A file that is not at the path asked for."""

from inline_snapshot import snapshot

from ask_github.core.errors import Status
from tests.support.product import product


async def test_a_community_file_is_found_where_github_looks_and_any_other_is_only_named():
    async with product() as app:
        owners = await app.ask("show CODEOWNERS in acme/web")
        assert owners.status is Status.OK
        assert owners.text == (await app.ask("show .github/CODEOWNERS in acme/web")).text
        other = await app.ask("show totals.ts in acme/web")
    assert other.status is not Status.OK
    assert other.text == snapshot("acme/web has no totals.ts. Similar paths: src/checkout/totals.ts.")
