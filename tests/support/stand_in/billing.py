"""The prompt cache and the bill, by the documented rules. Needs no HTTP."""

import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from hashlib import sha256

import orjson

from .blocks import blocks_of, breakpoints
from .models import find_model
from .signatures import hidden_tokens

LIFETIMES = {"5m": timedelta(minutes=5), "1h": timedelta(hours=1)}
LOOKBACK = 20
FRAMING_TOKENS = 3  # around each block; an assumption, as the real framing is unpublished
TOKEN_KINDS = ("fresh", "read", "write_5m", "write_1h", "output")


def estimate_tokens(text):
    return -(-len(text.encode()) // 3)


@dataclass(frozen=True, slots=True)
class Charge:
    """One billed call."""

    model: str
    started: datetime
    fresh: int
    read: int
    write_5m: int
    write_1h: int
    output: int
    cost_usd: Decimal
    task: str | None = None

    @property
    def input(self):
        return self.fresh + self.read + self.write_5m + self.write_1h


class StandInBill(list):
    """Charges in the order that they were made."""

    @property
    def total_usd(self):
        return sum((charge.cost_usd for charge in self), Decimal(0))

    @property
    def tokens(self):
        return {kind: sum(getattr(charge, kind) for charge in self) for kind in TOKEN_KINDS}


@dataclass
class Lookup:
    """What a request found in the cache when it started."""

    body: dict
    started: datetime
    tokens: dict
    sections: dict  # section: (key of the prompt to its end, tokens to its end)
    keys: list
    writes: dict = field(default_factory=dict)  # key: lifetime


class Billing:
    def __init__(self, *, clock=lambda: datetime.now(UTC), count_tokens=estimate_tokens):
        self.clock = clock
        self.count_tokens = lru_cache(maxsize=4096)(count_tokens)
        self.bill = StandInBill()
        self._entries = {}  # key: (expiry, lifetime)
        self._lock = threading.Lock()

    def charge(self, body, output_tokens=0, *, task=None):
        """Bill a call that is answered at once."""
        return self.settle(self.look_up(body), output_tokens, task=task)

    def input_tokens(self, body):
        return self._prefixes(body, blocks_of(body))[1][-1]

    def forget(self):
        """Evict everything, as the real cache may."""
        self._entries.clear()

    def look_up(self, body, *, cold=False):
        now = self.clock()
        blocks = blocks_of(body)
        keys, sizes = self._prefixes(body, blocks)
        minimum = find_model(body["model"]).min_prefix
        marks = {index: ttl for index, ttl in breakpoints(body, blocks).items() if sizes[index] >= minimum}
        with self._lock:
            reachable = () if cold else {index for mark in marks for index in _look_back(blocks, mark)}
            hits = [index for index in reachable if self._is_live(keys[index], now)]
            for index in hits:
                self._keep(keys[index], self._entries[keys[index]][1], now)
        read = max((sizes[index] for index in hits), default=0)
        hour = max([read, *(sizes[index] for index, ttl in marks.items() if ttl == "1h")])
        cached = max([hour, *(sizes[index] for index in marks)])
        tokens = {
            "read": read,
            "write_1h": hour - read,
            "write_5m": cached - hour,
            "fresh": sizes[-1] - cached,
        }
        sections = {block.section: (key, size) for block, key, size in zip(blocks, keys, sizes, strict=True)}
        writes = {keys[index]: LIFETIMES[ttl] for index, ttl in marks.items() if index not in hits}
        return Lookup(body, now, tokens, sections, keys, writes)

    def settle(self, lookup, output_tokens, *, task=None):
        """The response begins: only now can others read what this request wrote."""
        name = lookup.body["model"]
        tokens = lookup.tokens | {"output": output_tokens}
        cost = find_model(name).cost(**tokens)
        if lookup.body.get("inference_geo") == "us":
            cost *= Decimal("1.1")
        charge = Charge(name, lookup.started, cost_usd=cost, task=task, **tokens)
        with self._lock:
            for key, lifetime in lookup.writes.items():
                self._keep(key, lifetime, lookup.started)
            self.bill.append(charge)
        return charge

    def _is_live(self, key, now):
        return key in self._entries and now < self._entries[key][0]

    def _keep(self, key, lifetime, since):
        entry = (since + lifetime, lifetime)
        self._entries[key] = max(entry, self._entries.get(key, entry))

    def _prefixes(self, body, blocks):
        """The cache key and the size of the prompt up to each block."""
        # Thinking and effort void everything on some models, only the messages on others: assume the worst.
        effort = (body.get("output_config") or {}).get("effort")
        digest = sha256(
            orjson.dumps([body["model"], body.get("thinking"), effort], option=orjson.OPT_SORT_KEYS)
        )
        choice = body.get("tool_choice") or {"type": "auto"}
        settings = {
            "tools": None,
            "system": body.get("speed"),
            "messages": [body.get("speed"), sorted(choice.items()), any(b.type == "image" for b in blocks)],
        }
        size = find_model(body["model"]).tool_overhead if body.get("tools") else 0
        keys, sizes = [], []
        for block in blocks:
            digest.update(orjson.dumps([block.section, settings[block.section], block.role, block.content]))
            size += FRAMING_TOKENS + self.content_tokens(block.content, body)
            keys.append(digest.digest())
            sizes.append(size)
        return keys, sizes

    def content_tokens(self, content, body):
        match content.get("type"):
            case "text":
                return self.count_tokens(content["text"])
            case "thinking":
                return hidden_tokens(content)
            case "tool_result":
                return sum(self.content_tokens(part, body) for part in content["content"])
            case "tool_use":
                content = {"name": content["name"], "input": content["input"]}
            case "tool_reference":
                content = next(tool for tool in body["tools"] if tool["name"] == content["tool_name"])
        return self.count_tokens(orjson.dumps(content).decode())


def _look_back(blocks, mark):
    """The blocks at which a breakpoint can find an entry. A run of calls, or of results, is one position."""
    positions = 0
    for index in range(mark, -1, -1):
        kind = blocks[index].type
        in_run = index < mark and kind in ("tool_use", "tool_result") and kind == blocks[index + 1].type
        positions += not in_run
        if positions > LOOKBACK:
            return
        yield index
