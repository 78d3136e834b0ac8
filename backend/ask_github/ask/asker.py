"""The use case behind every interface: admit a question, answer it, and record how it ended."""

import logging
import re
import time
import unicodedata
from dataclasses import replace
from functools import partial

import anyio
from sqlalchemy import Connection

from ask_github.agent.opening import describe
from ask_github.answers.draft import Draft
from ask_github.answers.notes import finish
from ask_github.ask.answering import Answering
from ask_github.ask.services import Services
from ask_github.core.caller import Caller
from ask_github.core.errors import AskError, Layer, Status
from ask_github.core.question import Answer, Channel, Question
from ask_github.core.secrets import redact
from ask_github.github.policy import require_tools
from ask_github.library.prompts import Prompts
from ask_github.request.job import Job
from ask_github.results.handles import Handles
from ask_github.store.ledger import RequestRecord
from ask_github.store.threads import Exchange, open_thread
from ask_github.writes.unattended import note_reads

logger = logging.getLogger(__name__)

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MAX_ARGUMENT_CHARS = 300
# The agent watches the deadline itself; this much later, whatever still runs is cut off.
_GRACE_SECONDS = 1


class Asker:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._in_flight = 0
        self._drained: anyio.Event | None = None

    async def ask(self, question: Question, caller: Caller, channel: Channel) -> Answer:
        """Never raises, but for cancellation: every failure is an Answer with a status."""
        services = self._services
        if self._drained or self._in_flight >= services.settings.max_concurrent_requests:
            return Answer("The server is busy. Try again in a few seconds.", Status.BUSY, layer=Layer.SERVER)
        self._in_flight += 1
        try:
            return await Request(services, question, caller, channel).run()
        finally:
            self._in_flight -= 1
            if self._drained and not self._in_flight:
                self._drained.set()

    @property
    def is_draining(self) -> bool:
        return self._drained is not None

    async def drain(self) -> None:
        """Refuses new requests and returns when those in flight have ended."""
        self._drained = anyio.Event()
        if self._in_flight:
            await self._drained.wait()


