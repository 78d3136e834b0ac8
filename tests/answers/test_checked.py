"""What reaches the caller when a model's facts do not trace."""

from inline_snapshot import snapshot
from mcp.server import MCPServer
from mcp.types import ToolAnnotations

from ask_github.core.allowance import OverAllowance
from ask_github.core.errors import Status
from tests.support.product import product
from tests.support.stand_in import call

QUESTION = "What does the handbook say"
RIGHT, WRONG = "It says that #41 ships in v2.3.0.", "It says that #42 ships in v2.3.0."


def handbook():
    server = MCPServer("handbook")

    @server.tool(annotations=ToolAnnotations(read_only_hint=True), structured_output=False)
    def read() -> str:
        return "#41 ships in v2.3.0"

    return product(downstream=server)


def read(**options):
    return call("call_tool", name="read", arguments={}, **options)


async def test_what_is_not_mended_is_named_and_is_not_ok(stand_in):
    stand_in.script(read(), WRONG, WRONG, read(), "#42입니다.", "#42입니다.")
    async with handbook() as app:
        english, korean = await app.ask(QUESTION), await app.ask("핸드북에 뭐라고 적혀 있어")
    assert (english.status, korean.status) == (Status.UNVERIFIED, Status.UNVERIFIED)
    assert english.text == snapshot("""\
It says that #42 ships in v2.3.0.

These could not be confirmed from what was read, and may be wrong: #42.\
""")
    assert korean.text == snapshot("""\
#42입니다.

다음 내용은 읽은 자료에서 확인하지 못했으며 틀릴 수 있습니다: #42.\
""")


async def test_an_answer_sent_with_a_call_that_failed_is_no_source(stand_in):
    stand_in.script(read(), read(select="[", answer=WRONG), WRONG, WRONG)
    async with handbook() as app:
        assert (await app.ask(QUESTION)).status is Status.UNVERIFIED


async def test_a_mark_goes_with_its_fact_to_a_later_page(stand_in):
    filler = "It says much about shipping.\n" * 700
    stand_in.script(read(), *[filler + WRONG] * 2, read(), *[f"{WRONG}\n{filler}"] * 2)
    async with handbook() as app:
        marked, clean = [await app.ask("more", thread=(await app.ask(QUESTION)).thread) for _ in range(2)]
    assert WRONG in marked.text and "may be wrong: #42." in marked.text
    assert (marked.status, clean.status) == (Status.UNVERIFIED, Status.OK)


async def test_an_answer_sent_with_its_call_is_checked_against_the_result(stand_in):
    stand_in.script(read(answer=RIGHT + " {{r1}}"), read(answer=WRONG + " {{r1}}"), RIGHT)
    async with handbook() as app:
        right, mended = await app.ask(QUESTION), await app.ask(QUESTION)
    assert (right.status, right.model_calls) == (Status.OK, 1)
    assert (mended.status, mended.model_calls, mended.text) == (Status.OK, 2, RIGHT)


async def test_an_earlier_answer_is_a_source_but_for_what_was_marked_in_it(stand_in):
    both = f"{RIGHT}\nSo does #42."
    stand_in.script(read(), both, both, RIGHT, WRONG, WRONG)
    async with handbook() as app:
        thread = (await app.ask(QUESTION)).thread
        answers = [await app.ask("Put that in other words", thread=thread) for _ in range(2)]
    assert [answer.status for answer in answers] == [Status.OK, Status.UNVERIFIED]


async def test_an_answer_that_could_not_be_checked_is_not_ok(stand_in, monkeypatch):
    def over(*_):
        raise OverAllowance("That ran for too long.")

    monkeypatch.setattr("ask_github.answers.checking.untraced.untraced", over)
    stand_in.script(read(), RIGHT)
    async with handbook() as app:
        answer = await app.ask(QUESTION)
    assert answer.status is Status.CALL_LIMIT and "before the answer was checked" in answer.text
