"""An answer, read as a person would: through its links, numbers, logins and a few words of state."""

import re
from functools import cached_property

from ask_github.sample.content import content
from tests.awkward.generator import NOUNS, VERBS

URL = r"https://[^\s)>|]+"
ITEM = r"https://github\.com/acme/([\w.-]+)/(?:pull|issues)/(\d+)"
ALERT = r"https://github\.com/acme/[\w.-]+/security/[\w-]+/\d+"
TITLE = re.compile(f"(?:{'|'.join(VERBS)}) (?:{'|'.join(NOUNS)})")
NOT_A_COUNT = re.compile(
    rf"{URL}|\d{{4}}-\d\d-\d\d(?:[T ]\d\d:\d\d\S*)?|#\d+|v\d[\w.-]*|\b(?=\d*[a-f])[0-9a-f]{{7,40}}\b"
    r"|\bp1\b|service-\d+|topic-\d+|\d+ days?\b|\d+일"
)
WORDS = {
    "failing": r"\bfail|\bred\b|\berror\b|timed.out|\bbroken\b|실패|시간 초과|오류|❌|✗",
    "passing": r"\bpass|\bgreen\b|\bsuccess|succeeded|통과|성공|✅|✓",
    "pending": r"pending|running|in.progress|queued|waiting|not finished|진행|대기|실행 중",
    "nothing": r"\bno\b|\bnone\b|\bnothing\b|\bnobody\b|\bnot\b|n't\b|없|않|아직",
    "partial": r"partial|at least|left out|could not|couldn't|cannot|not (?:be )?(?:read|checked|seen)"
    r"|only the|may be (?:missing|more|hidden)|or more|\d\+"
    r"|일부|이상|최소|못했|못한|수 없|빠[졌진져]|까지만",
    "approved": r"(?<!not )approved|approval from|승인",
    "changes": r"changes.requested|request(?:ed|s|ing)? (?:for )?changes|asked for changes"
    r"|(?:변경|수정)\S* ?요청",
    "earlier": r"attempt|re-?run|re-?ran|earlier|previous|before|flak|lately|recent|last \d+"
    r"|재실행|재시도|시도|이전|직전|최근|not counted|last finished|제외한",
    "off": r"\boff\b|disabled|not enabled|not set up|no analysis|unavailable|could not"
    r"|꺼져|꺼짐|비활성|못했|수 없",
}
DENIED = re.compile(
    r"\b(?:0|no|none|not|nothing|never)\b(?: \w+){0,3}? (?:fail\w*|red|pending|running)"
    r"|(?:fail\w*|pending|running):? (?:0|none)\b|(?:실패|진행 중|대기)\S*:? ?(?:\S+ ){0,2}?(?:0(?!\d)|없)",
    re.IGNORECASE,
)
LOGINS = re.compile(rf"(?<![a-z/])({'|'.join(content('organisation')['people'])})(?![a-z/])")


class AnswerReading:
    def __init__(self, text, before=None):
        self.text = text.replace("\\", "")
        self.before = before  # the thread's previous answer

    @cached_property
    def prose(self):
        """Without addresses and titles."""
        return TITLE.sub("", re.sub(URL, "", self.text))

    @cached_property
    def lines(self):
        return [AnswerReading(line) for line in self.text.splitlines() if line.strip()]

    @cached_property
    def clauses(self):
        return [AnswerReading(part) for part in re.split(r"\n|[.;] | · ", self.prose) if part.strip()]

    @cached_property
    def items(self):
        """Each linked issue or pull request, as `repository#number`, in order."""
        return list(dict.fromkeys(f"{name}#{number}" for name, number in re.findall(ITEM, self.text)))

    @cached_property
    def alerts(self):
        return list(dict.fromkeys(re.findall(ALERT, self.text)))

    @cached_property
    def runs(self):
        return {int(number) for number in re.findall(r"/actions/runs/(\d+)", self.text)}

    @cached_property
    def logins(self):
        return set(LOGINS.findall(self.prose))

    @cached_property
    def counts(self):
        """The numbers outside the rows of a list."""
        lines = [line.text for line in self.lines if not (line.is_row and (line.items or line.alerts))]
        found = re.findall(r"\d+(?:,\d{3})*", NOT_A_COUNT.sub(" ", "\n".join(lines)))
        return [int(number.replace(",", "")) for number in found]

    @property
    def is_row(self):
        return bool(re.match(r"\s*(?:[-*|]|\d+\.) ", self.text))

    def says(self, what):
        prose = DENIED.sub("", self.prose) if what in ("failing", "pending") else self.prose
        return bool(re.search(WORDS[what], prose, re.IGNORECASE))

    def matches(self, pattern):
        return bool(re.search(pattern, self.prose, re.IGNORECASE))

    def names(self, name):
        return bool(re.search(rf"(?<![A-Za-z0-9-]){re.escape(name)}(?![A-Za-z0-9-])", self.prose))

    @cached_property
    def state(self):
        """The worst state of CI that it reports for the present."""
        blocks = [AnswerReading(block) for block in self.text.split("\n\n") if block.strip()]
        current = [
            block
            for block in blocks
            if not (block.lines[0].text.endswith(":") and block.lines[0].says("earlier"))
        ]
        clauses = [each.text for block in current for each in block.clauses if not each.says("earlier")]
        return AnswerReading("\n".join(clauses))._worst or self._worst

    @property
    def verdict(self):
        """The state in its first line, which is all that some people read."""
        line = AnswerReading(re.sub(r"\([^)]*\)", "", self.lines[0].text))
        return None if line.matches(r"\d/\d") else line._worst

    @property
    def _worst(self):
        return next((state for state in ("failing", "pending", "passing") if self.says(state)), None)
