from datetime import timedelta

import pytest

from ask_github.core.errors import AskError
from ask_github.store.keys import KeyOptions, Keys, KeyTerms
from tests.support.product import NOW


async def test_a_key_expires_and_is_rotated_under_its_name(database):
    now = NOW
    keys = Keys(database, lambda: now)
    old = await keys.create(
        KeyOptions(name="ann", expires_at=NOW + timedelta(days=1), repositories=["Acme/Web"])
    )
    new = await keys.rotate("ann", KeyTerms())
    assert await keys.find(old) is None and (await keys.find(new)).repositories == ["acme/web"]

    now += timedelta(days=1)
    assert await keys.find(new) is None
    with pytest.raises(AskError, match="has expired"):
        await keys.rotate("ann", KeyTerms())
    await keys.edit("ann", KeyTerms(expires_at=None))
    assert (await keys.find(new)).repositories == ["acme/web"]

    await keys.revoke("ann")
    with pytest.raises(AskError, match="No active key"):
        await keys.rotate("ann", KeyTerms())
    with pytest.raises(AskError, match="in the past"):
        await keys.create(KeyOptions(name="bob", expires_at=NOW))
