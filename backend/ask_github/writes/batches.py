"""A batch's way from the model's reply to GitHub: offered, decided, run and resumed."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection

from ask_github.answers.draft import Draft
from ask_github.core.caller import WriteMode
from ask_github.core.clock import Clock
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.language import Sentence, say
from ask_github.core.question import Approval, Decision, Mode, Offer
from ask_github.github.errors import ToolError
from ask_github.request.context import Context
from ask_github.store import confirmations, sources
from ask_github.store.audit import Outcome
from ask_github.store.confirmations import Confirmation, State
from ask_github.store.database import Database
from ask_github.writes.audit_trail import AuditTrail
from ask_github.writes.display import preview, report, whose_account
from ask_github.writes.preparing import Preparation, StepError, Write
from ask_github.writes.sending import RESUME, Sending
from ask_github.writes.steps import Batch, WriteRefused
from ask_github.writes.unattended import read_so_far, reasons_to_ask

_MOST_SHOWN_BYTES = 1_000_000
# Clients cut a tool's result at about 25,000 tokens, and would hide the last calls.
_MOST_BYTES_WITH_TOKEN = 50_000
_RUN_MARGIN = timedelta(seconds=30)
_UNKNOWN = Sentence(
    "That confirmation is unknown, has expired or was replaced. Nothing was run. Ask again.",
    "알 수 없거나 만료됐거나 대체된 확인입니다. 아무것도 실행하지 않았습니다. 다시 요청해 주세요.",
)
_DECLINED = Sentence("Declined. Nothing was changed.", "거절했습니다. 아무것도 변경하지 않았습니다.")
_REST_DECLINED = Sentence("The rest was declined.", "나머지는 거절했습니다.")
_EXPIRED = Sentence("The confirmation had expired.", "확인 시간이 지났습니다.")
NO_WAY_TO_CONFIRM = Sentence(
    "Nothing was changed, because there is no way to confirm here. That takes a client with MCP elicitation,"
    " or `ask-github ask` in a terminal; or the operator can allow `confirm` tokens"
    " (`ask-github keys edit NAME --confirm-tokens`, or ASK_GITHUB_CONFIRM_TOKENS).",
    "여기서는 확인을 받을 방법이 없어 아무것도 변경하지 않았습니다. MCP elicitation을 지원하는"
    " 클라이언트나 터미널의 `ask-github ask`를 쓰거나, 운영자가 `confirm` 토큰을 허용해야 합니다"
    " (`ask-github keys edit NAME --confirm-tokens` 또는 ASK_GITHUB_CONFIRM_TOKENS).",
)
_HOW_TO_REDEEM = Sentence(
    "Nothing has run. Show these calls to the user. Only if they agree, call again within {:g} minutes"
    " with `confirm` set to the token in the footer.",
    "아직 실행하지 않았습니다. 이 호출을 사용자에게 보여 주고, 동의할 때만 {:g}분 안에"
    " 푸터의 토큰을 `confirm`에 넣어 다시 호출하세요.",
)


class Batches:
    def __init__(self, context: Context, database: Database, clock: Clock) -> None:
        self._context = context
        self._database = database
        self._clock = clock
        self._audit = AuditTrail(context, clock)
        self._scope = context.caller.scope
        self._wait = timedelta(minutes=context.settings.confirm_minutes)
        self._takes_tokens = context.caller.confirm_tokens or context.settings.confirm_tokens
        self._approval = context.channel.approval or (Approval.TOKEN if self._takes_tokens else None)

    @property
    def can_run(self) -> bool:
        """Whether any write could get its go-ahead here."""
        context = self._context
        return bool(
            self._approval
            or (context.caller.writes is WriteMode.ALLOW and context.settings.write_repositories)
        )

    async def submit(self, writes: Sequence[Write]) -> Draft:
        """Raises StepError, with nothing kept, if the model has something to mend."""
        context = self._context
        read = read_so_far(context)
        try:
            batch = await Preparation(context).batch(writes)
        except StepError as error:
            await self.refuse([writes[error.index]], error.cause.message)
            raise
        batch.account, reasons = await self._account(), []
        if context.caller.writes is WriteMode.ALLOW:
            read |= await self._database.read(partial(sources.read_by, thread=context.thread))
            reasons = reasons_to_ask(batch, context.settings.write_repositories, read)
            if not reasons:
                held = self._new(batch, Approval.ALLOW, secrets.token_hex(16))
                held = replace(held, repeat_key=self._repeat_key(), **self._running())
                if await self._add(held):
                    return await Sending(context, self._database, self._audit, held).to_end(just_read=True)
                reasons = [
                    Sentence(
                        "The same request has just changed GitHub, so this may be a duplicate.",
                        "같은 요청이 방금 GitHub를 변경했으므로 중복일 수 있습니다.",
                    )
                ]
        return await self._offer(batch, reasons, None)

    async def refuse(self, writes: Sequence[Write], why: str) -> None:
        def note(connection: Connection) -> None:
            for tool, arguments in writes:
                self._audit.add(connection, tool, arguments, Outcome.REFUSED, why)

        await self._database.write(note)

    async def decide(self, decision: Decision) -> Draft:
        context = self._context
        if decision.approval is Approval.TOKEN and not self._takes_tokens:
            raise _invalid("`confirm` tokens are off for this caller. Nothing was run.")
        if context.question.mode is Mode.PLAN:
            raise _invalid("A plan runs nothing, so it takes no `confirm`.")
        held, claimed = await self._database.write(partial(self._claim, decision))
        batch = Batch.model_validate_json(held.steps)
        if not claimed:
            return self._as_it_stands(
                held,
                Sentence(
                    "That confirmation is used or has expired, so nothing was sent now.",
                    "이미 사용했거나 만료된 확인이어서 아무것도 보내지 않았습니다.",
                ),
            )
        if held.state == State.RUNNING:
            return await Sending(context, self._database, self._audit, held).to_end()
        if held.state == State.STOPPED:
            return self._as_it_stands(held, _EXPIRED)
        sent = any(step.spent for step in batch.steps)
        text = (
            report(batch, self._context.language, _REST_DECLINED)
            if sent
            else say(_DECLINED, context.language)
        )
        return Draft(text, Status.DECLINED)

    async def resume(self) -> Draft | None:
        """The rest of the batch that the thread last dealt with, if there is one."""
        context, last = self._context, self._context.thread.last
        if last is None or context.caller.writes is WriteMode.OFF or context.question.mode is Mode.PLAN:
            return None
        held = await self._database.read(
            partial(
                confirmations.last_in_thread,
                scope=self._scope,
                thread=context.thread.id,
                since=last.created_at,
            )
        )
        if held is None:
            return None
        batch = Batch.model_validate_json(held.steps)
        if held.state == State.CLOSED or self._is_live(held) or not batch.pending:
            # Left to the model, "continue" could make the same writes again.
            await self._database.write(partial(confirmations.change, seen=held, **self._here()))
            return self._as_it_stands(
                held, Sentence("Nothing was sent again.", "아무것도 다시 보내지 않았습니다.")
            )
        batch.account = await self._account()
        return await self._offer(batch, [], held)

    async def _account(self) -> str | None:
        """Whose account will act, where it is not the caller's. An app's token does not say."""
        if self._context.caller.shares_token:
            with suppress(ToolError):
                return await self._context.session.account()
        return None

    async def _offer(
        self, batch: Batch, reasons: Sequence[Sentence | str], earlier: Confirmation | None
    ) -> Draft:
        context, approval = self._context, self._approval
        if context.caller.shares_token:
            reasons = [whose_account(batch.account, context.language), *reasons]
        text = preview(batch, reasons, context.language)
        limit = _MOST_SHOWN_BYTES if context.channel.approval else _MOST_BYTES_WITH_TOKEN
        if len(text.encode()) > limit:
            why = (
                f"Nothing was changed: these calls take over {limit:,} bytes to show. Ask for less at a time."
            )
            await self._note_unsent(batch, earlier, why)
            raise WriteRefused(why)
        if approval is None:
            await self._note_unsent(batch, earlier, "There was no way to confirm.")
            return Draft(
                f"{NO_WAY_TO_CONFIRM.said_in(context.language)}\n\n{text}", Status.NEEDS_CONFIRMATION
            )
        token = "c" + secrets.token_hex(12)
        new = self._new(batch, approval, token)
        if earlier is None:
            await self._add(new)
        elif not await self._database.write(partial(self._reopen, earlier, new)):
            raise _invalid("Another request is dealing with these steps.")
        if not context.channel.approval:  # the token goes to a model
            text += "\n\n" + say(_HOW_TO_REDEEM, context.language).format(context.settings.confirm_minutes)
        return Draft(text, Status.NEEDS_CONFIRMATION, offer=Offer(token, approval))

    def _reopen(self, earlier: Confirmation, new: Confirmation, connection: Connection) -> bool:
        present = confirmations.lock(connection, earlier)
        if present is None or present.steps != earlier.steps:
            return False
        values = vars(new) | {"id": earlier.id, "repeat_key": earlier.repeat_key}
        return confirmations.change(connection, earlier, **values)

    def _claim(self, decision: Decision, connection: Connection) -> tuple[Confirmation, bool]:
        """The batch, and whether this request is the one that decides it."""
        find = partial(confirmations.by_token, connection, self._scope, _digest(decision.token.strip()))
        held = find()
        if held is None or held.approval != decision.approval:
            raise _invalid(_UNKNOWN)
        if held.state == State.WAITING:
            if decided := self._settle(connection, held, decision.approved):
                return decided, True
            if (held := find()) is None:
                raise _invalid(_UNKNOWN)
        confirmations.change(connection, held, **self._here())
        return held, False

    def _settle(self, connection: Connection, held: Confirmation, approved: bool) -> Confirmation | None:
        runs = approved and held.expires_at > self._clock()
        values = self._here() | (
            self._running() if runs else {"state": State.STOPPED if approved else State.CLOSED}
        )
        if not confirmations.change(connection, held, **values):
            return None
        if not runs:
            outcome, why = (Outcome.REFUSED, _EXPIRED.en) if approved else (Outcome.DECLINED, "")
            self._audit.add_unsent(connection, Batch.model_validate_json(held.steps), held, outcome, why)
        return replace(held, **values)

    def _as_it_stands(self, held: Confirmation, note: Sentence) -> Draft:
        batch = Batch.model_validate_json(held.steps)
        if self._is_live(held):
            return Draft(
                report(
                    batch,
                    self._context.language,
                    note,
                    Sentence(
                        'Another request is still running it: send "continue" soon.',
                        '다른 요청이 아직 실행 중입니다. 잠시 후 "계속"을 보내세요.',
                    ),
                ),
                Status.BUSY,
            )
        left = RESUME if held.state != State.CLOSED and batch.pending else ""
        done = all(step.succeeded for step in batch.steps)
        return Draft(report(batch, self._context.language, note, left), Status.OK if done else Status.REFUSED)

    def _is_live(self, held: Confirmation) -> bool:
        return held.state == State.RUNNING and held.expires_at > self._clock()

    def _new(self, batch: Batch, approval: Approval, token: str) -> Confirmation:
        return Confirmation(
            id=secrets.token_hex(8),
            scope=self._scope,
            token_hash=_digest(token),
            approval=approval,
            state=State.WAITING,
            expires_at=self._clock() + self._wait,
            repeat_key=None,
            steps=batch.model_dump_json(),
            **self._here(),
        )

    def _here(self) -> dict[str, Any]:
        return {"thread": self._context.thread.id, "asked_at": self._context.now}

    def _running(self) -> dict[str, Any]:
        longest = timedelta(seconds=self._context.settings.deadline_seconds) + _RUN_MARGIN
        return {"state": State.RUNNING, "expires_at": self._clock() + longest}

    def _repeat_key(self) -> str:
        question = self._context.question
        asked = (question.request, question.repo, question.thread, sorted(question.attachments.items()))
        return _digest(repr((self._scope, asked)))

    async def _add(self, new: Confirmation) -> bool:
        since = self._clock() - self._wait
        return await self._database.write(partial(confirmations.add, confirmation=new, repeats_since=since))

    async def _note_unsent(self, batch: Batch, held: Confirmation | None, why: str) -> None:
        await self._database.write(lambda c: self._audit.add_unsent(c, batch, held, Outcome.REFUSED, why))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def _invalid(message: Sentence | str) -> AskError:
    return AskError(message, Layer.REQUEST, Status.INVALID)
