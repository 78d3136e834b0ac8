"""Pull requests."""

from collections.abc import Callable

from ask_github.sample import OWNER
from ask_github.sample.content import Json
from ask_github.sample.tools import shapes
from ask_github.sample.tools.actions import check_run
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.tools.commits import changed_file, signature
from ask_github.sample.world.model import DAY, Change, Comment, Pull, Repository, Thread, blob_sha
from ask_github.sample.world.runs import run_of

MOST_COMMITS = 250
MOST_FILES_IN_A_DIFF = 300

ORDERS: dict[str, Callable[[Pull], int]] = {
    "created": lambda pull: pull.created,
    "updated": lambda pull: pull.updated,
    "popularity": lambda pull: len(pull.comments),
    "long-running": lambda pull: pull.created,
}


@tool
def list_pull_requests(call: Call) -> list[Json]:
    place = call.repository("list pull requests", "pulls")
    sort = call["sort"] or "created"
    # GitHub ignores a head that lacks its owner.
    head = call["head"] if ":" in (call["head"] or "") else None
    pulls = [
        pull
        for pull in place.pulls
        if (call["state"] or "open") in ("all", pull.state)
        and call["base"] in (None, place.base_of(pull))
        and head in (None, f"{OWNER}:{pull.branch}")
        and (sort != "long-running" or pull.created < -30 * DAY < pull.updated)
    ]
    direction = call["direction"] or ("desc" if sort == "created" else "asc")
    pulls.sort(key=ORDERS[sort], reverse=direction == "desc")
    return call.chosen_fields(listed_pull(call, place, pull) for pull in call.page(pulls))


def listed_pull(call: Call, place: Repository, pull: Pull) -> Json:
    repository = {"full_name": place.full_name, "description": place.spec["description"]}
    row = {
        "number": pull.number,
        "title": pull.title,
        "body": pull.body,
        "state": pull.state,
        "draft": pull.draft,
        "merged": False,  # GitHub's list endpoint lacks this field, so only merged_at tells.
        "html_url": pull.url,
        "user": shapes.minimal_user(pull.author),
        "labels": pull.labels,
        "assignees": pull.assignees,
        "requested_reviewers": pull.requested,
        "head": {"ref": pull.branch, "sha": pull.head.sha, "repo": repository},
        "base": {"ref": place.base_of(pull), "sha": pull.base_sha, "repo": repository},
        **shapes.times(call, pull),
        "merged_at": call.time(pull.merged),
        "milestone": pull.milestone,
    }
    return shapes.without_empty(row, "draft", "merged")


@tool
def pull_request_read(call: Call) -> object:
    def look(place: Repository) -> Pull | None:
        item = place.items.get(call["pullNumber"])
        return item if isinstance(item, Pull) else None

    place, pull = call.find("get pull request", f"pulls/{call['pullNumber']}", look)
    methods: dict[str, Callable[[], object]] = {
        "get": lambda: _detailed(call, place, pull),
        "get_diff": lambda: _diff(place, pull),
        "get_status": lambda: _status(call, pull),
        "get_files": lambda: [changed_file(change, with_patch=True) for change in call.page(pull.changes)],
        "get_commits": lambda: _commits(call, place, pull),
        "get_review_comments": lambda: _threads(call, pull),
        "get_check_runs": lambda: _check_runs(call, place, pull),
        "get_reviews": lambda: listed_reviews(call, pull),
        "get_comments": lambda: [
            shapes.minimal_comment(call, pull, each) for each in call.page(pull.comments)
        ],
    }
    return methods[call["method"]]()


def _detailed(call: Call, place: Repository, pull: Pull) -> Json:
    passes = run_of(place, pull).conclusion == "success"
    ready = "blocked" if pull.decision != "approved" else "clean" if passes else "unstable"
    merger = pull.closed_by or (pull.reviews[-1].author if pull.reviews else pull.author)
    details = {
        "merged": pull.merged is not None,
        "mergeable_state": "unknown" if pull.closed else "draft" if pull.draft else ready,
        "merged_by": pull.merged and merger,
        "additions": sum(change.additions for change in pull.changes),
        "deletions": sum(change.deletions for change in pull.changes),
        "changed_files": len(pull.changes),
        "commits": len(pull.commits),
        "comments": len(pull.comments),
    }
    return listed_pull(call, place, pull) | shapes.without_empty(details)


