"""Recorded REST replies, turned into the 30-row lists that GitHub's MCP server would send.

Kinds with no recorded page of 30 are pooled from shorter replies. The views were tuned on the recordings
of hub4j/github-api, so measure on others, such as tests/ReplayData of PyGithub.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ask_github.results.envelope import open_envelope
from ask_github.results.result import parse_json

ROWS = 30
Row = dict[str, Any]


def keep(row: Row | None, names: str, **more: Any) -> Row:
    """Some of a row's fields, leaving out empty ones as the server does."""
    kept = {name: (row or {}).get(name) for name in names.split()} | more
    return {name: value for name, value in kept.items() if value not in (None, "", [], {})}


def user(row: Row | None) -> Row:
    return keep(row, "login id avatar_url", profile_url=(row or {}).get("html_url"))


def names(rows: list[Row] | None, key: str) -> list[str]:
    return [row[key] for row in rows or ()]


def issue(row: Row) -> Row:
    author = keep(row["user"], "login")
    return keep(
        row,
        "number title body state comments created_at updated_at",
        user=author,
        labels=names(row["labels"], "name"),
    )


def pull_request(row: Row) -> Row:
    ends = {
        end: keep(row[end], "ref sha", repo=keep(row[end]["repo"], "full_name description"))
        for end in ("head", "base")
    }
    people = {key: names(row.get(key), "login") for key in ("assignees", "requested_reviewers")}
    plain = "number title body state draft html_url created_at updated_at closed_at merged_at"
    return keep(
        row,
        plain,
        merged=False,
        user=user(row["user"]),
        labels=names(row.get("labels"), "name"),
        **people,
        **ends,
    )


def commit(row: Row) -> Row:
    accounts = {key: user(row[key]) for key in ("author", "committer")}
    return keep(row, "sha html_url", commit=keep(row["commit"], "message author committer"), **accounts)


def repository(row: Row) -> Row:
    return keep(
        row,
        "id name full_name description html_url language stargazers_count forks_count open_issues_count "
        "updated_at created_at topics private fork archived default_branch",
    )


def comment(row: Row) -> Row:
    reactions = {key: count for key, count in row.get("reactions", {}).items() if key != "url"}
    return keep(
        row,
        "id body html_url author_association created_at updated_at",
        user=user(row["user"]),
        reactions=reactions,
    )


def run(row: Row) -> Row:
    return keep(
        row,
        "id name display_title workflow_id run_number run_attempt event status conclusion head_branch "
        "head_sha path html_url created_at updated_at run_started_at",
        head_commit=keep(row["head_commit"], "message"),
        **{key: user(row.get(key)) for key in ("actor", "triggering_actor")},
    )


def release(row: Row) -> Row:
    return keep(
        row, "id tag_name name body html_url published_at prerelease draft", author=user(row["author"])
    )


def tag(row: Row) -> Row:
    return keep(row, "name", sha=row["commit"]["sha"])


@dataclass(frozen=True)
class PayloadKind:
    tool: str
    marks: str
    """Fields that only this kind of row has."""
    reduce: Callable[[Row], Row] = dict


KINDS = {
    "pull requests": PayloadKind("list_pull_requests", "number head base title", pull_request),
    "issue search": PayloadKind("search_issues", "number title score"),
    "issues": PayloadKind("list_issues", "number title labels comments_url", issue),
    "commits": PayloadKind("list_commits", "sha commit parents author", commit),
    "workflow runs": PayloadKind("actions_list", "run_number workflow_id head_commit", run),
    "releases": PayloadKind("list_releases", "tag_name author", release),
    "repositories": PayloadKind("search_repositories", "full_name stargazers_count", repository),
    "notifications": PayloadKind("list_notifications", "subject reason"),
    "comments": PayloadKind("issue_read", "body issue_url user", comment),
    "tags": PayloadKind("list_tags", "name zipball_url commit", tag),
}


def recorded_lists(folder: Path) -> Iterator[tuple[str, list[Row]]]:
    """Lists of 30 distinct rows: recorded pages, then rows pooled from shorter replies."""
    pools: dict[str, dict[str, Row]] = defaultdict(dict)
    seen = set()
    for path in sorted(folder.rglob("*.json")):
        data = parse_json(path.read_text("utf-8", "replace"))
        envelope = open_envelope(data)
        rows = envelope.rows if envelope else [data]
        if not rows or not isinstance(rows[0], dict):
            continue
        name = next((name for name, kind in KINDS.items() if set(kind.marks.split()) <= rows[0].keys()), None)
        if name and len(rows) < ROWS:
            pools[name] |= {identity(row): row for row in rows}
        elif name and identity(rows[0]) not in seen:
            seen.add(identity(rows[0]))
            yield name, rows[:ROWS]
    for name, pool in pools.items():
        rows = list(pool.values())
        yield from ((name, rows[start : start + ROWS]) for start in range(0, len(rows) - ROWS + 1, ROWS))


def identity(row: Row) -> str:
    return str(row.get("url") or row.get("zipball_url"))
