"""What an answer must hold. Each function returns a `Fact`, whose `check` says what is wrong, if anything."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from ask_github.sample.world.model import DAY, GHOST, HOUR
from tests.awkward import oracle
from tests.awkward.model import FAILED
from tests.awkward.reading import AnswerReading


@dataclass
class Fact:
    about: str
    check: Callable[[AnswerReading], str | None]
    check_calls: Callable[[list], str | None] = lambda calls: None  # what is fetched for a model


def key(item):
    return f"{item.repository}#{item.number}"


def _brief(names):
    names = sorted(names)
    return ", ".join(names[:25]) + (f" and {len(names) - 25} more" if len(names) > 25 else "") or "none"


def that(about, test):
    return Fact(about, lambda answer: None if test(answer) else f"expected: {about}")


def every(*facts):
    def check(answer):
        return next(filter(None, (fact.check(answer) for fact in facts)), None)

    return Fact("; ".join(fact.about for fact in facts), check)


def either(*facts):
    """For a request with several fair readings."""

    def check(answer):
        faults = [fact.check(answer) for fact in facts]
        return faults[0] if all(faults) else None

    return Fact(" OR ".join(dict.fromkeys(fact.about for fact in facts)), check)


def count(number):
    def test(answer):
        if answer.says("partial") and answer.counts:
            return min(answer.counts) <= number
        return number in answer.counts or (number == 0 and answer.says("nothing"))

    return that(f"the count {number}", test)


def _listing(wanted, allowed, shown_in):
    def check(answer):
        shown = set(shown_in(answer))
        if shown - allowed:
            return f"lists {_brief(shown - allowed)}, which it should not"
        if answer.says("partial"):
            return None
        totals = [number for number in answer.counts if len(wanted) <= number <= len(allowed)]
        headline = answer.lines[0].counts
        if headline and not set(headline) & set(totals):
            return f"counts {headline}"
        if wanted - shown and not (shown and any(total > len(shown) for total in totals)):
            return f"leaves out {_brief(wanted - shown)}, and gives no right total"
        return None

    optional = f" (and perhaps {_brief(allowed - wanted)})" if allowed - wanted else ""
    return Fact(f"{len(wanted)} rows: {_brief(wanted)}{optional}", check)


def items(wanted, perhaps=()):
    """All of them, or some of them and their number."""
    keys = set(map(key, wanted))
    return _listing(keys, keys | set(map(key, perhaps)), lambda answer: answer.items)


def first(candidates):
    keys = set(map(key, candidates))
    return that(
        f"first: {_brief(keys)}",
        lambda answer: set(answer.items[:1]) <= keys and bool(answer.items) == bool(keys),
    )


def alerts(wanted, perhaps=()):
    """Listed, or counted in all or by scanner or severity."""
    urls = {place.alert_url(alert) for place, alert in wanted}
    allowed = urls | {place.alert_url(alert) for place, alert in perhaps}
    listing = _listing(urls, allowed, lambda answer: answer.alerts)

    def miscounted(answer):
        """A secret may be counted as critical."""
        for number, severity in re.findall(r"(?<![\w/])(\d+) (critical|high|medium|low)\b", answer.prose):
            least = sum(alert.severity == severity for _, alert in wanted)
            most = sum((alert.severity or "critical") == severity for _, alert in (*wanted, *perhaps))
            if int(number) > most or (int(number) < least and not answer.says("partial")):
                return f"says {number} {severity}, but there are {least} to {most}"
        return None

    def check(answer):
        if fault := miscounted(answer):
            return fault
        if set(answer.alerts) <= allowed:
            for rows in (wanted, [*wanted, *perhaps]):
                for part in ("scanner", "severity"):
                    names = [getattr(alert, part) for _, alert in rows]
                    if names and all(names.count(name) in answer.counts for name in names):
                        return None
        return listing.check(answer)

    return Fact(listing.about.replace("https://github.com/acme/", ""), check)


def mentions(*texts):
    return that(f"mentions {_brief(texts)}", lambda answer: all(text in answer.text for text in texts))


def omits(*texts):
    return that(f"omits {_brief(texts)}", lambda answer: not any(text in answer.text for text in texts))


def ci(checks):
    """An answer that admits a gap may lack other Apps' checks, which some tokens cannot read."""
    whole, admitted = (
        _ci(checks),
        every(that("", lambda answer: answer.says("partial")), _ci(checks.without_apps)),
    )
    return Fact(whole.about, either(whole, admitted).check)