def _diff(place: Repository, pull: Pull) -> str:
    if len(pull.changes) > MOST_FILES_IN_A_DIFF:
        raise Refusal(
            f"failed to get pull request diff: GET {place.api_url}/pulls/{pull.number}: 406 Sorry, the diff "
            f"exceeded the maximum number of files ({MOST_FILES_IN_A_DIFF}). Consider using 'List pull "
            "requests files' API or locally cloning the repository instead. "
            "[{Resource:PullRequest Field:diff Code:too_large Message:}]"
        )
    return "".join(map(_file_diff, pull.changes))


def _file_diff(change: Change) -> str:
    path, old_mode, new_mode = change.path, change.old_mode, change.new_mode
    old, old_sha = (f"a/{path}", blob_sha(change.before)[:7]) if old_mode else ("/dev/null", "0000000")
    new, new_sha = (f"b/{path}", blob_sha(change.after)[:7]) if new_mode else ("/dev/null", "0000000")
    lines, index = [f"diff --git a/{path} b/{path}"], f"index {old_sha}..{new_sha}"
    if old_mode == new_mode:
        index += f" {new_mode}"
    elif old_mode and new_mode:
        lines += [f"old mode {old_mode}", f"new mode {new_mode}"]
    else:
        lines.append(f"new file mode {new_mode}" if new_mode else f"deleted file mode {old_mode}")
    if change.patch:
        lines += [index, f"--- {old}", f"+++ {new}", change.patch]
    return "\n".join(lines) + "\n"


def _status(call: Call, pull: Pull) -> Json:
    """Commit statuses come from outside services. They say nothing about GitHub Actions."""
    status = {
        "state": "success",
        "context": "licence/scan",
        "description": "No licence problems found",
        "target_url": f"https://licences.{OWNER}.example/{pull.repository}/{pull.number}",
        "created_at": call.time(pull.head.at + 40),
        "updated_at": call.time(pull.head.at + 40),
    }
    return {"state": "success", "sha": pull.head.sha, "total_count": 1, "statuses": [status]}


def _check_runs(call: Call, place: Repository, pull: Pull) -> Json:
    jobs = run_of(place, pull).jobs
    return {"total_count": len(jobs), "check_runs": [check_run(call, job) for job in call.page(jobs)]}


def _commits(call: Call, place: Repository, pull: Pull) -> list[Json]:
    return [
        {
            "sha": commit.sha,
            "html_url": f"{place.url}/commit/{commit.sha}",
            "message": commit.message,
            "author": signature(call, commit.author, commit.at),
        }
        for commit in call.page(pull.commits[:MOST_COMMITS])
    ]


def listed_reviews(call: Call, pull: Pull) -> list[Json]:
    reviews = [*pull.reviews, *filter(None, [pull.pending_review])]
    return [_review(call, pull, review) for review in call.page(reviews)]


def _review(call: Call, pull: Pull, review: Comment) -> Json:
    row = {
        "id": review.id,
        "state": review.verdict,
        "body": review.body,
        "html_url": f"{pull.url}#pullrequestreview-{review.id}",
        "user": shapes.minimal_user(review.author),
        "commit_id": review.commit_sha or pull.head.sha,
        "submitted_at": review is not pull.pending_review and call.time(review.at),
        "author_association": shapes.association(review.author),
    }
    return shapes.without_empty(row)


def _threads(call: Call, pull: Pull) -> Json:
    every = [*pull.threads, *pull.pending_threads]
    page, page_info = call.after_cursor(every)
    threads = [_thread(call, pull, thread) for thread in page]
    return {"review_threads": threads, "totalCount": len(every), "pageInfo": page_info}


def thread_id(thread: Thread) -> str:
    return shapes.node_id("PRRT", thread.comments[0].id)


def _line(pull: Pull, thread: Thread) -> int | None:
    """None once a later commit has removed what the thread is about."""
    change = next((change for change in pull.changes if change.path == thread.path), None)
    if change is None or thread.quote not in change.after:
        return None
    if thread.line is not None:
        return thread.line
    offset = change.after.index(thread.quote) if thread.quote else len(change.before) + 1
    return change.after.count("\n", 0, offset) + 1


def _thread(call: Call, pull: Pull, thread: Thread) -> Json:
    line = _line(pull, thread)
    comments = [
        {
            "body": comment.body,
            "path": thread.path,
            **shapes.without_empty({"line": line}),
            "author": comment.author,
            "created_at": call.time(comment.at),
            "updated_at": call.time(comment.at),
            "html_url": f"{pull.url}#discussion_r{comment.id}",
        }
        for comment in thread.comments
    ]
    return {
        "id": thread_id(thread),
        "is_resolved": thread.resolved,
        "is_outdated": line is None,
        "is_collapsed": thread.resolved,
        "comments": comments,
        "total_count": len(comments),
    }
