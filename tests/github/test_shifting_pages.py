"""Lists that change between pages, and the caps that GitHub does not mention."""

import anyio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ask_github.github.catalogue import Catalogue
from ask_github.github.paging import Pager
from ask_github.library.prompts import shipped_prompts
from ask_github.plans.rows import narrowed, value_of
from ask_github.results.result import Page, Result
from tests.github.fake import NUMBER, PAGES, PLACE, TEXT, TOOLS, WEB, open_session, page_of, tool
from tests.github.test_paging import rows

CATALOGUE = Catalogue(TOOLS, shipped_prompts())
changes = st.lists(st.tuples(st.sampled_from(["add", "remove", "move"]), st.floats(0, 1)), max_size=3)


class Changing:
    """Before each call but the first, the next few changes happen. `history` has every state."""

    def __init__(self, count, script, *, counted, own_size):
        self.history = [list(range(1, count + 1))]
        self._script, self._counted, self._own_size = [[], *script], counted, own_size

    async def fetch(self, arguments):
        for change, where in self._script.pop(0) if self._script else ():
            now = list(self.history[-1])
            position = int(where * len(now)) % max(len(now), 1)
            if change == "add":
                now.insert(position, 10_000 + len(self.history))
            elif now:
                removed = now.pop(position)
                now = [removed, *now] if change == "move" else now
            self.history.append(now)
        sizes = {"perPage": self._own_size} if self._own_size else {}
        page = page_of([{"id": one} for one in self.history[-1]], arguments | sizes)
        data = {"total_count": len(self.history[-1]), "items": page} if self._counted else page
        return Result("list_commits", arguments, (Page.of(data),))


@settings(max_examples=400)
@given(
    st.integers(0, 520),
    st.lists(changes, max_size=6),
    st.booleans(),
    st.sampled_from([None, None, 30, 50]),
    st.sampled_from(["all", None, 120]),
)
def test_a_changing_list_gives_no_row_twice_and_no_wrong_count(count, script, counted, own_size, first):
    source = Changing(count, script, counted=counted, own_size=own_size)

    def pager():
        return Pager(CATALOGUE.tools["list_commits"], {}, source.fetch, 3000)

    async def read():
        result = await pager().read(first)
        return await pager().read_on(result, "all") if result.next_arguments else result

    result = anyio.run(read)
    found = [row["id"] for row in result.rows]
    assert len(found) == len(set(found))
    assert value_of(result, exact=True).total in {None, *map(len, source.history)}
    if result.complete and not own_size and all(change != "move" for turn in script for change, _ in turn):
        assert set.intersection(*map(set, source.history)) <= set(found)
    if len(source.history) == 1:
        assert found == source.history[0]
        assert result.complete or (own_size and not counted)


@pytest.mark.parametrize("change", ["add", "remove"])
async def test_a_shift_is_not_hidden_by_stopping_early(change):
    source = Changing(400, [[(change, 0)]], counted=False, own_size=None)
    pager = Pager(CATALOGUE.tools["list_commits"], {}, source.fetch, 3000, lambda row: row["id"] == 150)
    result = await pager.read(None)
    assert "changed while it was read" in narrowed(result, result.rows[:149], stopped=True).shortfall


async def test_a_cursor_that_comes_round_again_stops(session, fake):
    def reply(arguments):
        following = {None: "A", "A": "B", "B": "A"}[arguments.get("after")]
        return {"issues": [{"id": following}], "pageInfo": {"hasNextPage": True, "endCursor": following}}

    fake.reply = reply
    result = await session.read("list_issues", WEB, rows="all")
    assert (result.rows, result.complete, len(fake.calls)) == ([{"id": "A"}, {"id": "B"}], False, 3)


async def test_pull_requests_among_issues_are_left_out_and_paging_goes_on(connect, fake):
    listed = [
        {"id": n + 1} | ({"pull_request": {"url": "u"}} if n < 120 or n % 2 else {}) for n in range(250)
    ]
    fake.tools, fake.reply = [tool("list_issues", PAGES)], lambda arguments: page_of(listed, arguments)
    result = await (await open_session(await connect(fake.server))).read("list_issues", {}, rows="all")
    assert (result.rows, result.complete) == (listed[120::2], True)


@pytest.fixture
async def capped(connect, fake):
    fake.tools = [
        tool("list_notifications", PAGES),
        tool("pull_request_read", PAGES | {"method": TEXT, "after": TEXT}),
        tool("get_file_contents", PLACE),
        tool("get_team_members"),
        tool("actions_list", {"page": NUMBER, "per_page": NUMBER}),
    ]
    return await open_session(await connect(fake.server))


async def test_notifications_come_fifty_a_page(capped, fake):
    fake.reply = lambda arguments: page_of(rows(180), arguments | {"perPage": min(arguments["perPage"], 50)})
    result = await capped.read("list_notifications", {}, rows="all")
    assert (result.rows, result.complete) == (rows(180), True)


async def test_runs_are_paged_under_the_spelling_that_the_server_reads(capped, fake):
    fake.reply = lambda arguments: {"total_count": 250, "workflow_runs": page_of(rows(250), arguments)}
    result = await capped.read("actions_list", {}, rows="all")
    assert (result.rows, result.complete, len(fake.calls)) == (rows(250), True, 3)


@pytest.mark.parametrize(
    ("name", "arguments", "cap"),
    [
        ("pull_request_read", {"method": "get_commits"}, 250),
        ("get_file_contents", {}, 1000),
        ("get_team_members", {}, 100),
    ],
)
async def test_a_cap_is_not_a_total(capped, fake, name, arguments, cap):
    for count in (cap - 1, cap):
        fake.reply = lambda given, count=count: page_of(rows(count), {"perPage": cap} | given)
        result = await capped.read(name, arguments, rows="all")
        assert len(result.rows) == count
        assert value_of(result, exact=True).total == (None if count == cap else count)
