from contextlib import AsyncExitStack

import pytest

from ask_github.core.settings import Settings
from ask_github.github.catalogue import Catalogue
from ask_github.github.client import GitHub
from ask_github.library.prompts import shipped_prompts
from tests.github.fake import Fake, Hosted, open_session


@pytest.fixture
def fake():
    return Fake()


@pytest.fixture
async def connect(clean_environment):
    """Opens a GitHub with these settings, and closes it after the test."""
    async with AsyncExitStack() as stack:

        async def connect(server=None, **settings):
            return await stack.enter_async_context(GitHub(Settings(**settings), server=server))

        yield connect


@pytest.fixture
async def session(connect, fake):
    return await open_session(await connect(fake.server))


@pytest.fixture
async def hosted(fake):
    async with Hosted(fake).running() as server:
        yield server


@pytest.fixture(scope="session")
def current(current_tools):
    return Catalogue(current_tools, shipped_prompts())
