"""What a follow-up is told of its thread. Its size does not depend on the thread's length."""

import re
from collections.abc import Collection

from backend.agent.routing import ToolRouter
from backend.job import Job
from backend.results.text.invisible import remove_invisible
from backend.store.threads import Exchange

_EARLIER = 3
_REQUEST_CHARS = 600
_LAST_ANSWER_CHARS = 3000
_EARLIER_CHARS = 280
# The handles give the addresses back, and an address takes more tokens than its row.
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(https?://[^\s)]{1,500}\)")
_TAG = re.compile(r"<(?=\s{0,8}/?\s{0,8}(?:github-data|earlier))", re.IGNORECASE)


async def recap(job: Job, router: ToolRouter) -> str:
    if not job.thread.exchanges:
        return ""
    *earlier, last = job.thread.exchanges
    texts = [f"{exchange.request} {_clip(exchange.answer, _EARLIER_CHARS)}" for exchange in earlier]
    chosen = await router.most_similar(job.question.request, texts, _EARLIER) if earlier else []
    live = set(await job.handles.live())
    told = [_tell(earlier[index], _EARLIER_CHARS, live, handles=2) for index in sorted(chosen)]
    told.append(_tell(last, _LAST_ANSWER_CHARS, live, handles=12))
    return "\n".join(["Earlier in this thread, oldest first. Fetch again whatever may have changed.", *told])


def _tell(exchange: Exchange, chars: int, live: Collection[str], *, handles: int) -> str:
    kept = [f"{name} = {holds}" for name, holds in exchange.results.items() if name in live][-handles:]
    lines = (
        f"Request: {_clip(exchange.request, min(chars, _REQUEST_CHARS))}",
        f"<github-data>\n{_clip(exchange.answer, chars)}\n</github-data>",
        *kept,
    )
    return "\n".join(lines)


def _clip(text: str, chars: int) -> str:
    text = _TAG.sub("&lt;", remove_invisible(_LINK.sub(r"\1", text)))
    if len(text) <= chars:
        return text
    # The end says what was left undone.
    return f"{text[: chars * 3 // 4]} […] {text[-(chars // 4) :]}"
