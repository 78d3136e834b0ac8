import random
from datetime import timedelta

import pytest
from pydantic import SecretStr
from sqlalchemy import func, select

from ask_github.core.caller import Caller
from ask_github.core.language import Sentence
from ask_github.results.handles import Handles
from ask_github.results.query import QueryError
from ask_github.results.result import Selection
from ask_github.results.unread import Unread
from ask_github.store.handles import handles as table
from tests.results.payloads import NOW, ask, changed, fan_out, file, issues

MINA = Caller(key="mina")


@pytest.fixture
def database(any_database):
    return any_database


@pytest.fixture
def opened(database, settings):
    def open_handles(issued=0, caller=MINA, thread="t", hours=0, **limits):
        now = NOW + timedelta(hours=hours)
        return Handles(database, settings.model_copy(update=limits), caller, thread, issued, lambda: now)

    return open_handles


async def save(database, handles):
    packed = await handles.packed()
    await database.write(lambda connection: handles.save(connection, packed))


async def test_a_later_request_reads_each_kind_of_result_and_numbers_on(opened, database):
    results = [
        issues(
            3,
            total=9,
            next_arguments={"after": "c"},
            caveats=("roughly", Sentence("about", "약")),
            selection=Selection(Unread("stopped", 3, 9)),
        ),
        ask(issues(3, total=9), "[].{n:number}"),
        ask(file("한글\0\n"), lines="1"),
        fan_out("tool", "n", {1: [changed("a")], 2: "Gone"}),
    ]
    first = opened()
    names = [first.add(result) for result in results]
    await save(database, first)
    second = opened(first.issued)
    assert await second.live() == names == ["r1", "r2", "r3", "r4"]
    assert [await second.get(name) for name in names] == results
    assert second.reserve() == "r5"


@pytest.mark.parametrize(
    "other",
    [
        {"thread": "u"},
        {"caller": Caller(key="joon")},
        {"caller": Caller(key="mina", end_user="guest")},
        {"caller": Caller(key="mina", github_token=SecretStr("another"))},
    ],
)
async def test_nobody_else_sees_a_handle(opened, database, other):
    own = opened()
    own.add(issues(1))
    await save(database, own)
    assert await opened(1, **other).live() == []
    with pytest.raises(QueryError):
        await opened(1, **other).get("r1")


async def test_an_old_handle_expires_and_the_next_save_deletes_it(opened, database):
    first = opened(handle_hours=2)
    first.add(issues(1))
    await save(database, first)
    assert await opened(1, hours=1).get("r1")
    with pytest.raises(QueryError, match=r"r1 has expired.*Call the tool again"):
        await opened(1, hours=3).get("r1")
    later = opened(caller=Caller(key="joon"), hours=3)
    later.add(issues(1))
    await save(database, later)
    assert await database.read(lambda c: c.scalar(select(func.count()).select_from(table))) == 1


async def test_a_result_that_cannot_be_kept_lasts_for_its_request(opened, database):
    handles = opened(handle_max_mb=0.01)
    for result in (issues(30), fan_out("tool", "n", {2**70: "Too large a number"}), issues(1)):
        handles.add(result)
    await save(database, handles)
    assert await handles.get("r1")
    assert await handles.live() == ["r3"]


async def test_a_callers_oldest_results_make_room(opened, database):
    noise = file(random.Random(1).randbytes(4000).hex())
    for caller, thread, hours in ((Caller(key="joon"), "a", 0), (MINA, "a", 1), (MINA, "b", 2)):
        handles = opened(caller=caller, thread=thread, hours=hours, handles_per_caller_mb=0.016)
        handles.add(noise)
        handles.add(noise)
        await save(database, handles)
    assert await opened(thread="a").live() == ["r2"]
    assert await opened(thread="b").live() == ["r1", "r2"]
    assert await opened(thread="a", caller=Caller(key="joon")).live() == ["r1", "r2"]


async def test_an_unknown_name_says_which_exist(opened):
    with pytest.raises(QueryError, match="The last one is r2"):
        await opened(2).get("r3")
