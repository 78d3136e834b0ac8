"""One corpus and the lexical model that serves it."""

import logging
from concurrent.futures import Future
from pathlib import Path
from threading import Lock, Thread

from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.lexical import LexicalModel
from ask_github_embeddings.saved_models import load_or_fit

logger = logging.getLogger(__name__)

_one_fit_at_a_time = Lock()


class Index:
    """Fits in the background. Until it is done, the model of an earlier index over the same tools serves."""

    def __init__(self, corpus: Corpus, folder: Path, earlier: LexicalModel | None = None) -> None:
        self.corpus = corpus
        self.model = earlier
        self.failed = False
        self.fitted: Future[LexicalModel] = Future()
        self.fitted.set_running_or_notify_cancel()  # one cancelled request must not cancel it for all
        self._columns = {name: column for column, name in enumerate(corpus.names)}
        self._verbatim: dict[str, tuple[str, ...]] = {}
        for example in corpus.examples:
            key = _key(example.text)
            self._verbatim[key] = self._verbatim.get(key, ()) + example.tools
        Thread(target=self._fit, args=(folder,), name="router-fit", daemon=True).start()

    def _fit(self, folder: Path) -> None:
        try:
            with _one_fit_at_a_time:
                self.model = load_or_fit(self.corpus, folder)
        except Exception as error:  # the top of a thread
            logger.exception("The router's index could not be fitted")
            self.failed = True
            self.fitted.set_exception(error)
        else:
            self.fitted.set_result(self.model)

    def taught(self, request: str) -> list[int]:
        """The columns of the tools that examples give for these very words. It needs no fit."""
        return [
            self._columns[tool] for tool in self._verbatim.get(_key(request), ()) if tool in self._columns
        ]


def _key(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".?!。？！")
