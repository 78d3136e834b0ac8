"""Opening and changing issues, commenting and reacting."""

from dataclasses import replace

from ask_github.sample import OWNER, VIEWER
from ask_github.sample.content import Json
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.tools.issues import find_label
from ask_github.sample.world.model import Issue, identifier
from ask_github.sample.writing.write import Write, receipt


@tool
def issue_write(call: Call) -> Json:
    duplicate = call["state_reason"] == "duplicate"
    if call["duplicate_of"] and not duplicate:
        raise Refusal("duplicate_of can only be used when state_reason is 'duplicate'")
    if call["state"] == "closed" and duplicate and not call["duplicate_of"]:
        raise Refusal("duplicate_of must be provided when state_reason is 'duplicate'")
    if call["issue_fields"]:
        raise Refusal(f"failed to resolve issue_fields: {OWNER} has no issue fields")
    return receipt(_create(call) if call["method"] == "create" else _update(call))


def _create(call: Call) -> Issue:
    if not call["title"]:
        raise Refusal("missing required parameter: title")
    write = Write(call, "create issue", "POST issues")
    issue = Issue(
        repository=write.place.name,
        number=write.next_number,
        title=call["title"],
        body=call["body"] or "",
        author=VIEWER,
        created=write.at,
        **_triage(write),
    )
    return write.place.put(issue)


def _update(call: Call) -> Issue:
    if not call["issue_number"]:
        raise Refusal("missing required parameter: issue_number")
    write = Write(call, "update issue", f"PATCH issues/{call['issue_number']}")
    issue = _find(write)
    write.require_edit(issue)
    # An empty title or body is not sent, so a body cannot be cleared.
    texts = {name: call[name] for name in ("title", "body") if call[name]}
    issue = write.amend(issue, **texts, **_triage(write))
    if not call["state"]:
        return issue
    # The state is a second request, to GraphQL, for which a pull request is not an issue.
    for number in filter(None, (issue.number, call["duplicate_of"])):
        if type(write.place.items.get(number)) is not Issue:
            cause = f"Could not resolve to an Issue with the number of {number}."
            raise Refusal(f"Failed to find issues: failed to get issue ID: {cause}")
    reason = "reopened" if call["state"] == "open" else call["state_reason"] or "completed"
    return write.set_state(issue, call["state"], reason)


def _find(write: Write) -> Issue:
    issue = write.place.items.get(write.call["issue_number"])
    if issue is None:
        raise write.not_found()
    return issue


def _triage(write: Write) -> Json:
    """The labels, assignees and milestone that GitHub accepts. It drops the others without a word."""
    call, place = write.call, write.place
    accepted: Json = {}
    if not write.may_push:
        return accepted
    if call["type"]:
        raise write.invalid("Validation Failed", "Issue.type (invalid)")
    if call["milestone"]:
        if call["milestone"] != 1:
            raise write.invalid("Validation Failed", "Issue.milestone (invalid)")
        accepted["milestone"] = place.spec["milestone"]
    if call["assignees"] is not None:
        logins = dict.fromkeys(map(str.lower, call["assignees"]))
        accepted["assignees"] = [login for login in logins if login in place.spec["people"]]
    if call["labels"] is not None:
        for name in call["labels"]:
            if find_label(place, name) is None:
                place.new_labels += (name,)
        accepted["labels"] = list(dict.fromkeys(find_label(place, name) for name in call["labels"]))
    return accepted


@tool
def add_issue_comment(call: Call) -> Json:
    body, reaction = call["body"], call["reaction"]
    if call["comment_id"] and body is not None:
        raise Refusal("comment_id cannot be combined with body")
    if call["comment_id"] and not reaction:
        raise Refusal("comment_id can only be provided when reaction is provided")
    if body is None and not reaction:
        raise Refusal("at least one of body or reaction is required")
    if body == "":
        raise Refusal("body cannot be empty when provided")
    if body and reaction:
        return {"reaction": _react(call), "comment": _comment(call)}
    return _comment(call) if body else _react(call)


def _comment(call: Call) -> Json:
    write = Write(call, "create comment", f"POST issues/{call['issue_number']}/comments")
    issue, comment = _find(write), write.comment(call["body"])
    write.amend(issue, comments=[*issue.comments, comment])
    return {"id": str(comment.id), "url": f"{issue.url}#issuecomment-{comment.id}"}


def _react(call: Call) -> Json:
    wanted, reaction = call["comment_id"], {call["reaction"]}
    path = f"issues/comments/{wanted}" if wanted else f"issues/{call['issue_number']}"
    write = Write(call, "add reaction to issue", f"POST {path}/reactions")
    issue = _find(write)
    if not wanted:
        write.place.put(replace(issue, reacted=issue.reacted | reaction))
    elif any(comment.id == wanted for comment in issue.comments):
        comments = [
            replace(each, reacted=each.reacted | reaction) if each.id == wanted else each
            for each in issue.comments
        ]
        write.place.put(replace(issue, comments=comments))
    else:
        raise Refusal(f"comment_id does not belong to issue_number {issue.number}")
    reaction_id = identifier(write.place.name, path, call["reaction"], digits=9)
    return {"id": str(reaction_id), "url": f"{write.place.api_url}/{path}/reactions/{reaction_id}"}
