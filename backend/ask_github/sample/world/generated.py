"""The bulk of the issues and pull requests: each pairs a topic with one of the repository's features."""

from random import Random

from ask_github.sample.content import Json, content
from ask_github.sample.world.model import (
    DAY,
    DEPENDABOT,
    HOUR,
    Comment,
    Edit,
    Issue,
    Pull,
    Thread,
    identifier,
)
from ask_github.sample.world.prose import Writer, spellings
from ask_github.sample.world.sources import feature_edits

KOREAN_SHARE = 0.3  # of what Korean speakers write
LONGEST_HAND_WRITTEN = 3000  # in the measured data, longer pull request bodies are mostly Dependabot's


def created_at(spec: Json, number: int) -> int:
    """Later numbers are newer, and recent weeks are busier than early ones."""
    share = (spec["items"] - number) / spec["items"]
    return -int(2 * HOUR + spec["days"] * DAY * share**1.5) - identifier(number) % 600


def generated_items(name: str, spec: Json) -> dict[int, Issue]:
    subjects = [(topic, feature) for topic in content("topics")["topics"] for feature in spec["features"]]
    Random(name).shuffle(subjects)
    numbers = range(1, spec["items"] + 1)
    return {number: _Item(name, spec, number, *subjects[number]).build() for number in numbers}


