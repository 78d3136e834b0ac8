"""One corpus and the lexical model that serves it."""

import logging
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Lock, Thread

from ask_github_embeddings.classifier import Classifier
from ask_github_embeddings.corpus import Corpus
from ask_github_embeddings.lexical import fit_lexical
from ask_github_embeddings.saved_models import load_or_fit

logger = logging.getLogger(__name__)

_one_fit_at_a_time = Lock()


class Index:
    """Fits in the background. Until it is done, the model of an earlier index over the same tools serves."""

    def __init__(self, corpus: Corpus, folder: Path, earlier: Classifier | None = None) -> None:
        self.corpus = corpus
        self.model = earlier
        self.problem: str | None = None
        self.fitted: Future[None] = Future()
        """Done when the fit ends, even if it fails."""
        self.fitted.set_running_or_notify_cancel()  # one cancelled request must not cancel it for all
        self._columns = {name: column for column, name in enumerate(corpus.names)}
        self._verbatim: dict[str, tuple[str, ...]] = {}
        for example in corpus.examples:
            key = _key(example.text)
            self._verbatim[key] = self._verbatim.get(key, ()) + example.tools
        Thread(target=self._fit, args=(folder,), name="router-fit", daemon=True).start()

    def _fit(self, folder: Path) -> None:
        try:
            if self.corpus.tools:
                with _one_fit_at_a_time:
                    self.model = load_or_fit(folder, self.corpus.digest, partial(fit_lexical, self.corpus))
        except Exception as error:  # the top of a thread
            logger.exception("The router's index could not be fitted")
            self.problem = str(error) or type(error).__name__
        self.fitted.set_result(None)

    def taught(self, request: str) -> list[int]:
        """The columns of the tools that examples give for these very words. It needs no fit."""
        return [
            self._columns[tool] for tool in self._verbatim.get(_key(request), ()) if tool in self._columns
        ]


def _key(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".?!。？！")
