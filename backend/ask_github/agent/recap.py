"""What a follow-up is told of its thread. Its size does not depend on the thread's length."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ask_github.answers.markdown import without_targets
from ask_github.answers.pages import asks_for_more, asks_for_the_rest
from ask_github.request.context import Context
from ask_github.results.handles import handle_number
from ask_github.results.marker import escape_markers, mark_as_data
from ask_github.store.threads import Exchange

if TYPE_CHECKING:
    from ask_github.routing.router import ToolRouter


class _Room(NamedTuple):
    request: int
    answer: int
    handles: int


_EARLIER = 3
_BRIEFLY = _Room(request=280, answer=280, handles=2)
_LAST = _Room(request=2000, answer=3000, handles=12)
_UNFINISHED = _Room(request=20_000, answer=6000, handles=80)


async def recap(context: Context, router: "ToolRouter") -> str:
    if not context.thread.exchanges:
        return ""
    live = set(await context.evidence.handles.live())
    request, query = context.question.request, context.subject and context.subject.query
    if asks_for_more(request) and not (query and query.is_free and asks_for_the_rest(request)):
        unfinished = _unfinished(context.thread.exchanges)
        return "Go on with this request from where it stopped.\n" + _tell(unfinished, live, _UNFINISHED)
    *earlier, last = context.thread.exchanges
    texts = [f"{exchange.request} {_clip(exchange.answer, _BRIEFLY.answer)}" for exchange in earlier]
    chosen = await router.most_similar(request, texts, _EARLIER) if earlier else []
    told = [*(_tell(earlier[index], live, _BRIEFLY) for index in sorted(chosen)), _tell(last, live, _LAST)]
    return "\n".join(["Earlier in this thread, oldest first. Fetch again whatever may have changed.", *told])


def _unfinished(exchanges: Sequence[Exchange]) -> Exchange:
    """The last real request, with all that it and each "continue" since have fetched and said."""
    start = max((at for at, each in enumerate(exchanges) if not asks_for_more(each.request)), default=0)
    results = {name: holds for each in exchanges[start:] for name, holds in each.results.items()}
    answer = "\n".join(each.answer for each in exchanges[start:])
    return replace(exchanges[start], answer=answer, results=results)


def _tell(exchange: Exchange, live: Collection[str], room: _Room) -> str:
    names = sorted((name for name in exchange.results if name in live), key=handle_number)
    lines = (
        f"Request: {_clip(exchange.request, room.request)}",
        mark_as_data(_clip(exchange.answer, room.answer)),
        *(f"{name} = {exchange.results[name]}" for name in names[-room.handles :]),
    )
    return "\n".join(lines)


def _clip(text: str, chars: int) -> str:
    # The handles give the addresses back, and an address takes more tokens than its row.
    text = escape_markers(without_targets(text))
    if len(text) <= chars:
        return text
    # The end says what was left undone. Parts of two rows must not read as one.
    start, end = text[: chars * 3 // 4], text[-(chars // 4) :]
    if "\n" not in text:
        return f"{start} […] {end}"
    return "\n".join((start.rpartition("\n")[0] or start, "[…]", end.partition("\n")[2] or end))
