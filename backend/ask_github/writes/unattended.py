"""When `allow` mode may write without asking."""

import re
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection

from ask_github.core.caller import WriteMode
from ask_github.core.language import Sentence
from ask_github.core.repository_lists import is_listed
from ask_github.github.confinement import leaves_its_repository
from ask_github.github.notes import Role
from ask_github.request.context import Context
from ask_github.store import sources
from ask_github.store.sources import ANYWHERE
from ask_github.writes.policy import Effect, policy_of
from ask_github.writes.steps import Batch, WriteStep, repository_of

_QUOTED = re.compile(r'"[^"]*"')
_REPOSITORY = re.compile(r"(?:^| )repo:([\w.-]+/[\w.-]+)(?= |$)")
# Each of these can widen a search, or turn a repo: qualifier into plain text.
_WIDENS = re.compile(r"""(?i:\b(?:org|user|owner|enterprise):)|\b(?:OR|NOT)\b|["()\\]|(?:^|[\s:])/""")
_NO_REPOSITORY = Sentence(
    "A write outside a named repository needs confirmation.", "저장소 밖에 쓰려면 확인이 필요합니다."
)
_BY_EFFECT = {
    Effect.DELETION: Sentence("A deletion needs confirmation.", "삭제하려면 확인이 필요합니다."),
    Effect.MERGE: Sentence("A merge needs confirmation.", "머지하려면 확인이 필요합니다."),
    Effect.ELSEWHERE: _NO_REPOSITORY,
    Effect.UNCLASSIFIED: Sentence(
        "A tool that the policy does not classify needs confirmation.",
        "정책에 분류되지 않은 도구는 확인이 필요합니다.",
    ),
}


def reasons_to_ask(batch: Batch, listed: Collection[str], read: set[str]) -> list[Sentence]:
    return list(dict.fromkeys(filter(None, (_reason(step, listed, read) for step in batch.steps))))


def _reason(step: WriteStep, listed: Collection[str], read: set[str]) -> Sentence | None:
    if step.effect is not Effect.CHANGE:
        return _BY_EFFECT[step.effect]
    if step.repository is None:
        return _NO_REPOSITORY
    repository = step.repository.lower()
    if not is_listed(repository, listed):
        return Sentence(
            "A repository that is not in ASK_GITHUB_WRITE_REPOSITORIES needs confirmation.",
            "ASK_GITHUB_WRITE_REPOSITORIES에 없는 저장소는 확인이 필요합니다.",
        )
    if read - {repository}:
        return Sentence(
            "This thread has read outside the repository that it would write to.",
            "이 thread는 쓰려는 저장소 밖의 내용을 읽었습니다.",
        )
    return (
        Sentence(
            "Replacing a whole file or body needs confirmation.",
            "파일이나 본문 전체를 바꾸려면 확인이 필요합니다.",
        )
        if step.overwrites
        else None
    )


def read_so_far(context: Context) -> set[str]:
    """The repositories that this request has read."""
    kept = {result.tool for result in context.evidence.fetched.values()}
    searches, read = policy_of(context.prompts).searches, set()
    for call in context.session.calls:
        tool = context.session.catalogue.tools.get(call.tool)
        role = tool and tool.notes.role
        # The server's own look-ups, of "me" or of a bare repository name, are shown to nobody.
        own = role is Role.VIEWER or (role is Role.REPOSITORY_SEARCH and call.tool not in kept)
        if not (call.error or own or (tool and not tool.read_only)):
            read |= sources_of(call.arguments, confinable=call.tool in searches)
    return read


def sources_of(arguments: dict[str, Any], *, confinable: bool) -> set[str]:
    if leaves_its_repository(arguments):
        return {ANYWHERE}
    named = {name.lower() for name in (repository_of(arguments),) if name}
    if query := str(arguments.get("query") or arguments.get("q") or ""):
        bare = _QUOTED.sub("_", query)
        qualified = _REPOSITORY.findall(bare)
        if (
            not confinable
            or "\\" in query
            or _WIDENS.search(bare)
            or query.lower().count("repo:") != len(qualified)
        ):
            return {ANYWHERE}
        named.update(name.lower() for name in qualified)
    return named or {ANYWHERE}


def note_reads(context: Context, connection: Connection) -> None:
    """Part of the transaction that ends the request, before its exchange is added."""
    if context.caller.writes is WriteMode.ALLOW:
        sources.add(connection, context.thread, context.now, read_so_far(context))
