"""The encoder as the router sees it: a child process that starts on demand and ends when idle."""

import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO

from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats
from ask_github_embeddings.messages import Build, Call, Stage, Status

RETRY_SECONDS = 600

Reply = Future[Floats | None]


class EncoderProcess:
    """No method blocks. A reply is None when the process ended without giving one."""

    def __init__(
        self, names: Sequence[str], folder: Path, idle_seconds: float, environment: Mapping[str, str]
    ) -> None:
        self.status = Status(Stage.IDLE if names else Stage.OFF)
        # -P: the working directory is not searched for modules.
        self._command = [
            sys.executable,
            "-P",
            "-m",
            "ask_github_embeddings.worker",
            str(idle_seconds),
            *names,
        ]
        self._folder = folder
        # numpy's idle threads would spin against torch's.
        self._environment = {**environment, "OPENBLAS_NUM_THREADS": "1"}
        self._lock = Lock()
        self._outbox: SimpleQueue[Call | None] | None = None
        self._waiting: deque[Reply] = deque()
        self._building: dict[str, Reply] = {}
        self._child: subprocess.Popen[bytes] | None = None
        self._failed_at = 0.0

    def ready_for(self, corpus: Corpus) -> bool:
        """If it is not, it sets about getting ready, for a later request."""
        status = self.status
        if corpus.digest in status.indexed:
            return True
        if status.stage is not Stage.UNAVAILABLE or time.monotonic() > self._failed_at + RETRY_SECONDS:
            building = self._building.get(corpus.digest)
            if not building or building.done():
                self._building = {
                    digest: reply for digest, reply in self._building.items() if not reply.done()
                }
                self._building[corpus.digest] = self.call(Build(corpus))
        return False

    def call(self, call: Call) -> Reply:
        reply: Reply = Future()
        reply.set_running_or_notify_cancel()  # the child answers in order, so none can be withdrawn
        with self._lock:
            if self.status.stage is Stage.OFF:
                reply.set_result(None)
                return reply
            if self._outbox is None:
                self._outbox = SimpleQueue()
                self.status = Status(Stage.LOADING, problem=self.status.problem)
                Thread(target=self._run, args=(self._outbox,), name="router-encoder", daemon=True).start()
            self._waiting.append(reply)
            self._outbox.put(call)
        return reply

    def close(self) -> None:
        with self._lock:
            self.status = Status(Stage.OFF)
            if self._child:
                self._child.kill()

    def _run(self, outbox: SimpleQueue[Call | None]) -> None:
        try:
            problem = self._converse(outbox)
        except OSError as error:
            problem = str(error)
        with self._lock:
            if self.status.stage is not Stage.OFF:
                self.status = Status(Stage.UNAVAILABLE if problem else Stage.IDLE, problem=problem)
            self._failed_at = time.monotonic()
            unanswered, self._waiting = self._waiting, deque()
            self._outbox = self._child = None
        outbox.put(None)
        for reply in unanswered:
            reply.set_result(None)

    def _converse(self, outbox: SimpleQueue[Call | None]) -> str | None:
        """Until the child ends; returns why, unless it was only idle."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        child = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder,
            env=self._environment,
        )
        assert child.stdin and child.stdout
        Thread(target=_write, args=(outbox, child.stdin), name="router-encoder-calls", daemon=True).start()
        with self._lock:
            self._child = child
            if self.status.stage is Stage.OFF:
                child.kill()
        problem = None
        with child.stdout, suppress(EOFError, pickle.UnpicklingError):
            while True:
                message = pickle.load(child.stdout)
                if not isinstance(message, Status):
                    self._waiting.popleft().set_result(message)
                elif not (problem := message.problem):
                    with self._lock:
                        self.status = self.status if self.status.stage is Stage.OFF else message
        code = child.wait()
        return problem or (f"its process ended with status {code}" if code else None)


def _write(outbox: SimpleQueue[Call | None], pipe: IO[bytes]) -> None:
    with suppress(OSError), pipe:
        while call := outbox.get():
            pickle.dump(call, pipe)
            pipe.flush()
