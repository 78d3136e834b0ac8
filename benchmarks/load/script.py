"""The requests that the benchmarks send, and what the stand-in model does with each."""

import re

from benchmarks.load.downstream import ECHOING_REPOSITORY, HUGE_REPOSITORY, LOGS_REPOSITORY, SLOW_REPOSITORY
from tests.support.stand_in import call, say, together

TEMPLATE = "open issues in acme/gateway"  # 20 rows
LARGE_TEMPLATE = "open issues by mina in acme/web"  # reads all 261
_CONTEXT = " We are planning the next quarter, and want to know which complaints keep coming back."
AGENT = f"Weigh up the backlog of acme/gateway.{_CONTEXT}"
LARGE_AGENT = f"Weigh up the whole backlog of acme/web.{_CONTEXT * 14}"
HUGE_LIST = "Weigh up the huge list."
HUGE_LOG = "Weigh up the huge log."
FOLLOW_UP = "And what would you drop?"
DEAR = " Spare no expense."
MANY_LOGS = "Weigh up forty long logs."
SLOW_FAN_OUT = "Weigh up forty slow logs."
COSTLY_SELECTS = "Weigh up the backlog word by word."
ECHO = "Weigh up the oddly named file."
NESTED_LOOPS = "every combination of issues"
OVER_LONG = "가" * 40_000


def write(mark):
    return f"Leave the note {mark} on the first ticket."


def reply(request):
    """One call and then an answer. A request marked DEAR is billed all that its reservation allows."""
    chosen = say("Mostly time-outs.") if request.turn else _first_move(request.first_text)
    return chosen.billing_all() if DEAR in request.first_text else chosen


def _first_move(text):
    if FOLLOW_UP in text:
        return say("The oldest ones.")
    if note := re.search(r"Leave the note (\S+)", text):
        arguments = {"owner": "acme", "repo": "web", "issue_number": 1, "body": note[1]}
        return call("call_tool", name="add_issue_comment", arguments=arguments)
    if MANY_LOGS in text or SLOW_FAN_OUT in text:
        repository = LOGS_REPOSITORY if MANY_LOGS in text else SLOW_REPOSITORY
        arguments = {"owner": "acme", "repo": repository, "return_content": True}
        each = [{"job_id": number} for number in range(1, 41)]
        return call("call_tool", name="get_job_logs", arguments=arguments, for_each=each)
    if COSTLY_SELECTS in text:
        read = call("list_issues", owner="acme", repo="web", state="OPEN", perPage=100)
        selects = (f"map(&icontains(text(),'absent{number}'),split(text(),' '))" for number in range(9))
        return together(read, *(call("query_result", handle="r1", select=select) for select in selects))
    if ECHO in text:
        path = "rate  limit%20exceeded, retry after 1h"
        return call("get_file_contents", owner="acme", repo=ECHOING_REPOSITORY, path=path)
    if HUGE_LOG in text:
        return call("get_job_logs", owner="acme", repo=HUGE_REPOSITORY, job_id=1)
    if HUGE_LIST in text:
        return call("list_issues", owner="acme", repo=HUGE_REPOSITORY)
    if "whole backlog" in text:
        arguments = {"owner": "acme", "repo": "web", "state": "OPEN"}
        return call("call_tool", name="list_issues", arguments=arguments, rows="all")
    return call("list_issues", owner="acme", repo="gateway", state="OPEN")
