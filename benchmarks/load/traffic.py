"""Many users at once, each sending a mix of requests to whichever replica is up."""

import http.client
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import count

from benchmarks.load import script
from benchmarks.load.clients import HttpClient, Refused, facts

DEAR_FROM = 0.8
"""From this share of the run on, each model call costs all that it may, so that the budget runs out."""
_PAUSE_SECONDS = 2


@dataclass(frozen=True)
class TrafficReply:
    kind: str
    status: str
    layer: str | None = None
    request_id: str | None = None
    progress: float = 0


class Traffic:
    def __init__(self, urls, key, requests, seconds):
        self.urls = urls
        self.replies = []
        self.reported_done = set()
        self._key = key
        self._requests = requests
        self._stop_at = time.monotonic() + seconds
        self._answered = 0
        self._marks = count()
        self._lock = threading.Lock()

    @property
    def progress(self):
        """Only what the tool answered counts, so an outage cannot use the run up."""
        return self._answered / self._requests

    @property
    def running(self):
        return self.progress < 1 and time.monotonic() < self._stop_at

    def stop(self):
        self._stop_at = 0

    def user(self, number):
        chance = random.Random(number)
        while self.running:
            job = chance.choices((self._template, self._thread, self._write), (6, 2, 1))[0]
            job(f"user-{number}", chance.randrange(2))

    def _template(self, user, replica):
        self._send("template", user, replica, script.TEMPLATE)

    def _thread(self, user, replica):
        first = self._send("agent", user, replica, script.AGENT + self._expense)
        if first and facts(first)["status"] == "ok" and "thread" in facts(first):
            request = script.FOLLOW_UP + self._expense
            self._send("follow-up", user, replica + 1, request, thread=facts(first)["thread"])

    def _write(self, user, replica):
        """Confirms on both replicas at once. If neither says done, confirms again and asks to continue."""
        mark = f"note-{next(self._marks)}"
        request = script.write(mark)
        offer = self._send("write", user, replica, request + self._expense)
        if not offer or "requestState" not in offer:
            return

        def confirm(replica, offer=offer):
            result = self._send("confirmation", user, replica, request, accepting=offer)
            if result and facts(result)["status"] == "ok":
                self.reported_done.add(mark)

        with ThreadPoolExecutor(2) as both:
            list(both.map(confirm, (0, 1)))
        if mark not in self.reported_done:
            confirm(replica)
            rest = self._send("continue", user, replica + 1, "continue", thread=facts(offer)["thread"])
            if rest and "requestState" in rest:
                confirm(replica, rest)

    @property
    def _expense(self):
        return script.DEAR if self.progress >= DEAR_FROM else ""

    def _send(self, kind, user, replica, request, **options):
        """None if no answer came. As a balancer does, it passes over a replica that takes no connection."""
        result, status = None, "no replica"
        for url in (self.urls[replica % 2], self.urls[(replica + 1) % 2]):
            try:
                with closing(HttpClient(url, self._key, user)) as client:
                    result = client.ask(request, **options)
            except ConnectionRefusedError:
                continue
            except Refused as refusal:
                status = str(refusal)
            except (ConnectionError, http.client.IncompleteRead):
                status = "cut off"
            break
        told = facts(result) if result else {"status": status}
        with self._lock:
            self._answered += bool(result)
            reply = TrafficReply(
                kind, told["status"], told.get("layer"), told.get("request_id"), self.progress
            )
            self.replies.append(reply)
        if not result or reply.status == "error":
            time.sleep(_PAUSE_SECONDS)
        return result
