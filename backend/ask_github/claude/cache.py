"""What is known about each prefix in Claude's cache, shared between processes through the database."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from hashlib import sha256

import anyio
from sqlalchemy import Connection, case, select

from ask_github.claude.models import ClaudeModel
from ask_github.claude.prompt import Prompt
from ask_github.core.errors import AskError
from ask_github.core.model_choice import ModelRole
from ask_github.spend.prices import Tokens
from ask_github.spend.service import Spend
from ask_github.spend.warm_policy import LIFETIMES
from ask_github.store import leases
from ask_github.store.database import upsert
from ask_github.store.spend import prefixes

logger = logging.getLogger(__name__)

TOO_SHORT = "the prefix is too short for this model to cache"

_SMALL_VARIANT = "as the small model"
_WRITER_SECONDS = 8  # how long others wait for the call that writes a cold prefix
_POLL_SECONDS = 0.05
_SHARE_EVERY = timedelta(seconds=5)
_FORGET_AFTER = timedelta(days=7)


@dataclass
class CachedPrefix:
    digest: str | None
    """None if it has no breakpoint, so that there is nothing to find, miss or warm."""
    tokens: int | None = None
    """An upper bound from reported usage, which tightens as calls are seen."""
    cacheable: bool = True
    touched_at: datetime | None = None
    shared_at: datetime | None = None
    change: str = "first use"
    """How it differs from the prefix used before it."""
    turn: anyio.Lock = field(default_factory=anyio.Lock)


class PrefixCache:
    def __init__(self, spend: Spend, model: ClaudeModel) -> None:
        self.model = model
        self._settings = settings = spend.settings
        self._database = spend.database
        self._alerts = spend.alerts
        self._clock = spend.clock
        self._known: dict[str, CachedPrefix] = {}
        self.lifetime = LIFETIMES[settings.cache_ttl]
        thinking = f"{model.effort} effort" if model.effort else _SMALL_VARIANT
        self.variant = f"{model.name} on {settings.provider}, {thinking}, {settings.cache_ttl}"

    def prefix_of(self, prompt: Prompt) -> CachedPrefix:
        if not prompt.asks_for_caching:
            return CachedPrefix(None, cacheable=False)
        digest = sha256(self.variant.encode() + prompt.prefix).hexdigest()[:32]
        return self._known.setdefault(digest, CachedPrefix(digest))

    @asynccontextmanager
    async def single_writer(
        self, prefix: CachedPrefix, prompt: Prompt, deadline: float
    ) -> AsyncIterator[None]:
        """Calls sent together to a cold cache would each pay to write it, so one goes first."""
        holds_turn = holds_lease = False
        try:
            if self._is_cold(prefix):
                with anyio.move_on_after(min(_WRITER_SECONDS, (deadline - anyio.current_time()) / 4)):
                    await prefix.turn.acquire()
                    holds_turn = True
                    while self._is_cold(prefix) and not holds_lease:
                        holds_lease = await self._database.write(partial(self._claim, prefix, prompt))
                        if self._is_cold(prefix) and not holds_lease:
                            await anyio.sleep(_POLL_SECONDS)
                if holds_turn and not holds_lease:
                    prefix.turn.release()
                    holds_turn = False
            yield
        finally:
            if holds_turn:
                prefix.turn.release()
            if holds_lease:
                with suppress(AskError):  # the lease runs out by itself
                    await self._database.write(partial(leases.release, name=f"write {prefix.digest}"))

    def miss(self, prefix: CachedPrefix, tokens: Tokens, started_at: datetime) -> str | None:
        """Why a call did not find its prefix cached, or None if it did."""
        if prefix.digest is None or (tokens.read and not tokens.write_1h):
            return None
        if not self._cached_tokens(tokens):
            message = f"Nothing is cached, so every call pays in full: {TOO_SHORT} ({self.model.name})."
            self._alerts.report("prefix_too_short", message, subject=self.model.name)
            return TOO_SHORT
        if prefix.touched_at is None:
            reason = prefix.change
        elif started_at - prefix.touched_at >= self.lifetime:
            return "it expired while idle"
        else:
            reason = "nothing changed here: the provider dropped it, or had not finished writing it"
        logger.log(
            logging.WARNING if prefix.touched_at else logging.INFO, "The prefix was not cached: %s.", reason
        )
        return reason

    async def touch(
        self,
        prefix: CachedPrefix,
        prompt: Prompt,
        tokens: Tokens,
        started_at: datetime,
        ping_cost: Decimal | None,
    ) -> None:
        """Note an answered call. Under steady traffic the database hears of it only every few seconds."""
        if prefix.digest is None:
            return
        seen = self._cached_tokens(tokens) or tokens.input
        prefix.tokens = min(prefix.tokens or seen, seen)
        if len(prompt.messages) == 1:  # later turns may read their own history, however short the prefix
            prefix.cacheable = self._cached_tokens(tokens) > 0
        prefix.touched_at = max(prefix.touched_at or started_at, started_at)
        if ping_cost is None and prefix.shared_at and started_at - prefix.shared_at < _SHARE_EVERY:
            return
        prefix.shared_at = started_at if ping_cost is None else None
        with suppress(AskError):  # at worst, another process pings early or writes the prefix again
            await self._database.write(partial(self._share, prefix, prompt, ping_cost))

    async def prune(self) -> None:
        before = self._clock() - _FORGET_AFTER
        self._known = {d: p for d, p in self._known.items() if p.touched_at is None or p.touched_at > before}
        await self._database.write(
            lambda c: c.execute(prefixes.delete().where(prefixes.c.touched_at < before))
        )

    def _cached_tokens(self, tokens: Tokens) -> int:
        """The prefix, and any messages that the usage cannot tell from it."""
        return tokens.read + (tokens.write_1h if self._settings.cache_ttl == "1h" else tokens.written)

    def _is_cold(self, prefix: CachedPrefix) -> bool:
        expired = prefix.touched_at is None or self._clock() - prefix.touched_at >= self.lifetime
        return prefix.cacheable and expired

    def _claim(self, prefix: CachedPrefix, prompt: Prompt, connection: Connection) -> bool:
        """Learn what other processes know, and become the writer if the prefix is still cold."""
        now, lease = self._clock(), f"write {prefix.digest}"
        # The lease comes first: a writer shares its result before it lets go.
        claimed = leases.claim(connection, lease, now, now + timedelta(seconds=_WRITER_SECONDS))
        columns = (prefixes.c.tokens, prefixes.c.cacheable, prefixes.c.touched_at)
        if row := connection.execute(select(*columns).where(prefixes.c.digest == prefix.digest)).first():
            prefix.tokens, prefix.cacheable, prefix.touched_at = row
        elif claimed:
            prefix.change = self._what_changed(connection, prompt)
        if claimed and not self._is_cold(prefix):
            leases.release(connection, lease)
            return False
        return claimed

    def _what_changed(self, connection: Connection, prompt: Prompt) -> str:
        of_small = prefixes.c.variant.contains(_SMALL_VARIANT)
        own = select(prefixes).where(of_small if self.model.role is ModelRole.SMALL else ~of_small)
        before = connection.execute(own.order_by(prefixes.c.touched_at.desc()).limit(1)).first()
        if before is None:
            return "first use"
        if before.variant != self.variant:
            return f"the model settings changed from {before.variant}"
        old, new = ({tool["name"]: tool for tool in tools} for tools in (before.tools, prompt.tools))
        changes = []
        if names := sorted(name for name in old | new if old.get(name) != new.get(name)):
            changes.append(f"tools changed ({', '.join(names)})")
        if before.system != prompt.system:
            changes.append("the system prompt changed")
        return " and ".join(changes) or "the order of the tools or of their keys changed"

    def _share(
        self, prefix: CachedPrefix, prompt: Prompt, ping_cost: Decimal | None, connection: Connection
    ) -> None:
        facts = {"tokens": prefix.tokens, "cacheable": prefix.cacheable}
        insert = upsert(connection, prefixes).values(
            digest=prefix.digest,
            variant=self.variant,
            tools=prompt.tools,
            system=prompt.system,
            touched_at=prefix.touched_at,
            pings_usd=ping_cost or Decimal(0),
            **facts,
        )
        ours, theirs = insert.excluded, prefixes.c
        updates = {
            "touched_at": case(
                (ours.touched_at > theirs.touched_at, ours.touched_at), else_=theirs.touched_at
            ),
            "pings_usd": ours.pings_usd if ping_cost is None else theirs.pings_usd + ours.pings_usd,
        }
        connection.execute(insert.on_conflict_do_update(index_elements=["digest"], set_=facts | updates))
