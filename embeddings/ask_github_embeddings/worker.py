"""The encoder's process. It takes IDLE_SECONDS ENCODER... and runs in the index folder."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from ask_github_embeddings.features import Floats
from ask_github_embeddings.messages import Build, Call, Embed, Score, Stage, Status
from ask_github_embeddings.semantic import SemanticModel
from ask_github_embeddings.vectors import Encode, VectorStore

KEPT_CORPORA = 4


class Worker:
    def __init__(self, name: str, encode: Encode, report: Callable[[Status], None]) -> None:
        self._name = name
        self._encode = encode
        self._report = report
        self._store = VectorStore(Path(), name, encode)
        self._models: dict[str, SemanticModel] = {}

    def answer(self, call: Call) -> Floats | None:
        if isinstance(call, Build):
            self._build(call)
            return None
        if isinstance(call, Embed):
            return self._encode(call.texts)
        if not (model := self._models.get(call.digest)):
            return None
        return model.evidence(self._encode(call.texts)) if isinstance(call, Score) else model.vectors

    def _build(self, call: Build) -> None:
        if (corpus := call.corpus) and (call.afresh or corpus.digest not in self._models):
            self._progress(0, 0)
            vectors = self._store.vectors(corpus.masked_rows(), self._progress, afresh=call.afresh)
            self._models[corpus.digest] = SemanticModel(corpus, vectors)
            self._models = dict(list(self._models.items())[-KEPT_CORPORA:])
        self._report(Status(Stage.READY, self._name, indexed=tuple(self._models)))

    def _progress(self, done: int, total: int) -> None:
        self._report(Status(Stage.INDEXING, self._name, done, total))


def _read_calls(calls: SimpleQueue[Call]) -> None:
    """The pipe closes however the parent ends, and this process ends with it, even in mid-download."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main(idle_seconds: float, names: list[str]) -> None:
    # Libraries print; only replies may reach the pipe.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    calls: SimpleQueue[Call] = SimpleQueue()
    Thread(target=_read_calls, args=(calls,), daemon=True).start()
    try:
        from ask_github_embeddings.encoder import first_available

        encoder = first_available(names)
        worker = Worker(encoder.name, encoder.encode, send)
        with suppress(Empty):
            while True:
                send(worker.answer(calls.get(timeout=idle_seconds or None)))
    except Exception as error:  # the top of the process
        send(Status(Stage.UNAVAILABLE, problem=str(error) or type(error).__name__))
    os._exit(0)  # an orderly shutdown would wait for the thread that holds stdin


if __name__ == "__main__":
    main(float(sys.argv[1]), sys.argv[2:])
