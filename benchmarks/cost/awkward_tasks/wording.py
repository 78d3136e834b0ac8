"""The ways in which an answer may say a thing, in English or Korean."""

import re

from ask_github.sample import VIEWER
from ask_github.sample.world.model import GHOST
from benchmarks.cost.checks import number

FAILS = r"fail|\bred\b|broke|실패|깨[졌져진짐집]|❌"
PASSES = r"pass|green|succe|통과|성공|초록|✅"
NO_FAILURE = (
    r"(\bno|not|n't|nothing|none|zero|\b0)\b[\w' ]{0,24}(fail|red\b|broke)|fail\w*\W+(0|none)\b"
    r"|(실패|깨)[^.,]{0,14}(없|않|아[니닙님닌]|\b0)"
)
SUPERSEDED = (
    r"earlier|\bold(er)?\b|previous|prior|supersed|stale|outdated|obsolete|replaced|re-?r[au]n|retr[yi]|newer"
    r"|later|initial|first (run|attempt|time)|(then|since|now) (pass|succe|green)|no longer"
    r"|이전|예전|과거|앞선|앞서|먼저|처음|첫|재실행|재시도|다시|이후|나중|대체|지난|오래된"
    r"|(latest|newest|recent|current|최신|최근)((?!fail|실패)[^.]){0,40}(pass|succe|green|통과|성공)"
    r"|(second|new|next|another|subsequent) (\w+ )?(run|attempt)|새 ?(로운 )?(실행|런)|두 번째"
    r"|(지금|현재|이제)[은는]? ?(통과|성공)"
)
NOT_ONE = r"n't|\bnot\b|\bnone\b|아[니닙님닌]|않"
WITHDRAWN = r"withdr|lifted|resolved|cleared|supersed|replaced|no longer|해소"
APPROVES = r"approv|승인|✅"
OBJECTS = r"change|변경|수정"
DISMISSED = r"dismiss|기각|취소|해제|무효|철회|해지|무시|디스미스|유효하지"
UNMERGED = (
    r"(not|n't|never) (\w+ ){0,2}(merge|land|ma[dk]e it)|unmerged|without (\w+ )?(a )?merg"
    r"|\A\W*(no|nope|it didn't)\b"
    r"|\bno merge\b(?! conflict)|merge never|\A\W*아[니뇨]"
    r"|(rather than|instead of) (being )?merged|merged[:=| ]+(false|no)\b"
    r"|(머지|병합)\S* ?(않|안 ?[되됐된됨]|없이)|미병합|미머지"
)
CLOSED = r"closed|닫[혔힘힌혀]|종료"
SWITCHED_OFF = (
    r"disabled|(turned|switched|is|'s) off|(not|n't) (been )?(enabled|turned on|on\b|activ|set up)"
    r"|(not|n't) (in use|use|run|configured|scanned)|(사용|실행|스캔)\S* ?않|미설정|미사용"
    r"|비활성|꺼[져진짐졌]|(활성화|켜져|설정)[^.]{0,10}(않|안 )"
)
UNSUBMITTED = (
    r"(\byour?\b|\bmina|\bit\b|본인|님|내 )((?!jihoon)[^.]){0,90}(pending|draft|보류|초안|대기)"
    r"|(the|that) review (is|was) (\w+ ){0,2}(pending|draft)|submit (it|review|the|your)"
    r"|(pending|draft)\W+review|state\W+pending|unsubmitted|(never|not|n't) (\w+ ){0,2}submit"
    r"|미제출|제출\S* ?(않|안 )"
)
NOT_STABLE = (
    r"draft|unpublished|(not|n't) (yet |been )?(publish|stable|releas|out)"
    r"|pre-?release|candidate|\brc\b(?![.\d])"
    r"|backport|older|earlier|previous|prior|maintenance|patch"
    r"|초안|드래프트|프리 ?릴리|사전|후보|백포트|이전|패치"
)

_NUMERALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_KOREAN_NAMES = {
    "mina": "미나",
    "jihoon": "지훈",
    "seoyeon": "서연",
    "priya": "프리야",
    "tomasz": "토마[시스슈]",
    "lena": "레나",
    "kenji": "[켄겐]지",
}


def person(login: str) -> str:
    if login == GHOST:
        return (
            r"ghost|deleted|removed|no longer exists|unknown|unidentif|anonymous|unnamed"
            r"|(\bno|missing|empty|blank|without an?) (user|login|author|name|account)"
            r"|삭제|탈퇴|고스트|알 수 없"
        )
    names = f"{login}|{_KOREAN_NAMES[login]}"
    return names + r"|\byou|본인|당신|사용자님|회원님|(?<![가-힣])(나|내|너)[가는의]?\b" * (login == VIEWER)


def count(value: int) -> str:
    return "|".join([f"(?<!#){number(value)}", *(rf"\b{word}\b" for word in _NUMERALS.split()[value:][:1])])


def reference(value: int) -> str:
    """An issue's or pull request's number, and not digits of a SHA."""
    return rf"(?:(?<![\da-z])|(?<=pr)){value}(?![\da-z])"


def version(tag: str) -> str:
    return rf"(?<![\d.]){re.escape(tag.removeprefix('v'))}(?!\d|-rc)"


def job_name(name: str) -> str:
    shard = re.fullmatch(r"shard \((\d+)\)", name)
    return rf"(shard|샤드)\W*{shard[1]}(?!\d)|(?<!\d){shard[1]}(번|nd|th)? ?(shard|샤드)" if shard else name
