"""GitHub's server discards the body of a review that is created as pending."""

from ask_github.writes.calls import WriteCall
from ask_github.writes.steps import WriteRefused, repository_of


def move_body_to_submission(call: WriteCall, later: list[WriteCall]) -> None:
    if call.rule.review != "create" or call.arguments.get("event"):
        return
    if not (body := str(call.arguments.pop("body", None) or "")):
        return
    following = next((one for one in later if one.rule.review and _pull(one) == _pull(call)), None)
    if following is None or following.rule.review != "submit":
        raise WriteRefused(
            "A pending review cannot hold a body: GitHub's server would discard it. Submit the review in this"
            " batch. If it must stay pending, leave the body out and give it to the asker."
        )
    own = str(following.arguments.get("body") or "")
    if body not in own:
        following.arguments["body"] = body if own in body else f"{body}\n\n{own}"


def _pull(call: WriteCall) -> tuple[str, str]:
    return str(repository_of(call.arguments)).lower(), str(call.arguments.get("pullNumber"))
