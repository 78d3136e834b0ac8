"""Reviews of pull requests, and their threads. These tools answer with a sentence."""

import re
from dataclasses import replace

from ask_github.sample import VIEWER
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.tools.pulls import thread_id
from ask_github.sample.world.model import Change, Comment, Pull, Thread
from ask_github.sample.world.organisation import repository_names
from ask_github.sample.writing.write import Write

VERDICTS = {"APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED", "COMMENT": "COMMENTED"}
HUNK = re.compile(r"^@@ -(?P<LEFT>\d+(?:,\d+)?) \+(?P<RIGHT>\d+(?:,\d+)?) @@", re.MULTILINE)


def _find(call: Call) -> tuple[Write, Pull]:
    write = Write(call, "get pull request")
    pull = write.place.items.get(call["pullNumber"])
    if not isinstance(pull, Pull):
        cause = f"Could not resolve to a PullRequest with the number of {call['pullNumber']}."
        raise Refusal(f"failed to get pull request: {cause}")
    return write, pull


def _pending(pull: Pull) -> Comment:
    """GitHub's server asks for the viewer's first review and takes it for the latest."""
    if earlier := next((review for review in pull.reviews if review.author == VIEWER), None):
        raise Refusal(f"The latest review, found at {pull.url}#pullrequestreview-{earlier.id} is not pending")
    if pull.pending_review is None:
        raise Refusal("No pending review found for the viewer")
    return pull.pending_review


@tool
def pull_request_review_write(call: Call) -> str:
    if call["method"].endswith("resolve_thread"):
        return _resolve(call)
    write, pull = _find(call)
    if call["method"] == "create":
        return _create(write, pull)
    review = _pending(pull)
    if call["method"] == "delete_pending":
        write.place.put(replace(pull, pending_review=None, pending_threads=[]))
        return "pending pull request review successfully deleted"
    _submit(write, pull, review, "failed to submit pull request review: ")
    return "pending pull request review successfully submitted"


def _create(write: Write, pull: Pull) -> str:
    sha = write.call["commitID"] or pull.head.sha
    if pull.pending_review:
        raise Refusal("User can only have one pending review per pull request")
    if all(commit.sha != sha for commit in pull.commits):
        raise Refusal("The commitOID is not part of the pull request")
    # Without an event, GitHub's server does not send the body.
    review = replace(write.comment(""), verdict="PENDING", commit_sha=sha)
    if write.call["event"]:
        _submit(write, pull, review)
        return "pull request review submitted successfully"
    write.place.put(replace(pull, pending_review=review))
    return "pending pull request created"


def _submit(write: Write, pull: Pull, review: Comment, failure: str = "") -> None:
    event, body = write.call["event"], write.call["body"] or ""
    if not event:
        raise Refusal(f"{failure}Expected event to be one of: {', '.join(VERDICTS)}")
    if event != "COMMENT" and pull.author == VIEWER:
        verb = "approve" if event == "APPROVE" else "request changes on"
        raise Refusal(f"{failure}Can not {verb} your own pull request")
    if event != "APPROVE" and not (body or pull.pending_threads):
        raise Refusal(f"{failure}You need to leave a comment with this review.")
    write.amend(
        pull,
        reviews=[*pull.reviews, replace(review, body=body, verdict=VERDICTS[event], at=write.at)],
        threads=[*pull.threads, *pull.pending_threads],
        requested=[login for login in pull.requested if login != VIEWER],
        pending_review=None,
        pending_threads=[],
    )


def _resolve(call: Call) -> str:
    """A thread goes by its id, whatever repository and pull request the call names."""
    wanted, verb = call["threadId"], call["method"].removesuffix("_thread")
    if not wanted:
        raise Refusal("threadId is required for resolve_thread and unresolve_thread methods")
    for name in repository_names(unlisted=True):
        for pull in call.organisation.repository(name).pulls:
            if wanted in map(thread_id, pull.threads):
                threads = [
                    replace(each, resolved=verb == "resolve") if thread_id(each) == wanted else each
                    for each in pull.threads
                ]
                place, _ = call.organisation.begin_write(name, call.now)
                place.put(replace(pull, threads=threads))
                return f"review thread {verb}d successfully"
    cause = f"Could not resolve to a node with the global id of '{wanted}'"
    raise Refusal(f"failed to {verb} review thread: {cause}")


def _is_in_diff(change: Change, line: int | None, side: str | None) -> bool:
    spans = (hunk[side or "RIGHT"].partition(",") for hunk in HUNK.finditer(change.patch))
    return any(line in range(int(start), int(start) + int(count or 1)) for start, _, count in spans)


@tool
def add_comment_to_pending_review(call: Call) -> str:
    write, pull = _find(call)
    _pending(pull)
    change = next((change for change in pull.changes if change.path == call["path"]), None)
    ends = [(call["line"], call["side"])] if call["subjectType"] == "LINE" else []
    if ends and call["startLine"]:
        ends.append((call["startLine"], call["startSide"] or call["side"]))
    if change is None or not all(_is_in_diff(change, *end) for end in ends):
        raise Refusal("Failed to add comment to pending review. The file, line or side is not in the diff.")
    thread = Thread(change.path, "", False, [write.comment(call["body"])], call["line"] if ends else 0)
    write.place.put(replace(pull, pending_threads=[*pull.pending_threads, thread]))
    return "pull request review comment successfully added to pending review"
