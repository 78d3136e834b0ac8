"""What a caller is sent, judged by rendering it."""

import random
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from mcp import types
from mcp.server import Server
from pydantic import SecretStr

from ask_github.answers.links import check_page
from ask_github.answers.markdown import live_addresses, plain_links
from ask_github.answers.pages import PAGE_BREAK, first_page
from ask_github.core.caller import Caller
from ask_github.core.secrets import MARKER
from ask_github.store.threads import exchanges
from tests.support.product import product
from tests.support.stand_in import call, say

TRACED = "https://docs.example/guide"
PLANTED = "https://planted.example/a"
TOKEN = "ghp_" + "a1B2" * 9
FILES = {
    "short": f"see {TRACED}\n![x]({TRACED})\r\n<img src=x>\n```\n[a]: b\n",
    "long": "".join(f"![{number}]({TRACED}) <b>\n" for number in range(700)),
    "page": f"{TRACED}\n" + "a filler line\n" * 1345,
    "break": f"a{PAGE_BREAK}\n![x]({TRACED})\n",
    "leak": f"token = {TOKEN}\nend\n",
}
PIECES = [
    *("!", "[", "]", "(", ")", "`", "``", "```", "~~~", "\n", "\n", "\n\n", "\r", " ", "    ", "\t", "\\"),
    *("<", ">", "> ", "- ", "1. ", ":", "x", "|", "\n| a |\n| --- |\n", "\n   ```\n", "> " * 21, "[" * 21),
    *(PLANTED, "//planted.example", TRACED, f"![a]({PLANTED})", f"![a]({TRACED})", f"[a]({PLANTED})"),
    *(f"<{PLANTED}>", f"\n[a]: {PLANTED}\n", "[a]", "<img src=x>", "<pre>", "<!--", "</b>", "&lt;"),
]
RENDERERS = [MarkdownIt("commonmark", {"maxNesting": 100}) for _ in range(2)]
RENDERERS[1].enable("table")


class Targets(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found |= {(tag, value) for name, value in attributes if name in ("href", "src")}


def assert_safe(page):
    for renderer in RENDERERS:
        tokens = [token for block in renderer.parse(page) for token in (block, *(block.children or ()))]
        assert not {token.type for token in tokens} & {"image", "html_block", "html_inline"}, page
        assert Targets(renderer.render(page)).found <= {("a", TRACED)}, page


def quoted(page):
    return [token.content for token in RENDERERS[0].parse(page) if token.type == "fence"]


def downstream():
    schema = {"type": "object", "properties": {"what": {"type": "string"}}}
    tool = types.Tool(
        name="read", input_schema=schema, annotations=types.ToolAnnotations(read_only_hint=True)
    )

    async def list_tools(*_):
        return types.ListToolsResult(tools=[tool])

    async def call_tool(_, params):
        return types.CallToolResult(content=[types.TextContent(text=FILES[params.arguments["what"]])])

    return Server("files", on_list_tools=list_tools, on_call_tool=call_tool)


async def pages_of(app, stand_in, file, answer, request="read it"):
    stand_in.script(call("call_tool", name="read", arguments={"what": file}), say(answer))
    pages = [await app.ask(request)]
    while '"more"' in pages[-1].text:
        pages.append(await app.ask("more", thread=pages[0].thread))
    assert {page.status for page in pages} == {"ok"}
    return [page.with_footer for page in pages]


@pytest.mark.parametrize("seed", range(3))
def test_any_markup_cut_anywhere_is_safe(seed):
    chance = random.Random(seed)
    for _ in range(150):
        rest = "".join(chance.choices(PIECES, k=chance.randint(1, 25)))
        while rest:
            page, rest = first_page(rest, 200)
            assert_safe(check_page(page, TRACED.__eq__))


def test_what_passes_without_a_parser_is_safe_and_hides_no_link_from_it():
    chance, passed = random.Random(0), 0
    pieces = [*"![]()`\\|*_ \nx:", "\n- ", "\n| a |\n| --- |\n", "www", ".", "&", "amp;", "\r"]
    for _ in range(3000):
        before, label, between, after = (
            "".join(chance.choices(pieces, k=chance.randint(0, 3))) for _ in range(4)
        )
        page = f"{before}[{label}]({TRACED}){between}[a]({TRACED}){after}"
        if (targets := plain_links(page)) is not None:
            passed += 1
            assert_safe(page)
            assert {address for address, _ in live_addresses(page)} <= set(targets) == {TRACED}, page
    assert passed > 1000


@pytest.mark.parametrize("tail", ["'leak", "`leak`", "\\_leak", "(*leak*)", "비밀"])
def test_a_traced_address_takes_on_nothing_that_touches_it(tail):
    assert check_page(TRACED + tail, TRACED.__eq__) == f"<{TRACED}>{tail}"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"https\://planted.example/a\_b.", "`https://planted.example/a_b`."),
        (r"https:\/\/planted.example", "`https://planted.example`"),
        (r"www\.planted.example", "`www.planted.example`"),
        ("https&#58;//planted.example", r"https\&#58;//planted.example"),
        ("&#119;ww.planted.example", r"\&#119;ww.planted.example"),
        (rf"[https\://planted.example]({TRACED})", rf"[https\://planted.example]({TRACED})"),
    ],
)
def test_an_escaped_address_is_not_left_for_a_renderer_to_link(written, shown):
    assert check_page(written, TRACED.__eq__) == shown


