"""What GitHub refuses each kind of token, whatever permissions it has."""

from ask_github.sample import TokenKind
from ask_github.sample.tools.call import API, Call, Refusal
from ask_github.sample.world.model import Pull


def authorise(token: TokenKind, operation: str, call: Call) -> None:
    if token is TokenKind.CLASSIC:
        return
    request = _for_notifications(operation, call) or (
        _for_the_user(operation, call) if token is TokenKind.APP else _for_checks(operation, call)
    )
    if request:
        holder = "integration" if token is TokenKind.APP else "personal access token"
        raise Refusal(f"failed to {request}: 403 Resource not accessible by {holder} []")


def _paging(call: Call) -> str:
    return f"page={call.page_number}&per_page={call.page_size}"


def _for_notifications(operation: str, call: Call) -> str | None:
    if operation == "get_notification_details":
        thread = call["notificationID"]
        return f"get notification details for ID '{thread}': GET {API}/notifications/threads/{thread}"
    if operation == "list_notifications":
        scope = f"/repos/{call['owner']}/{call['repo']}" if call["owner"] and call["repo"] else ""
        return f"list notifications: GET {API}{scope}/notifications?{_paging(call)}"
    return None


def _for_the_user(operation: str, call: Call) -> str | None:
    asks_who = operation == "get_me" or (operation == "get_teams" and not call["user"])
    return f"get user: GET {API}/user" if asks_who else None


def _for_checks(operation: str, call: Call) -> str | None:
    if operation != "pull_request_read get_check_runs":
        return None
    place = call.repository("get pull request", f"pulls/{call['pullNumber']}")
    pull = place.items.get(call["pullNumber"])
    if not isinstance(pull, Pull):
        return None
    return f"get check runs: GET {place.api_url}/commits/{pull.head.sha}/check-runs?{_paging(call)}"
