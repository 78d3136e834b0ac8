"""Calls functions in a child process, so that ours holds neither torch nor scikit-learn.

Process pools will not do: their processes inherit our credentials and our stdout, which carries MCP.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, TypeVar, cast

from ask_github_embeddings.environment import NETWORK, child_environment

T = TypeVar("T")

_PYTHON = r"PYTHON(PATH|HOME|USERBASE|UTF8|DONTWRITEBYTECODE)|(DY)?LD_LIBRARY_PATH|OMP_NUM_THREADS"
_MODEL_HUB = r"HF_(HOME|ENDPOINT|HUB_(?!\w*TOKEN)\w+)|(SENTENCE_)?TRANSFORMERS_(HOME|OFFLINE)"


class ChildError(Exception):
    """The function failed, or its process ended."""


class Child:
    """It ends when it is closed or when our process ends, however that happens."""

    def __init__(self, folder: Path | None = None, *, downloads: bool = False) -> None:
        environment = child_environment(_PYTHON, *((_MODEL_HUB, NETWORK) if downloads else ()))
        self._process = subprocess.Popen(
            # -P: the working directory is not searched for modules.
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            # numpy's idle threads would spin against torch's and against requests.
            env=environment | {"OPENBLAS_NUM_THREADS": "1"},
        )

    def call(self, function: Callable[[], T], on_report: Callable[[Any], None] = lambda _: None) -> T:
        """One at a time. `on_report` gets whatever the function passes to `report`."""
        calls, replies = self._process.stdin, self._process.stdout
        assert calls and replies
        try:
            pickle.dump(function, calls)
            calls.flush()
            while (reply := pickle.load(replies))[0] == "report":
                on_report(reply[1])
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            raise ChildError(f"its process ended with status {self._process.returncode}") from None
        if reply[0] == "error":
            raise ChildError(reply[1])
        return cast(T, reply[1])

    def kill(self) -> None:
        """From any thread. A call in progress fails."""
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self.kill()
        self._process.wait()


def in_child(function: Callable[[], T]) -> T:
    with closing(Child()) as child:
        return child.call(function)


def report(news: object) -> None:
    """Called in the child, to tell the caller how the function is getting on."""
    _reply("report", news)


def serve() -> None:
    """The child's main function."""
    _reply_pipe()
    calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
    Thread(target=_read_calls, args=(calls,), daemon=True).start()
    while True:
        try:
            _reply("result", calls.get()())
        except Exception as error:  # the top of the process
            _reply("error", str(error) or type(error).__name__)


@cache
def _reply_pipe() -> BinaryIO:
    """Takes stdout over, since libraries print."""
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return pipe


def _reply(kind: str, value: object) -> None:
    pickle.dump((kind, value), _reply_pipe())
    _reply_pipe().flush()


def _read_calls(calls: SimpleQueue[Callable[[], object]]) -> None:
    """The pipe closes however the parent ends, and this process ends with it, even in mid-download."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(1)