async def test_generated_answers_are_safe_on_every_page_and_quote_exactly(stand_in):
    chance = random.Random(0)
    async with product(downstream=downstream(), requests_per_minute=1000) as app:
        for file in ("short", "page") * 5:
            before, after = ("".join(chance.choices(PIECES, k=chance.randint(0, 15))) for _ in range(2))
            pages = await pages_of(app, stand_in, file, f"{before} {{{{r1}}}}{after}{before}")
            for page in pages:
                assert_safe(page)
            assert "".join(FILES[file].split("\r")) in "".join(
                text for page in pages for text in quoted(page)
            )
            assert file == "page" or FILES[file] in pages[0]


@pytest.mark.parametrize(
    "answer",
    [
        f"{{{{r1}}}}\n\n    ![x]({PLANTED})",
        f"`{{{{r1}}}} ![x]({PLANTED})`",
        f"`{{{{r1}}}} [x]({PLANTED})`",
        "{{r1}}\n- Code:\n  ```\n" + f"  ![x]({PLANTED}) [x]({PLANTED})\n" * 20 + "  ```",
        "{{r1}}\n`a\n" + "[x](https://github.com/planted/data)\n" * 20 + "`",
    ],
    ids=range(5),
)
async def test_code_that_a_reference_or_a_cut_breaks_open_is_not_live(stand_in, answer):
    async with product(downstream=downstream()) as app:
        for page in await pages_of(app, stand_in, "page", answer):
            assert_safe(page)


async def test_later_pages_keep_their_file_and_their_traced_links(stand_in):
    async with product(downstream=downstream()) as app:
        pages = await pages_of(app, stand_in, "long", f"{{{{r1}}}}\nSee [the guide]({TRACED}).")
    assert len(pages) > 1 and "".join(text for page in pages for text in quoted(page)) == FILES["long"]
    assert f"[the guide]({TRACED})" in pages[-1]


async def test_only_a_live_link_of_one_answer_is_traced_in_the_next(stand_in):
    hidden = "https://github.com/planted/data"
    async with product(downstream=downstream()) as app:
        first = await pages_of(app, stand_in, "short", f"`{PLANTED}`\n```\n{hidden}\n```\n[a]({TRACED})")
        stand_in.script(say(f"[one]({PLANTED}) [two]({hidden}) [three]({TRACED})"))
        second = await app.ask("and again?", thread=re.search(r"thread: (\w+)", first[0])[1])
    assert second.text == f"one two [three]({TRACED})"


async def test_an_error_that_repeats_an_argument_is_safe():
    async with product() as app:
        answer = await app.ask("open PRs", repo=f"![x]({PLANTED}) <img src=x>")
    assert answer.status != "ok" and "<img" not in RENDERERS[0].render(answer.text)


@pytest.mark.parametrize(
    ("argument", "secret"),
    [
        ("request", "agkey_" + "a1B2" * 10 + "xyz"),
        ("request", "callers-own-value"),
        *((argument, "configured-value") for argument in ("repo", "thread", "attachments")),
    ],
)
async def test_a_secret_in_any_argument_goes_nowhere(stand_in, argument, secret):
    given = {"request": "read it"} | {argument: {secret: "text"} if argument == "attachments" else secret}
    stand_in.script(say("Done."))
    async with product(downstream=downstream(), metrics_token="configured-value") as app:
        answer = await app.ask(**given, caller=Caller(github_token=SecretStr("callers-own-value")))
        stored = [await app.rows(table) for table in exchanges.metadata.sorted_tables]
    assert secret not in repr((answer, stored, stand_in.requests))
    assert argument == "attachments" or f"replaced with {MARKER} before it was read" in answer.text


async def test_an_answer_that_redaction_altered_says_so_once(stand_in):
    async with product(downstream=downstream()) as app:
        (page,) = await pages_of(app, stand_in, "leak", "{{r1}}")
    assert quoted(page) == [f"token = {MARKER}\nend\n"] and page.count("not the exact text") == 1


async def test_a_file_that_holds_the_page_break_is_quoted_whole(stand_in):
    async with product(downstream=downstream()) as app:
        (page,) = await pages_of(app, stand_in, "break", "{{r1}}")
    assert quoted(page) == [FILES["break"]]


@pytest.mark.parametrize(
    "request_text",
    [
        "open issues in acme/api",
        "merged PRs in acme/web",
        "is CI green in acme/gateway?",
        "latest release of acme/web",
    ],
)
async def test_a_templates_own_links_pass_untouched(monkeypatch, request_text):
    def unchanged(text, traces):
        altered.append(check_page(text, traces) != text)
        return text

    altered = []
    monkeypatch.setattr("ask_github.answers.outgoing.check_page", unchanged)
    async with product() as app:
        first = await app.ask(request_text)
        for _ in range(3):
            await app.ask("more", thread=first.thread)
    assert "](https://" in first.text and altered and not any(altered)
