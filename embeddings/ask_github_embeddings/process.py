"""The encoder as the router sees it: a child process that starts on demand and ends when idle."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Condition, Thread
from weakref import WeakValueDictionary

from ask_github_embeddings import worker
from ask_github_embeddings.child import Child, ChildError
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.features import Floats
from ask_github_embeddings.worker import EncoderStatus, Stage

RETRY_SECONDS = 600

Task = Callable[[], Floats | None]
Reply = Future[Floats | None]


class EncoderProcess:
    """No method blocks. A reply is None when the encoder could not give one."""

    def __init__(self, names: Sequence[str], folder: Path, idle_seconds: float | None) -> None:
        self.status = EncoderStatus(Stage.IDLE if names else Stage.OFF)
        self._names = tuple(names)
        self._folder = folder
        self._idle_seconds = idle_seconds
        self._changed = Condition()
        self._tasks: deque[tuple[Task, Reply]] = deque()
        self._building: WeakValueDictionary[str, Reply] = WeakValueDictionary()
        self._child: Child | None = None
        self._failed_at = 0.0

    def ready_for(self, corpus: Corpus) -> bool:
        """If it is not, it sets about getting ready, for a later request."""
        status = self.status
        if corpus.digest in status.indexed:
            return True
        if status.stage is not Stage.UNAVAILABLE or time.monotonic() > self._failed_at + RETRY_SECONDS:
            building = self._building.get(corpus.digest)
            if not building or building.done():
                self._building[corpus.digest] = self.build(corpus)
        return False

    def build(self, corpus: Corpus | None, *, afresh: bool = False) -> Reply:
        task = partial(worker.build, self._names, corpus, afresh)
        with self._changed:
            if self.status.stage in (Stage.IDLE, Stage.UNAVAILABLE):
                self.status = EncoderStatus(Stage.LOADING, problem=self.status.problem)
                Thread(target=self._run, name="router-encoder", daemon=True).start()
            return self._submit(task, Stage.LOADING, Stage.INDEXING)

    def embed(self, texts: Sequence[str]) -> Reply:
        return self._submit(partial(worker.embed, self._names, texts))

    def score(self, corpus: Corpus, text: str) -> Reply:
        return self._submit(partial(worker.score, self._names, corpus.digest, text))

    def score_labels(self, corpus: Corpus, text: str) -> Reply:
        return self._submit(partial(worker.score_labels, self._names, corpus.digest, text))

    def row_vectors(self, corpus: Corpus) -> Reply:
        return self._submit(partial(worker.row_vectors, corpus.digest))

    def close(self) -> None:
        with self._changed:
            self._stop(EncoderStatus(Stage.OFF))
            if self._child:
                self._child.kill()

    def _submit(self, task: Task, *also_while: Stage) -> Reply:
        reply: Reply = Future()
        reply.set_running_or_notify_cancel()  # a build is shared, so no one caller may cancel it
        with self._changed:
            if self.status.stage in (Stage.READY, *also_while):
                self._tasks.append((task, reply))
                self._changed.notify()
            else:
                reply.set_result(None)
        return reply

    def _run(self) -> None:
        """The life of one child."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(Child(self._folder, downloads=True)) as child:
                self._child = child
                while task := self._next_task():
                    result = child.call(task, self._set_status)
                    with self._changed:
                        if self._tasks:  # unless it was closed meanwhile
                            self._tasks.popleft()[1].set_result(result)
        except (OSError, ChildError) as error:
            self._failed_at = time.monotonic()
            self._stop(EncoderStatus(Stage.UNAVAILABLE, problem=str(error)))

    def _next_task(self) -> Task | None:
        with self._changed:
            self._changed.wait_for(lambda: self._tasks or self.status.stage is Stage.OFF, self._idle_seconds)
            if self._tasks:
                return self._tasks[0][0]
            self._stop(EncoderStatus(Stage.IDLE))
            return None

    def _stop(self, status: EncoderStatus) -> None:
        with self._changed:
            self._set_status(status)
            while self._tasks:
                self._tasks.popleft()[1].set_result(None)
            self._changed.notify()

    def _set_status(self, status: EncoderStatus) -> None:
        with self._changed:
            if self.status.stage is not Stage.OFF:
                self.status = status
