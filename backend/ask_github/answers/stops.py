"""Why the work on a request ended early."""

from decimal import Decimal

from ask_github.core.language import Sentence

SAME_CALL = Sentence(
    "Stopped because the same call was made a third time.", "같은 호출이 세 번 반복되어 멈췄습니다."
)
NO_ROOM = Sentence(
    "Stopped because the model ran out of room for its reply.", "모델의 답변 길이 한도에 도달해 멈췄습니다."
)
UNCHECKED = Sentence(
    "Stopped at this request's share of the processor, before the answer was checked.",
    "요청의 처리 한도에 도달해, 답변을 검증하기 전에 멈췄습니다.",
)


def at_turn_limit(turns: int) -> Sentence:
    return Sentence(
        f"Stopped at the limit of {turns} model turns.", f"모델 호출 한도({turns}회)에 도달해 멈췄습니다."
    )


def at_call_limit(calls: int) -> Sentence:
    return Sentence(
        f"Stopped at the limit of {calls} calls in one turn.",
        f"한 번에 할 수 있는 호출 한도({calls}개)에 도달해 멈췄습니다.",
    )


def at_budget(usd: Decimal) -> Sentence:
    return Sentence(
        f"Stopped at the budget for one request (${usd}).", f"요청당 예산(${usd})에 도달해 멈췄습니다."
    )


def at_deadline(seconds: float, *, waiting_for_github: bool = False) -> Sentence:
    en, ko = (", while waiting for GitHub", "GitHub의 응답을 기다리다 ") if waiting_for_github else ("", "")
    return Sentence(
        f"Stopped at the deadline of {seconds:g} s{en}.", f"{ko}제한 시간({seconds:g}초)이 지나 멈췄습니다."
    )


def same_failure(failure: str) -> Sentence:
    return Sentence(
        f"Stopped because the same failure kept coming: {failure}",
        f"같은 오류가 반복되어 멈췄습니다: {failure}",
    )