class _Item:
    def __init__(self, name: str, spec: Json, number: int, topic: Json, feature: str) -> None:
        self.name, self.spec, self.number, self.topic = name, spec, number, topic
        # Seeded by item, so that adding one changes no other.
        self.random = Random(f"{name}#{number}")
        self.created = created_at(spec, number)
        self.author = self.person()
        self.korean = self.author in content("organisation")["korean"] and self.chance(KOREAN_SHARE)
        self.prose = content("prose")["ko" if self.korean else "en"]
        self.language = content("languages")[spec["language"]]
        self.area, self.feature_ko = spec["features"][feature]
        words = spellings("feature", feature) | spellings("topic", topic["name"])
        self.writer = Writer(self.random, **words, area=self.area, ko=self.feature_ko, repo=name)
        self.writer.words["path"] = self.writer.fill(self.language["path"])

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def person(self, other_than: str = "") -> str:
        people: list[str] = [login for login in self.spec["people"] if login != other_than]
        return people[int(len(people) * self.random.random() ** 1.5)]

    def after(self, usual_days: float) -> int:
        delay = self.random.lognormvariate(0, 1.1) * usual_days * DAY
        return self.created + int(min(delay, -self.created * self.random.uniform(0.5, 0.95)))

    def remarks(self, kind: str, authors: list[str], until: int) -> list[Comment]:
        moments = sorted(self.random.randint(self.created, until) for _ in authors)
        remarks = []
        for author, at in zip(authors, moments, strict=True):
            opening = self.random.choice(self.prose[kind])
            body = self.writer.paragraphs(self.writer.length("comment") + 1, opening, self.prose["asides"])
            remarks.append(Comment(identifier(self.name, self.number, kind, at), author, body, at))
        return remarks

    def build(self) -> Issue:
        return self.pull() if self.chance(self.spec["pull_share"]) else self.issue()

    def issue(self) -> Issue:
        closed = None if self.chance(self.spec["open_issue_share"]) else self.after(9)
        kind = self.topic["label"]
        length = self.writer.length("issue")
        opening = self.topic["ko"][1] if self.korean else self.topic["report"]
        body = self.writer.paragraphs(length, opening, self.prose["bug" if kind == "bug" else "request"])
        if length - len(body) > 200:
            body += f"\n\n```\n{self.writer.lines(length - len(body) - 60, self.language['trace'])}\n```"
        extras = content("organisation")["occasional_labels"]
        labels = [kind, self.area, *(label for label, share in extras.items() if self.chance(share))]
        commenters = [self.person() for _ in range(int(self.random.expovariate(0.4)))]
        return Issue(
            repository=self.name,
            number=self.number,
            title=self.writer.fill(self.topic["ko"][0] if self.korean else self.topic["issue"]),
            body=body,
            author=self.author,
            created=self.created,
            closed=closed,
            reason="" if closed is None else "completed" if self.chance(0.8) else "not_planned",
            labels=labels if self.chance(0.9) else [],
            assignees=[self.person()] if self.chance(0.45) else [],
            milestone=self.spec["milestone"] if closed is None and self.chance(0.12) else "",
            comments=self.remarks("issue_comments", commenters, closed or self.after(12)),
            thumbs_up=int(self.random.expovariate(0.3)) if self.chance(0.3) else 0,
        )

    def pull(self) -> Pull:
        recent = self.created > -10 * DAY
        is_open = self.chance(0.55 if recent else self.spec["open_pull_share"])
        closed = None if is_open else self.after(1.2)
        length = self.writer.length("pull")
        pull = Pull(
            repository=self.name,
            number=self.number,
            created=self.created,
            closed=closed,
            merged=closed if self.chance(0.88) else None,
            **(self.bump(length) if length > LONGEST_HAND_WRITTEN else self.change(length)),
        )
        pull.draft = is_open and pull.author != DEPENDABOT and self.chance(0.18)
        self.review(pull, closed or self.after(2))
        if not pull.merged and pull.author != DEPENDABOT and self.chance(0.2):
            pull.failure = self.language["lint_failure"]
        return pull

    def change(self, length: int) -> Json:
        fill = self.writer.fill
        prefix = "fix" if self.topic["label"] == "bug" else "feat"
        opening = self.topic["ko"][1] if self.korean else self.topic["fix"]
        return {
            "title": fill(self.topic["ko"][2] if self.korean else self.topic["pull"]),
            "body": self.writer.paragraphs(length, opening, self.prose["pull"]),
            "author": self.author,
            "branch": fill(f"{prefix}/«feature_kebab»-«topic_kebab»"),
            "labels": [self.topic["label"], self.area] if self.chance(0.7) else [],
            "assignees": [self.author] if self.chance(0.3) else [],
            "edits": feature_edits(self.language, self.topic, self.writer),
        }

    def bump(self, length: int) -> Json:
        """The versions are filled in by history.py, which knows what the manifest holds at the time."""
        package = self.random.choice(self.language["packages"])
        self.writer.words["package"] = package
        template = content("prose")["dependabot"]
        notes = self.writer.lines(length - len(template["body"]), template["notes"])
        self.writer.words |= {"notes": notes, "old": "«old»", "new": "«new»"}
        return {
            "title": f"Bump {package} from «old» to «new»",
            "body": self.writer.fill(template["body"]),
            "author": DEPENDABOT,
            "branch": f"dependabot/{self.language['ecosystem']}/{package}-{self.number}",
            "labels": ["dependencies"],
            "edits": [Edit(self.language["manifest"], "«new»", self.writer.fill(self.language["pin"]))],
        }

    def review(self, pull: Pull, until: int) -> None:
        reviewer = self.person(other_than=pull.author)
        talkers = [self.person() for _ in range(int(self.random.expovariate(0.9)))]
        pull.comments = self.remarks("pull_comments", talkers, until)
        if pull.draft:
            return
        if pull.merged is None and self.chance(0.55):
            pull.requested = [reviewer] if pull.closed is None else []
            return
        verdicts = ["APPROVED"] if pull.merged else ["APPROVED", "CHANGES_REQUESTED", "COMMENTED"]
        verdict = self.random.choice(verdicts)
        summary = self.writer.pick(self.prose[verdict.lower()])
        pull.reviews = [Comment(identifier(pull.url, "review"), reviewer, summary, until, verdict)]
        if pull.author != DEPENDABOT and (verdict != "APPROVED" or self.chance(0.3)):
            remarks = self.remarks("code_comments", [reviewer], until)
            if verdict == "APPROVED":
                reply = self.writer.pick(self.prose["replies"])
                remarks.append(Comment(identifier(pull.url, "reply"), pull.author, reply, until))
            pull.threads = [Thread(pull.edits[0].path, "", verdict == "APPROVED", remarks)]
