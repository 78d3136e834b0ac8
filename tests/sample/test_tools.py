from base64 import b64decode
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest


async def test_cursors_walk_every_issue_once(sample):
    numbers, after = [], None
    while after is not False:
        page = await sample(
            "list_issues", repo="web", state="OPEN", perPage=100, after=after, fields=["number"]
        )
        numbers += [issue["number"] for issue in page["issues"]]
        after = page["pageInfo"]["hasNextPage"] and page["pageInfo"]["endCursor"]
    assert page["issues"][0].keys() == {"number"}
    assert len(numbers) == page["totalCount"] > 200
    assert numbers == sorted(set(numbers), reverse=True)


async def test_page_numbers_agree_with_the_search_total(sample):
    pages = [await sample("list_pull_requests", repo="web", page=page) for page in (1, 2, 3)]
    found = await sample("search_pull_requests", repo="web", query="is:open")
    assert [len(page) for page in pages] == [30, found["total_count"] - 30, 0]
    assert found["total_count"] > 50


async def test_issues_are_filtered_and_sorted(sample):
    since = "2026-09-01"
    page = await sample(
        "list_issues", repo="web", labels=["BUG"], since=since, orderBy="COMMENTS", direction="DESC"
    )
    counts = [issue.get("comments", 0) for issue in page["issues"]]
    assert counts == sorted(counts, reverse=True) and counts[0] > counts[-1]
    assert all("bug" in issue["labels"] and issue["updated_at"] >= since for issue in page["issues"])


@pytest.mark.parametrize("zone", ["UTC", "Asia/Seoul", "America/Los_Angeles"])
@pytest.mark.parametrize("hour", [0, 7, 8, 14, 15, 23])
async def test_something_was_merged_yesterday_everywhere(sample, zone, hour):
    sample.now = sample.now.replace(hour=hour, minute=59).astimezone(ZoneInfo(zone))
    start = sample.now.replace(hour=0, minute=0) - timedelta(days=1)
    period = f"{start.isoformat()}..{(start + timedelta(days=1, seconds=-1)).isoformat()}"
    found = await sample("search_pull_requests", query=f"repo:acme/frontend-v2 merged:{period}")
    assert {pull["number"] for pull in found["items"]} >= {209, 210, 211, 212}


async def test_an_issue_leads_to_its_fix_and_its_release(sample):
    issue = await sample("issue_read", repo="web", method="get", issue_number=588)
    (fix,) = issue["closed_by_pull_requests"]["references"]
    release = await sample("get_latest_release", repo="web")
    assert (fix["number"], fix["state"], release["tag_name"]) == (592, "MERGED", "v3.8.1")
    assert "in #592" in release["body"]
    for tag, fixed in (("v3.8.0", False), ("refs/tags/v3.8.1", True)):
        file = await sample.raw("get_file_contents", repo="web", path="src/checkout/pay.ts", ref=tag)
        assert ("Idempotency-Key" in file.content[1].resource.text) == fixed


async def test_the_large_pull_request_agrees_with_itself(sample):
    arguments = {"repo": "web", "pullNumber": 600}
    pull = await sample("pull_request_read", method="get", **arguments)
    files = await sample("pull_request_read", method="get_files", perPage=100, **arguments)
    diff = await sample.text("pull_request_read", method="get_diff", **arguments)
    assert pull["changed_files"] == len(files) == diff.count("diff --git ") == 60
    assert pull["additions"] == diff.count("\n+") - 60
    assert all(f"+++ b/{file['filename']}\n{file['patch']}\n" in diff for file in files)
    assert {"package-lock.json", "src/generated/schema.ts"} < {file["filename"] for file in files}
    assert len(diff) > 100_000