class Request:
    """One question's passage. Evals override `_admit`, `_prompts` and `_draft`."""

    def __init__(self, services: Services, question: Question, caller: Caller, channel: Channel) -> None:
        self._services = services
        self._channel = channel
        self._started = time.perf_counter()
        limit = services.settings.max_request_chars
        self._length = len(question.request)
        self._question = replace(question, request=_clean(question.request[:limit]))
        self._record = RequestRecord(caller, self._question.request, services.clock(), channel.interface)
        self._job: Job | None = None
        self._rest = ""

    async def run(self) -> Answer:
        record, ledger = self._record, self._services.ledger
        try:
            await ledger.begin(record)
        except AskError as error:
            self._fail(error)
            self._services.spend.observe(record)
            return self._answer()
        try:
            await self._work()
        except AskError as error:
            self._fail(error)
        except Exception:
            logger.exception("Request %s failed.", record.id)
            self._fail(AskError(f"ask-github failed. Its log has the cause under {record.id}.", Layer.SERVER))
        finally:
            if record.status is Status.RUNNING:
                record.status = Status.CANCELLED
            await self._save()
        return self._answer()

    async def _work(self) -> None:
        services, record = self._services, self._record
        self._check_size()
        await self._admit()
        seconds = services.settings.deadline_seconds
        deadline = anyio.current_time() + seconds
        with anyio.CancelScope(deadline=deadline + _GRACE_SECONDS):
            self._job = job = await self._open_job(deadline)
            draft = await self._draft(job)
            # Calls that wait for confirmation are never paged: all that would run must be seen.
            record.answer, self._rest = (draft.text, "") if job.offer else finish(job, draft)
            record.status, record.layer = draft.status, draft.layer
            return
        waiting = not self._job or any(call.error == "cancelled" for call in record.tool_calls)
        cause = ", while waiting for GitHub" if waiting else ""
        layer = Layer.GITHUB if waiting else Layer.SERVER
        raise AskError(f"Stopped at the deadline of {seconds:g} s{cause}.", layer, Status.DEADLINE)

    async def _admit(self) -> None:
        await self._services.spend.guard.admit(self._record.caller)

    async def _prompts(self) -> Prompts:
        return await self._services.library.current()

    async def _draft(self, job: Job) -> Draft:
        return await Answering(self._services, job).draft()

    def _check_size(self) -> None:
        limit, question = self._services.settings.max_request_chars, self._question
        problem = None
        if self._length > limit:
            problem = f"The request has {self._length:,} characters; the limit is {limit:,}."
        elif not question.request:
            problem = "The request is empty. Ask a question about GitHub."
        for name, value in (("repo", question.repo), ("thread", question.thread)):
            if value and (len(value) > _MAX_ARGUMENT_CHARS or _UNSTORABLE.search(value)):
                problem = f"`{name}` must be plain text of at most {_MAX_ARGUMENT_CHARS} characters."
        if problem:
            raise AskError(problem, Layer.REQUEST, Status.INVALID)

    async def _open_job(self, deadline: float) -> Job:
        services, record, caller = self._services, self._record, self._record.caller
        since = record.started_at - services.settings.thread_lifetime
        thread = await open_thread(
            services.database, caller.scope, (self._question.thread or "").strip(), since
        )
        prompts = await self._prompts()
        record.prompts_version = prompts.version
        session = await services.github.session(caller, record, prompts)
        require_tools(session.catalogue, caller)
        issued = thread.handles_issued
        handles = Handles(services.database, services.settings, caller, thread.id, issued, services.clock)
        return Job(
            self._question,
            self._channel,
            record,
            services.settings,
            prompts,
            session,
            thread,
            handles,
            deadline,
        )

    def _fail(self, error: AskError) -> None:
        record = self._record
        record.status, record.layer, record.answer = error.status, error.layer, error.message
        if self._job and error.layer is Layer.GITHUB and (assumption := _assumption(self._job)):
            record.answer = f"{error.message}\n\n{assumption}"
        if self._job and self._job.thread.last:
            self._rest = self._job.thread.last.rest or ""  # a failure does not cost the unread pages

    async def _save(self) -> None:
        record, job = self._record, self._job
        record.duration_ms = round((time.perf_counter() - self._started) * 1000)
        if job:
            record.repository = _repository_read(job)
            record.thread = job.thread.id if record.status is not Status.CANCELLED else None
        try:
            await self._services.database.write(partial(self._write, job))
        except AskError as error:
            # The answer is paid for and its spend is recorded, so it is still worth sending.
            logger.error("The end of request %s was not recorded. %s", record.id, error.message)
            record.thread = None
            self._services.ledger.finish_later(record)
        self._services.spend.observe(record)

    def _write(self, job: Job | None, connection: Connection) -> None:
        record = self._record
        self._services.ledger.finish(connection, record)
        if job is None or record.thread is None:
            return
        note_reads(job, connection)
        results = {handle: describe(result) for handle, result in job.handles.added.items()}
        last = job.thread.last
        exchange = Exchange(
            record.started_at,
            record.text,
            record.answer or "",
            record.repository or (last.repository if last else None),
            results,
            job.handles.issued,
            self._rest or None,
        )
        if job.thread.append(connection, exchange):
            job.handles.save(connection)

    def _answer(self) -> Answer:
        record = self._record
        return Answer(
            record.answer or "",
            record.status,
            record.id,
            record.thread,
            record.layer,
            record.model_calls,
            record.cost_usd,
            self._job.offer if self._job else None,
        )


def _assumption(job: Job) -> str | None:
    """An answer need not repeat the thread's repository, but an error does, since that may be its cause."""
    repository = job.repository
    if repository is None:
        return None
    if repository.assumed or repository.name.lower() in job.question.request.lower():
        return repository.assumed
    return f"Assumed {repository.full_name} from this thread."


def _repository_read(job: Job) -> str | None:
    """The model may have gone to another repository than the one assumed, and the thread follows it."""
    called = (call.arguments for call in job.record.tool_calls if not call.error)
    read = {f"{given['owner']}/{given['repo']}" for given in called if {"owner", "repo"} <= given.keys()}
    return read.pop() if len(read) == 1 else job.repository.full_name if job.repository else None


def _clean(request: str) -> str:
    """A token pasted by mistake reaches neither the model nor the ledger."""
    return redact(unicodedata.normalize("NFC", _UNSTORABLE.sub("", request))).strip()
