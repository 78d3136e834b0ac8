"""What is fixed for one request once it has been admitted."""

from dataclasses import dataclass, field
from datetime import datetime

from ask_github.core.caller import Caller
from ask_github.core.language import Language, language_of
from ask_github.core.question import Channel, Question
from ask_github.core.settings import Settings
from ask_github.github.session import Session
from ask_github.library.prompts import Prompts
from ask_github.readers.tools import Reads
from ask_github.request.evidence import Evidence
from ask_github.request.subject import ThreadSubject, subject_of
from ask_github.spend.bill import Bill
from ask_github.store.threads import Thread

_CLOSING_SECONDS = 12


@dataclass(frozen=True)
class Context:
    question: Question
    caller: Caller
    channel: Channel
    thread: Thread
    settings: Settings
    prompts: Prompts
    now: datetime
    """When the request arrived, in the configured zone."""
    deadline: float
    """On anyio's clock."""
    session: Session
    bill: Bill
    evidence: Evidence
    secrets: tuple[str, ...] = field(repr=False)
    is_preview: bool = False
    """The request goes only as far as its first model call, which is not sent."""

    @property
    def reads(self) -> Reads:
        return Reads(self.session, self.now, self.language)

    @property
    def language(self) -> Language:
        """A reply to our own question keeps the language of what was asked."""
        matched = self.evidence.matched
        return matched.language if matched else language_of(self.question.request)

    @property
    def subject(self) -> ThreadSubject | None:
        """What the thread is about. A `repo` argument that names another repository leaves it."""
        subject = subject_of(self.thread)
        return subject if subject and subject.is_in(self.question.repo, self.settings.web_url) else None

    @property
    def work_deadline(self) -> float:
        """Fetching stops here, which leaves time to say what was found."""
        return self.deadline - min(_CLOSING_SECONDS, self.settings.deadline_seconds / 4)

    @property
    def given_repository(self) -> str | None:
        """The `repo` argument, or else the repository that the thread was last about."""
        return self.question.repo or (self.thread.last.repository if self.thread.last else None)
