import pytest

from tests.writes.hub import Hub, bench


@pytest.fixture
def hub():
    return Hub()


@pytest.fixture
async def confirming(hub, stand_in):
    async with bench(hub, stand_in) as app:
        yield app


@pytest.fixture
async def allowing(hub, stand_in):
    async with bench(hub, stand_in, "allow", write_repositories="Acme/Web") as app:
        yield app