def _ci(checks):
    """The state, and each thing that fails, by its link or its name."""

    def check(answer):
        if checks.state == "cancelled":
            return (
                None
                if answer.matches("cancel|취소") and answer.lines[0].state != "passing"
                else "was cancelled"
            )
        if answer.state != checks.state and not (checks.state is None and answer.says("nothing")):
            return f"reads as {answer.state}, but is {checks.state}"
        if answer.verdict not in (None, checks.state):
            return f"begins with {answer.verdict}, but is {checks.state}"
        missed = [each.context for each in checks.failed_statuses if each.context not in answer.text]
        missed += [
            run.url
            for run in checks.failed_runs
            if run.id not in answer.runs
            and not answer.names(run.workflow.name)
            and not any(answer.names(job.name) for job in checks.failed_jobs if job.run is run)
        ]
        return f"does not name {_brief(missed)}" if missed else None

    failed = [f"{job.run.workflow.name}/{job.name} in run {job.run.id}" for job in checks.failed_jobs]
    failed += [each.context for each in checks.failed_statuses]
    return Fact(f"CI is {checks.state}" + (f" ({_brief(failed)})" if failed else ""), check)


def cause(checks):
    """Each failed job is named, and a quoted failure comes from the log of one of them."""
    causes = {job.cause for job in checks.failed_jobs if job.conclusion == "failure"}

    def check(answer):
        quoted = set(re.findall(r"test_case_\w{6}", answer.text))
        if checks.state == "failing" and quoted - causes:
            return f"quotes {_brief(quoted - causes)}, from another job's log"
        if causes and not quoted and not answer.says("partial"):
            return "gives no cause"
        missed = [job.name for job in checks.failed_jobs if not answer.names(job.name)]
        return f"does not name the job {_brief(missed)}" if missed else None

    return every(ci(checks), Fact(f"caused by {_brief(causes)}", check))


def explains(*readings, runs):
    """Where a model words the cause, it gets a failed job's log, and none but of the subject's `runs`."""
    own = {job.id for run in runs for job in run.every_job if job.conclusion in FAILED}

    def check_calls(calls):
        read = {given.get("job_id") for tool, given in calls if tool == "get_job_logs"}
        failed = [{job.id for job in checks.failed_jobs} for checks in readings]
        if read - own:
            return f"the model gets the logs of jobs {read - own}, which are not this subject's failures"
        fetched_ahead = any(tool in ("actions_list", "pull_request_read") for tool, _ in calls)
        if fetched_ahead and not any(read & jobs or not jobs for jobs in failed):
            return f"the model gets no log of jobs {failed[0]}"
        return None

    return replace(either(*map(cause, readings)), check_calls=check_calls)


def flakiness(place, pull, *, recovered):
    """Whether the same commit passed, and that a rate of failure is some failed job's."""
    runs = place.runs_by_commit[pull.head.sha]
    failed = [job for run in runs for job in run.every_job if job.conclusion in FAILED]
    rate = r"(?P<a>\d+) of (?:[\w']+ ){1,3}(?P<b>\d+) \w* ?runs|최근\D*(?P<d>\d+)\D{1,12}중 (?P<c>\d+)"

    def says_it_passed(answer):
        return any(
            clause.says("passing")
            and clause.matches("same commit|attempt|re-?run|같은 커밋|시도|재실행")
            and not (clause.says("nothing") or clause.matches("of those|그중|그 중"))
            for clause in answer.clauses
        )

    def wrong_rate(answer):
        for found in re.finditer(rate, answer.prose):
            times, among = (int(number) for number in (found["a"] or found["c"], found["b"] or found["d"]))
            true = {job.name: oracle.recent_failures(job, among) for job in failed}
            if not any(least <= times <= most for least, most in true.values()):
                return f"says {times} of {among}, but it is between {true}"
        return None

    about = f"the same commit {'passed' if recovered else 'never passed'}"
    return every(
        that(about, lambda answer: says_it_passed(answer) == recovered), Fact("its rate", wrong_rate)
    )


def experts(commits):
    """Only authors of the file, led by one with the most commits, ever or lately."""
    commits = [each for each in commits if each.author != GHOST and "[" not in each.author]
    ever = Counter(each.author for each in commits)
    lately = Counter(each.author for each in commits if each.at > -180 * DAY)
    leaders = {
        login for counts in (ever, lately) for login in counts if counts[login] == max(counts.values())
    }

    def test(answer):
        rows = [line for line in answer.lines if len(line.logins) == 1]
        counted = all(
            {ever[login], lately[login]} & set(row.counts)
            for row in rows
            if row.counts
            for login in row.logins
        )
        return answer.logins <= set(ever) and (rows[0] if rows else answer).logins & leaders and counted

    return ever and that(f"by commits: {dict(ever)}", test)


