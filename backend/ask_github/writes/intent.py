"""Requests that plainly ask for a change. In doubt it says no, since a yes can turn a question away."""

import re

_POLITE = r"(?:(?:hi|hey|ok|okay|now|please|pls|just|(?:can|could|would|will) you|go ahead and)[,!]? )*"
_ITEM = r"(?:(?:the )?(?:issue|pr|pull request|pull) ?#?\d+|(?:[\w.-]+(?:/[\w.-]+)?)?#\d+|https?://\S+/\d+)\b"
_NEW = r"(?:an? |another )(?:new |draft )?"
_ORDERS = (
    rf"(?:close|reopen|merge|squash|squash[- ]merge|approve|assign|unassign|label|retitle|lock) {_ITEM}",
    r"(?:close|reopen|merge|approve|assign|unassign) (?:it|them|this|that|these|those|all|every|my)\b",
    rf"(?:comment|reply|request changes) (?:on|to) {_ITEM}(?::| with | saying | that )",
    rf"(?:create|open|file|raise) {_NEW}(?:issue|bug|ticket|pr|pull request|branch|gist|label|repo)"
    r"(?:$|[,:.]| (?:in|on|for|from|to|about|called|named|titled|with|that|saying|against|off)\b)",
    rf"(?:add|post|leave) {_NEW}(?:comment|reply|label)(?::| (?:on|to|saying)\b)",
    r"(?:add|remove) (?:the )?\S+ label (?:to|from) " + _ITEM,
    r"delete (?:the )?(?:\S+ )?(?:branch|file|label|repo|repository) ",
    r"(?:re-?run|cancel) (?:the |all )?(?:failed |failing )?(?:run|jobs?|workflow|checks|ci)\b",
)
_ENGLISH = re.compile(rf"{_POLITE}(?:{'|'.join(_ORDERS)})", re.IGNORECASE)
_KOREAN = re.compile(
    r"(?:(?:머지|병합|승인|어프루브|할당|배정|재실행|클로즈) ?(?:좀 ?)?(?:해|시켜)|닫아"
    r"|(?:댓글|코멘트|라벨|레이블)[을를]? (?:좀 |하나 )?(?:달아|남겨|붙여|떼)"
    r"|(?:이슈|pr|브랜치)[을를]? (?:좀 |하나 |새로 )?(?:만들어|생성해|등록해|삭제해|지워))"
    r" ?(?:줘|줘요|줄래|주세요)[.!? ]*$",
    re.IGNORECASE,
)
_ASKS_POLITELY = re.compile(
    r"(?:can|could|would|will) you\b|.*(?:줄래|주실래|줄 수|주실 수|주시겠)", re.IGNORECASE
)
_QUESTION = re.compile(
    r"[?？¿]|^(?:wh(?:at|o|ich|en|ere|y)s?|how|is|are|was|were|did|does|has|have|should|explain|show|list|tell"
    r"|summari[sz]e|draft|suggest|check|find)\b|\b(?:don't|do not|dry run)\b|뭐|알려|보여|요약|설명해|초안",
    re.IGNORECASE,
)
_LEAST_CHANCE = 0.9


def plainly_asks_to_write(request: str, chance: float) -> bool:
    """`chance` is the router's, that the request is a write."""
    text = " ".join(request.split())
    opening = text[:300].removesuffix("?") if _ASKS_POLITELY.match(text[:300]) else text[:300]
    if _QUESTION.search(opening):
        return False
    return chance >= _LEAST_CHANCE or bool(_ENGLISH.match(opening) or _KOREAN.search(text[-100:]))
