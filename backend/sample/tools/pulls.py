"""Pull requests."""

from collections.abc import Callable

from backend.sample import OWNER
from backend.sample.content import Json
from backend.sample.tools import shapes
from backend.sample.tools.actions import check_run
from backend.sample.tools.call import Call, Refusal, tool
from backend.sample.tools.commits import changed_file, signature
from backend.sample.world.model import DAY, Change, Comment, Pull, Repository, Thread, blob_sha
from backend.sample.world.runs import run_of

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
        and call["base"] in (None, place.default_branch)
        and head in (None, f"{OWNER}:{pull.branch}")
        and (sort != "long-running" or pull.created < -30 * DAY < pull.updated)
    ]
    direction = call["direction"] or ("desc" if sort == "created" else "asc")
    pulls.sort(key=ORDERS[sort], reverse=direction == "desc")
    return call.chosen_fields(_listed(call, place, pull) for pull in call.page(pulls))


def _listed(call: Call, place: Repository, pull: Pull) -> Json:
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
        "base": {"ref": place.default_branch, "sha": pull.base_sha, "repo": repository},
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
        "get_reviews": lambda: [_review(call, pull, review) for review in call.page(pull.reviews)],
        "get_comments": lambda: [
            shapes.minimal_comment(call, pull, each) for each in call.page(pull.comments)
        ],
    }
    return methods[call["method"]]()


def _detailed(call: Call, place: Repository, pull: Pull) -> Json:
    ready = "blocked" if pull.decision != "approved" else "unstable" if pull.failure else "clean"
    details = {
        "merged": pull.merged is not None,
        "mergeable_state": "unknown" if pull.closed else "draft" if pull.draft else ready,
        "merged_by": pull.merged and (pull.reviews[-1].author if pull.reviews else pull.author),
        "additions": sum(change.additions for change in pull.changes),
        "deletions": sum(change.deletions for change in pull.changes),
        "changed_files": len(pull.changes),
        "commits": len(pull.commits),
        "comments": len(pull.comments),
    }
    return _listed(call, place, pull) | shapes.without_empty(details)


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
    path, after = change.path, blob_sha(change.after)[:7]
    if change.before:
        header = f"index {blob_sha(change.before)[:7]}..{after} 100644\n--- a/{path}"
    else:
        header = f"new file mode 100644\nindex 0000000..{after}\n--- /dev/null"
    return f"diff --git a/{path} b/{path}\n{header}\n+++ b/{path}\n{change.patch}\n"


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


def _review(call: Call, pull: Pull, review: Comment) -> Json:
    row = {
        "id": review.id,
        "state": review.verdict,
        "body": review.body,
        "html_url": f"{pull.url}#pullrequestreview-{review.id}",
        "user": shapes.minimal_user(review.author),
        "commit_id": pull.head.sha,
        "submitted_at": call.time(review.at),
        "author_association": shapes.association(review.author),
    }
    return shapes.without_empty(row)


def _threads(call: Call, pull: Pull) -> Json:
    page, page_info = call.after_cursor(pull.threads)
    threads = [_thread(call, pull, thread) for thread in page]
    return {"review_threads": threads, "totalCount": len(pull.threads), "pageInfo": page_info}


def _thread(call: Call, pull: Pull, thread: Thread) -> Json:
    change = next(change for change in pull.changes if change.path == thread.path)
    offset = change.after.index(thread.quote) if thread.quote else len(change.before) + 1
    comments = [
        {
            "body": comment.body,
            "path": thread.path,
            "line": change.after.count("\n", 0, offset) + 1,
            "author": comment.author,
            "created_at": call.time(comment.at),
            "updated_at": call.time(comment.at),
            "html_url": f"{pull.url}#discussion_r{comment.id}",
        }
        for comment in thread.comments
    ]
    return {
        "id": shapes.node_id("PRRT", thread.comments[0].id),
        "is_resolved": thread.resolved,
        "is_outdated": False,
        "is_collapsed": thread.resolved,
        "comments": comments,
        "total_count": len(comments),
    }