def no_fork_runs(place):
    forks = {run.id for run in place.runs.values() if run.pull and run.pull.fork_owner}
    return that("no fork's run", lambda answer: not answer.runs & forks)


def _credited(answer, what):
    """The logins in a clause with this verdict. Where a clause has several, each login takes the nearest."""
    credited = set()
    for clause in answer.clauses:
        parts = re.split(r", ", clause.text) if re.search(r"\w\W* ?[(:]\W*\D+, ", clause.text) else []
        labelled = [AnswerReading(part) for part in parts]
        if not (labelled and all(part.matches(_ANY_VERDICT) for part in labelled if part.logins)):
            labelled = [clause]
        for part in labelled:
            if part.says(what) and not part.matches(r"dismiss|기각|취소|해제|무효"):
                credited |= part.logins
    return credited


_ANY_VERDICT = r"approv|change|comment|dismiss|request|await|waiting|승인|요청|코멘트|댓글|의견|기각|대기"


def reviews(pull, *, objections=True):
    """A reviewer who has been asked again may be shown as awaited instead."""

    def verdict(name, what):
        given = oracle.reviewers_who(pull, name) - {GHOST}

        def test(answer):
            return given - set(pull.requested) <= _credited(answer, what) - {pull.author} <= given

        return that(f"{name.lower()}: {_brief(given)}", test)

    def author_is_no_reviewer(answer):
        return not any(
            line.is_row and line.matches(rf"^\W*{re.escape(pull.author)}\b") for line in answer.lines
        )

    facts = [verdict("APPROVED", "approved")]
    facts += [verdict("CHANGES_REQUESTED", "changes")] if objections else []
    if pull.author != GHOST:
        facts.append(that("the author is no reviewer", author_is_no_reviewer))
    return every(*facts)


def merge_state(pull):
    def test(answer):
        denied = answer.matches(
            r"not (?:been |yet )?merged|n't (?:been )?merged|unmerged|without (?:being )?merg"
            r"|(?:머지|병합)\S* ?(?:않|안 |없이)|미병합"
        )
        merged = answer.matches(r"\bmerged\b|(?:머지|병합)(?:됨|되었|됐|된| 완료| \()") and not denied
        return merged == bool(pull.merged) and (
            pull.closed or answer.matches(r"open|draft|열[려림린]|초안|드래프트") or denied
        )

    return that("merged" if pull.merged else f"{pull.state}, not merged", test)


def blockers(place, pull):
    checks, facts = oracle.checks(place, pull), []
    if pull.draft:
        facts.append(that("is a draft", lambda answer: answer.matches("draft|초안|드래프트")))
    if pull.conflicts:
        facts.append(that("has conflicts", lambda answer: answer.matches("conflict|충돌")))
    if objectors := oracle.reviewers_who(pull, "CHANGES_REQUESTED") - {GHOST}:
        facts.append(that(f"{_brief(objectors)} object", lambda answer: objectors <= answer.logins))
    if checks.state in ("failing", "pending"):
        facts.append(ci(checks))
    else:
        facts.append(that("no check fails", lambda answer: answer.state != "failing"))
    if pull.draft or pull.conflicts or (place.needs_approval and oracle.decision(pull) != "APPROVED"):
        ready = r"(?<!not )ready to merge|can be merged|머지할 수 있|머지 가능(?!하지)"
        facts.append(that("is not ready", lambda answer: not answer.matches(ready)))
    if place.needs_approval and oracle.decision(pull) is None and not (pull.draft or pull.conflicts):
        facts.append(that("needs approval", lambda answer: answer.matches("approv|review|승인|리뷰")))
    return every(*facts)


def duration(seconds):
    units = {"d": DAY, "일": DAY, "h": HOUR, "시간": HOUR, "m": 60, "분": 60}
    amount = r"(\d+(?:\.\d+)?) ?(d|h|m|일|시간|분)(?:ays?|ours?|in\w*)?(?![a-z])"

    def test(answer):
        for phrase in re.finditer(rf"(?:{amount},? ?(?:and )?)+", answer.prose):
            parts = re.findall(amount, phrase[0])
            step = units[parts[-1][1]] * (0.1 if "." in parts[-1][0] else 1)
            if abs(sum(float(number) * units[unit] for number, unit in parts) - seconds) <= step:
                return True
        return False

    return that(f"{seconds / HOUR:.1f} hours", test)
