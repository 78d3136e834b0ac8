"""Opening, changing and merging pull requests."""

import re

from ask_github.sample import OWNER, VIEWER
from ask_github.sample.content import Json, content
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.world.model import Commit, Issue, Pull
from ask_github.sample.writing.git import Conflict, commit_on, comparison, proposal, push, replayed, run_ci
from ask_github.sample.writing.write import Write, receipt

CLOSING = re.compile(r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d{1,9})\b", re.IGNORECASE)


def _closed_by(body: str) -> int | None:
    found = CLOSING.search(body)
    return int(found[1]) if found else None


def _find(write: Write) -> Pull:
    pull = write.place.items.get(write.call["pullNumber"])
    if not isinstance(pull, Pull):
        raise write.not_found()
    return pull


def _rejected(write: Write, message: str) -> Refusal:
    return write.invalid("Validation Failed", f"PullRequest (custom): {message}")


def _checked_proposal(write: Write, number: int, base: str, head: str) -> Json:
    place = write.place
    for side, branch in (("base", base), ("head", head)):
        if branch not in place.branches:
            raise write.invalid("Validation Failed", f"PullRequest.{side} (invalid)")
    others = (pull for pull in place.pulls if pull.closed is None and pull.number != number)
    if any((place.base_of(pull), pull.branch) == (base, head) for pull in others):
        raise _rejected(write, f"A pull request already exists for {OWNER}:{head}.")
    fields = proposal(place.branches[base], place.branches[head])
    if not fields["commits"]:
        raise _rejected(write, f"No commits between {base} and {head}")
    return fields | {"base": base, "branch": head}


@tool
def create_pull_request(call: Call) -> Json:
    write = Write(call, "create pull request", "POST pulls")
    number, body = write.next_number, call["body"] or ""
    if not write.may_push:
        raise _rejected(write, "must be a collaborator")
    pull = Pull(
        repository=write.place.name,
        number=number,
        title=call["title"],
        body=body,
        author=VIEWER,
        created=write.at,
        edits=[],
        draft=bool(call["draft"]),
        closes=_closed_by(body),
        **_checked_proposal(write, number, call["base"], call["head"].removeprefix(f"{OWNER}:")),
    )
    run_ci(write, write.place.put(pull))
    _request_reviews(call, pull)
    return receipt(pull)


def _request_reviews(call: Call, pull: Pull) -> None:
    """A request of its own, so what came before stands if it fails. No read reports a team."""
    if not call["reviewers"]:
        return
    write = Write(call, "request reviewers", f"POST pulls/{pull.number}/requested_reviewers")
    teams = {f"{OWNER}/{slug}" for slug in content("organisation")["teams"]}
    logins = [name for name in map(str.lower, call["reviewers"]) if name not in teams]
    if pull.author in logins:
        raise write.invalid("Review cannot be requested from pull request author.")
    if not set(logins) <= set(write.place.spec["people"]):
        raise write.invalid("Reviews may only be requested from collaborators.")
    write.amend(pull, requested=list(dict.fromkeys([*pull.requested, *logins])))


@tool
def update_pull_request(call: Call) -> Json:
    changes = {name: call[name] for name in ("title", "body", "draft") if call[name] is not None}
    others = call["state"] or call["base"] or call["reviewers"] or call["maintainer_can_modify"] is not None
    if not (changes or others):
        raise Refusal("No update parameters provided.")
    write = Write(call, "update pull request", f"PATCH pulls/{call['pullNumber']}")
    pull = _find(write)
    write.require_edit(pull)
    if "body" in changes:
        changes["closes"] = _closed_by(changes["body"])
    reopens = call["state"] == "open" and pull.closed is not None
    if reopens and (pull.merged or pull.branch not in write.place.branches):
        cause = "It is merged" if pull.merged else f"The {pull.branch} branch has been deleted"
        raise _rejected(write, f"state cannot be changed. {cause}.")
    if call["base"] and pull.closed and not reopens:
        raise _rejected(write, "Cannot change the base branch of a closed pull request.")
    if reopens or call["base"]:
        changes |= _checked_proposal(
            write, pull.number, call["base"] or write.place.base_of(pull), pull.branch
        )
    pull = write.set_state(write.amend(pull, **changes), call["state"] or pull.state)
    if reopens:
        run_ci(write, pull)
    _request_reviews(call, pull)
    return receipt(pull)


@tool
def merge_pull_request(call: Call) -> Json:
    write = Write(call, "merge pull request", f"PUT pulls/{call['pullNumber']}/merge")
    place, pull = write.place, _find(write)
    write.require_push()
    if pull.draft:
        raise write.refusal("405 Pull Request is still a draft")
    base, unmergeable = place.base_of(pull), write.refusal("405 Pull Request is not mergeable")
    if pull.closed or not comparison(place.branches[base], pull.head)[1]:
        raise unmergeable
    try:
        head = _merged(write, pull, place.branches[base])
    except Conflict:
        raise unmergeable from None
    write.amend(write.set_state(pull, "closed"), merged=write.at)
    push(write, base, head)
    issue = place.items.get(pull.closes or 0)
    if type(issue) is Issue and base == place.default_branch:
        write.set_state(issue, "closed", "completed")
    return {"sha": head.sha, "merged": True, "message": "Pull Request successfully merged"}


def _merged(write: Write, pull: Pull, base: Commit) -> Commit:
    call = write.call
    fork, commits = comparison(base, pull.head)
    if call["merge_method"] == "rebase":
        for before, commit in zip([fork, *commits], commits, strict=False):
            base = commit_on(write, base, commit.message, replayed(before, commit, base), commit.author)
        return base
    squash = call["merge_method"] == "squash"
    if squash:
        title, detail = f"{pull.title} (#{pull.number})", ""
    else:
        title, detail = f"Merge pull request #{pull.number} from {OWNER}/{pull.branch}", pull.title
    message = f"{call['commit_title'] or title}\n\n{call['commit_message'] or detail}".rstrip()
    merge = commit_on(
        write, base, message, replayed(fork, pull.head, base), pull.author if squash else VIEWER
    )
    merge.second_parent = None if squash else pull.head
    return merge
