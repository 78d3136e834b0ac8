"""The server says what was not seen, whatever the model claims."""

import pytest
from inline_snapshot import snapshot
from markdown_it import MarkdownIt
from mcp import types
from mcp.server import Server

from tests.support.product import product
from tests.support.stand_in import call, say, together

TEXTS = {
    "long": "\n".join(f"def function_{number}(): pass" for number in range(5000)),
    "image": "![x](https://img.example/p.png)\n",
    "log": '{"job_id":1,"logs_content":"fine\\nfine","original_length":90000}',
    "rows": "[" + ",".join(f'{{"number":{number},"title":"{"t" * 90}"}}' for number in range(1, 400)) + "]",
}


def downstream():
    schema = {"type": "object", "properties": {"what": {"type": "string"}}}
    annotations = types.ToolAnnotations(read_only_hint=True)

    async def list_tools(*_):
        return types.ListToolsResult(
            tools=[types.Tool(name="read", input_schema=schema, annotations=annotations)]
        )

    async def call_tool(_, params):
        text = TEXTS.get(params.arguments["what"])
        content = [types.TextContent(text=text or "GET https://api.github.com/x: 502 Bad Gateway")]
        return types.CallToolResult(content=content, is_error=text is None)

    return Server("texts", on_list_tools=list_tools, on_call_tool=call_tool)


def read(what):
    return call("call_tool", name="read", arguments={"what": what})


def read_each(*whats):
    return call("call_tool", name="read", for_each=[{"what": what} for what in whats])


@pytest.mark.parametrize(
    ("calls", "note"),
    [
        ([read("long")], "The file was too long to read whole"),
        ([read("log")], "GitHub left out the start of the log"),
        ([together(read("image"), read("broken"))], "Some items could not be read from GitHub."),
        ([read_each("image", "broken"), read_each("image", "rows")], "1 of 2 look-ups of items failed."),
        ([read("long"), call("query_result", handle="r1", search="function_4000")], None),
    ],
)
async def test_what_was_not_seen_is_said(stand_in, calls, note):
    stand_in.script(*calls, say("There is none."))
    async with product(downstream=downstream()) as app:
        answer = await app.ask("is it anywhere?")
    assert note in answer.text if note else answer.text == "There is none."


@pytest.mark.parametrize("text", ["```\n{{r1}}\n```", "```\nthe file:\n{{r1}}\nthe end\n```", "{{r1}}"])
async def test_a_quoted_file_stays_code_wherever_the_reference_stands(stand_in, text):
    stand_in.script(read("image"), text)
    async with product(downstream=downstream()) as app:
        answer = await app.ask("quote it")
    assert TEXTS["image"] in answer.text and "<img" not in MarkdownIt().render(answer.text)


async def test_a_tables_next_page_has_its_heading_and_outlives_a_failure(stand_in):
    stand_in.script(read("rows"), "{{r1}}")
    async with product(downstream=downstream()) as app:
        first = await app.ask("list them all")
        assert (await app.ask("something else", thread=first.thread)).status == "error"
        second = await app.ask("more", thread=first.thread)
    assert second.model_calls == 0 and second.text.splitlines()[:2] == first.text.splitlines()[:2]


async def test_a_selected_address_is_the_rows_link_and_not_a_column(stand_in):
    select = "[:1].{tag:tag_name,url:html_url}"
    repository = {"owner": "acme", "repo": "api"}
    stand_in.script(
        call("call_tool", name="list_releases", arguments=repository, select=select, answer="{{r1}}")
    )
    async with product() as app:
        answer = await app.ask("how fresh is what acme/api ships?")
    assert answer.text == "| Tag |\n| --- |\n| [v2.14.1](https://github.com/acme/api/releases/tag/v2.14.1) |"


async def test_a_note_is_added_only_where_unread_rows_could_change_the_answer(stand_in):
    web = {"owner": "acme", "repo": "web"}
    issues = call("call_tool", name="list_issues", arguments=web | {"state": "OPEN"})
    by_comments = web | {"state": "OPEN", "orderBy": "COMMENTS", "direction": "DESC"}
    top = call("call_tool", name="list_issues", arguments=by_comments, rows=3)
    code = call("call_tool", name="search_code", arguments={"query": "SDK_VERSION repo:acme/web"})
    cases = [
        ("which acme/web issue drew the most talk?", top, "That one."),
        ("which acme/web issue drew the most talk?", issues, "That one."),
        ("acme/web 이슈 중 제일 시끄러운 건?", issues, "That one."),
        ("how many problems has acme/web?", issues, "261."),
        ("which SDK is acme/web on?", code, "2.14.0."),
        ("how often is the SDK named in acme/web?", code, "Once."),
    ]
    notes = []
    async with product() as app:
        await app.switch_off_golden_queries()
        for request, read, text in cases:
            stand_in.script(read, say(text))
            notes.append((await app.ask(request)).text.removeprefix(text).strip())
    assert notes == snapshot(
        [
            "",
            "Only the first 30 of 261 issues were read.",
            "이슈 261개 중 처음 30개만 읽었습니다.",
            "",
            "",
            "Code search covers only indexed files on the default branch, so its count is approximate.",
        ]
    )


async def test_a_model_s_own_words_are_followed_by_how_the_list_was_read(stand_in):
    merged = call("pull_requests", owner="acme", repo="api", state="merged", merged="7d", author="mina")
    stand_in.script(merged, say("Mostly orders."))
    async with product() as app:
        answer = await app.ask("which areas has mina been shipping in, in acme/api?")
    assert answer.text == snapshot("""\
Mostly orders.

Read as: Merged PRs in acme/api (merged 2026-12-08 09:00 – 2026-12-15 UTC, author mina).\
""")


async def test_no_list_s_filters_are_given_as_those_of_an_answer_from_two(stand_in):
    counts = (call("issues", owner="acme", repo="api", state=state, limit=0) for state in ("open", "closed"))
    stand_in.script(together(*counts), say("It is keeping up."))
    async with product() as app:
        answer = await app.ask("how is acme/api doing with its backlog?")
    assert answer.text == "It is keeping up."


async def test_a_select_over_a_limited_list_says_how_far_it_goes(stand_in):
    arguments = {"owner": "acme", "repo": "web", "state": "open", "limit": 30}
    fetch = call("call_tool", name="issues", arguments=arguments, select="length([?comments==`0`])")
    stand_in.script(fetch, say("{{r1}} are silent."))
    async with product() as app:
        answer = await app.ask("silence check for acme/web")
    assert answer.text.endswith(" are silent.\n\nThis covers only the first 30 rows.")
