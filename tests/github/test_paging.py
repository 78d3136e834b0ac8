import pytest

from ask_github.github.errors import ToolError
from tests.github.fake import WEB, failure, open_session, page_of


def rows(count):
    return [{"id": number} for number in range(count)]


def plain(count):
    return lambda arguments: page_of(rows(count), arguments)


def counted(count):
    return lambda arguments: {"total_count": count, "items": page_of(rows(count)[:1000], arguments)}


def by_cursor(count):
    def reply(arguments):
        start = int(arguments.get("after", 0))
        end = start + arguments["perPage"]
        return {
            "issues": rows(count)[start:end],
            "pageInfo": {"hasNextPage": end < count, "endCursor": str(end)},
        }

    return reply


STYLES = [("list_commits", plain), ("search_pull_requests", counted), ("list_issues", by_cursor)]


@pytest.mark.parametrize(("tool", "style"), STYLES)
@pytest.mark.parametrize("count", [0, 29, 30, 31, 100, 101, 730])
async def test_all_rows_arrive_once_and_in_order(session, fake, tool, style, count):
    fake.reply = style(count)
    direct = await session.read(tool, {}, rows="all")
    # Exactly 30 rows may be a server that passes over the size, which only a second call can tell.
    assert len(fake.calls) <= count // 100 + 1 + (count == 30 and style is plain)
    continued = await session.read_more(await session.read(tool, {}))
    for result in (direct, continued):
        assert (result.rows, result.complete, result.arguments) == (rows(count), True, {})


@pytest.mark.parametrize(("tool", "style"), STYLES)
@pytest.mark.parametrize(("wanted", "count"), [(None, 30), (5, 5), ("150", 150)])
async def test_part_of_a_list_is_marked_partial(session, fake, tool, style, wanted, count):
    fake.reply = style(400)
    result = await session.read(tool, {}, rows=wanted)
    assert (result.rows, result.complete) == (rows(count), False)
    assert (await session.read_more(result, 200)).rows[:200] == rows(200)


async def test_a_full_page_means_more_only_without_a_total(session, fake):
    fake.reply = plain(30)
    assert not (await session.read("list_commits", {})).complete
    fake.reply = counted(30)
    assert (await session.read("search_pull_requests", {})).complete


async def test_until_stops_at_the_page_that_has_the_row(session, fake):
    fake.reply = counted(900)
    result = await session.read("search_pull_requests", {}, until=lambda row: row["id"] >= 150)
    assert (len(result.rows), result.complete, len(fake.calls)) == (198, True, 2)


async def test_a_search_says_that_it_ends_at_a_thousand(session, fake):
    fake.reply = counted(2500)
    result = await session.read("search_pull_requests", {}, rows="all")
    assert (len(result.rows), result.total, result.complete, len(fake.calls)) == (1000, 2500, False, 11)
    assert "first 1,000" in result.caveats[0]
    assert await session.read_more(result) is result


async def test_a_tool_without_pages_does_not_pass_a_round_number_as_all(session, fake):
    fake.reply = lambda arguments: rows(30)
    assert not (await session.read("list_alerts", WEB, rows="all")).complete
    assert (await session.read("get_file_contents", WEB)).complete
    fake.reply = lambda arguments: rows(29)
    assert (await session.read("list_alerts", WEB)).complete


async def test_a_server_that_ignores_the_page_is_not_asked_forever(session, fake):
    fake.reply = lambda arguments: rows(100)
    result = await session.read("list_commits", {}, rows="all")
    assert (len(result.rows), result.complete, len(fake.calls)) == (100, False, 2)


async def test_a_later_failure_leaves_a_list_that_can_go_on(session, fake):
    fake.reply = lambda arguments: (
        failure("x: 502 Bad Gateway") if arguments.get("page") == 3 else counted(450)(arguments)
    )
    partial = await session.read("search_pull_requests", {}, rows="all")
    assert (partial.rows, partial.complete) == (rows(198), False)
    assert "502" in partial.caveats[0]
    fake.reply = counted(450)
    whole = await session.read_more(partial)
    assert (whole.rows, whole.caveats) == (rows(450), ())


@pytest.mark.parametrize(
    ("limit", "count"), [({"downstream_max_rows": 200}, 200), ({"downstream_calls_per_request": 2}, 198)]
)
async def test_paging_stops_at_a_limit_and_a_follow_up_goes_on(connect, fake, limit, count):
    fake.reply, github = plain(350), await connect(fake.server, **limit)
    partial = await (await open_session(github)).read("list_commits", {}, rows="all")
    assert (len(partial.rows), partial.complete) == (count, False)
    assert (await (await open_session(github)).read_more(partial)).rows == rows(350)


async def test_a_commit_comes_with_all_its_files(session, fake):
    fake.reply = lambda arguments: {"html_url": "u", "files": page_of(rows(230), arguments)}
    result = await session.read("get_commit", WEB)
    assert (result.data, result.complete) == ({"html_url": "u", "files": rows(230)}, True)


async def test_a_page_given_by_hand_is_never_the_whole_list(session, fake):
    fake.reply = plain(40)
    result = await session.read("list_commits", {"page": 2})
    assert (result.rows, result.complete) == (rows(40)[30:], False)


@pytest.mark.parametrize("wanted", [0, -1, "many", 1.5, True])
async def test_a_bad_row_count_is_named(session, wanted):
    with pytest.raises(ToolError, match="rows must be"):
        await session.read("list_commits", {}, rows=wanted)
