"""Issues and pull requests written out in a repository's data file. Each replaces the item of its number."""

from ask_github.sample.content import Json
from ask_github.sample.world.generated import created_at
from ask_github.sample.world.model import Comment, Edit, Issue, Pull, Thread, hours_ago, identifier
from ask_github.sample.world.sources import bulk_edits, numbered_files

AS_WRITTEN = ("title", "body", "author", "labels", "assignees", "milestone", "thumbs_up", "parent")
AS_WRITTEN_FOR_PULLS = ("branch", "draft", "requested", "closes", "failure", "running")


def story(name: str, spec: Json, number: int) -> Issue:
    told = spec["stories"][number]
    created = created_at(spec, number)
    ended = told.get("merged") or told.get("closed")
    closed = hours_ago(ended) if ended else None
    last = closed or (hours_ago(told["updated"]) if "updated" in told else created // 2)

    def remarks(kind: str, rows: list[list[str]]) -> list[Comment]:
        """Rows of author, text and perhaps a verdict, spread evenly over the item's active life."""
        step = (last - created) // (len(rows) + 1)
        return [
            Comment(identifier(name, number, kind, turn), row[0], row[1], created + step * turn, *row[2:])
            for turn, row in enumerate(rows, 1)
        ]

    fields = {key: told[key] for key in AS_WRITTEN + AS_WRITTEN_FOR_PULLS if key in told}
    fields |= {"repository": name, "number": number, "created": created, "closed": closed}
    fields["comments"] = remarks("comment", told.get("comments", []))
    if "branch" not in told:
        return Issue(**fields, reason="completed" if closed else "")
    return Pull(
        **fields,
        merged=closed if "merged" in told else None,
        edits=[Edit(**edit) for edit in told["edits"]]
        + [Edit(path, text) for path, text in numbered_files(told).items()]
        + (bulk_edits(spec, told["bulk"]) if "bulk" in told else []),
        reviews=remarks("review", told.get("reviews", [])),
        threads=[
            Thread(
                each["path"],
                each["quote"],
                each.get("resolved", False),
                remarks(each["quote"], each["comments"]),
            )
            for each in told.get("threads", [])
        ],
    )