async def test_files_come_as_embedded_resources(sample):
    note, long = (await sample.raw("get_file_contents", repo="web", path="/src/lib/sdk.ts")).content
    assert note.text.startswith("successfully downloaded text file (SHA: ")
    assert "Promise<string>" in long.resource.text and long.resource.text.count("\n") > 1000
    _, image = (await sample.raw("get_file_contents", repo="web", path="docs/logo.png")).content
    assert b64decode(image.resource.blob).startswith(b"\x89PNG")
    assert "src/checkout/pay.ts" in await sample.text("get_file_contents", repo="web", path="pay.ts")
    listing = await sample("get_file_contents", repo="web", path="src/lib/", fields=["name"])
    assert listing == [{"name": "client.ts"}, {"name": "sdk.ts"}]


async def test_commits_are_filtered_by_path_and_found_by_short_sha(sample):
    fix, first = await sample("list_commits", repo="api", path="app/billing/dates.py")
    assert first["commit"]["message"] == "Import the project"
    commit = await sample("get_commit", repo="api", sha=fix["sha"][:9], detail="full_patch")
    assert commit["author"]["login"] == "jihoon" and "+from zoneinfo" in commit["files"][0]["patch"]


@pytest.mark.parametrize(
    ("repo", "branch", "cause", "in_default_tail"),
    [
        ("web", "feat/stack-coupons", "-2000", False),
        ("api", "feat/partial-refunds", "assert 9999 == 10000", False),
        ("gateway", "main", "DATA RACE", False),
        ("frontend-v2", "chore/order-customer", "TS2339", True),
        ("indexer", "feat/count-documents", "borrow of moved value", True),
        ("mobile", "feat/tracking-deep-link", "NullPointerException", True),
        ("infra", "chore/debian-13", "Unable to locate package libssl1.1", True),
        ("infra", "feat/backup-key", "kms:DescribeKey", True),
    ],
)
async def test_a_failed_run_has_a_long_log_with_its_cause(sample, repo, branch, cause, in_default_tail):
    runs = await sample(
        "actions_list", repo=repo, method="list_workflow_runs", workflow_runs_filter={"branch": branch}
    )
    run = runs["workflow_runs"][0]
    assert run["conclusion"] == "failure"

    async def log(**arguments):
        result = await sample("get_job_logs", repo=repo, run_id=run["id"], failed_only=True, **arguments)
        (only,) = result["logs"]
        return only

    assert "logs_content" not in await log()
    tail = (await log(return_content=True))["logs_content"]
    whole = await log(return_content=True, tail_lines=5000)
    lines = whole["logs_content"].split("\n")
    assert tail.split("\n") == lines[-500:] and len(lines) == whole["original_length"]
    assert (cause in tail) == in_default_tail
    assert cause in whole["logs_content"] and len(whole["logs_content"]) > 100_000
    assert "\x1b[" in whole["logs_content"] and "«" not in whole["logs_content"]
    assert datetime.fromisoformat(lines[-1].split()[0]) < sample.now


async def test_a_check_run_is_a_job_with_a_log(sample):
    checks = await sample("pull_request_read", repo="web", method="get_check_runs", pullNumber=612)
    conclusions = {check["name"]: check["conclusion"] for check in checks["check_runs"]}
    assert conclusions == {"lint": "success", "typecheck": "success", "test": "failure"}
    log = await sample("get_job_logs", repo="web", job_id=checks["check_runs"][2]["id"], return_content=True)
    assert "1 failed" in log["logs_content"]


async def test_alerts_are_filtered(sample):
    (critical,) = (await sample("list_dependabot_alerts", repo="web", severity="critical"))["alerts"]
    assert critical["dependency"]["package"]["name"] == "image-resize"
    (finding,) = await sample("list_code_scanning_alerts", repo="api", severity="high")
    assert finding["most_recent_instance"]["location"]["start_line"] == 5
    (leak,) = await sample("list_secret_scanning_alerts", repo="api", state="open")
    assert leak["secret"].startswith("ghp_") and len(leak["secret"]) == 40


async def test_notifications_are_unread_by_default(sample):
    unread = await sample("list_notifications", perPage=100)
    everything = await sample("list_notifications", perPage=100, filter="include_read_notifications")
    assert unread == [each for each in everything if each["unread"]] != everything
    assert {"review_requested", "mention"} <= {each["reason"] for each in unread}
