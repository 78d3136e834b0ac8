"""Search over code, commits, repositories and people."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from ask_github.sample.content import Json, content
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call, tool
from ask_github.sample.tools.commits import minimal_commit
from ask_github.sample.tools.query import Qualifier, Query, among, count, date, one_of, user
from ask_github.sample.world.model import Commit, Repository, blob_sha, identifier

LANGUAGES = {
    "go": "go",
    "json": "json",
    "kt": "kotlin",
    "md": "markdown",
    "py": "python",
    "rs": "rust",
    "sql": "sql",
    "tf": "hcl",
    "ts": "typescript",
    "tsx": "typescript",
    "yml": "yaml",
}
FRAGMENT_MARGIN = 100


class File(NamedTuple):
    place: Repository
    path: str
    text: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def extension(self) -> str:
        return self.path.rpartition(".")[2]


@tool
def search_code(call: Call) -> Json:
    qualifiers: dict[str, Qualifier] = {
        "path": lambda part: lambda file: fnmatchcase(f"/{file.path.lower()}", f"*{part}*"),
        "filename": lambda name: lambda file: file.name.lower().startswith(name),
        "extension": among(lambda file: [file.extension]),
        "language": among(lambda file: [file.extension, LANGUAGES.get(file.extension, "")]),
    }
    query = Query(call, "code", call["query"], qualifiers)
    files = [
        File(place, path, body)
        for place in query.repositories()
        for path, body in sorted(place.head.files.items())
        if isinstance(body, str)
    ]
    in_text, in_path = query.searches("file"), query.searches("path", by_default=False)
    found = query.select(files, lambda file: file.text * in_text + file.path * in_path)
    return query.results(found, lambda file: _code_result(file, query.values("")))


def _code_result(file: File, words: list[str]) -> Json:
    sha, matches = blob_sha(file.text), []
    for word in words[:2]:
        if (at := file.text.lower().find(word)) >= 0:
            start, end = max(at - FRAGMENT_MARGIN, 0), at + len(word)
            match = {
                "object_url": f"{file.place.api_url}/contents/{file.path}?ref={file.place.head.sha}",
                "object_type": "FileContent",
                "property": "content",
                "fragment": file.text[start : end + FRAGMENT_MARGIN],
                "matches": [{"text": file.text[at:end], "indices": [at - start, end - start]}],
            }
            matches.append(match)
    row = {"name": file.name, "path": file.path, "sha": sha, "repository": file.place.full_name}
    return row | shapes.without_empty({"text_matches": matches})


@tool
def search_commits(call: Call) -> Json:
    when = date(call, lambda commit: commit.at)
    qualifiers: dict[str, Qualifier] = {
        "author": user(lambda commit: [commit.author]),
        "author-name": lambda name: lambda commit: name in shapes.person(commit.author)["name"].lower(),
        "author-email": among(lambda commit: [shapes.email(commit.author)]),
        "author-date": when,
        "committer-date": when,
        "hash": lambda start: lambda commit: commit.sha.startswith(start),
        "merge": one_of(true=lambda _: False, false=lambda _: True),
    }
    query = Query(call, "commits", call["query"], qualifiers)
    places = {commit: place for place in query.repositories() for commit in place.head.ancestry()}
    found = query.select(places, lambda commit: commit.message)
    query.sort(found, {"author-date": lambda commit: commit.at}, "author-date")

    def shape(commit: Commit) -> Json:
        place = places[commit]
        reference = {"full_name": place.full_name, "html_url": place.url, "private": True}
        return minimal_commit(call, place, commit) | {"repository": reference}

    return query.results(found, shape)


@tool
def search_repositories(call: Call) -> Json:
    never = one_of(true=lambda _: False, false=lambda _: True)
    qualifiers: dict[str, Qualifier] = {
        "language": among(lambda place: [place.spec["language"]]),
        "topic": among(lambda place: place.spec["topics"]),
        "stars": count(lambda place: place.spec["stars"]),
        "pushed": date(call, lambda place: place.head.at),
        "created": date(call, lambda place: place.created),
        "is": one_of(private=lambda _: True, public=lambda _: False),
        "archived": never,
        "fork": one_of(true=lambda _: True, false=lambda _: True, only=lambda _: False),
    }
    query = Query(call, "repositories", call["query"], qualifiers)

    def text_of(place: Repository) -> str:
        parts = {
            "name": place.full_name,
            "description": place.spec["description"],
            "topics": place.spec["topics"],
        }
        return " ".join(str(text) for part, text in parts.items() if query.searches(part))

    found = query.select(query.repositories(), text_of)
    query.sort(
        found, {"stars": lambda place: place.spec["stars"], "updated": lambda place: place.head.at}, "stars"
    )
    return query.results(found, lambda place: found_repository(call, place))


def found_repository(call: Call, place: Repository) -> Json:
    row = {
        "id": identifier(place.name, digits=9),
        "name": place.name,
        "full_name": place.full_name,
        "description": place.spec["description"],
        "html_url": place.url,
        "language": place.spec["language"],
        "stargazers_count": place.spec["stars"],
        "forks_count": place.spec["stars"] // 9,
        "open_issues_count": sum(not item.closed for item in place.items.values()),  # with pull requests
        "updated_at": call.time(place.head.at),
        "created_at": call.time(place.created),
        "topics": place.spec["topics"],
        "private": True,
        "fork": False,
        "archived": False,
        "default_branch": place.default_branch,
    }
    return row if call["minimal_output"] else row | shapes.full_repository(place)


@tool
def search_users(call: Call) -> Json:
    qualifiers: dict[str, Qualifier] = {
        "location": among(lambda login: [shapes.person(login)["location"]]),
        "type": one_of(user=lambda _: True, org=lambda _: False),
    }
    query = Query(call, "users", call["query"], qualifiers)
    people = content("organisation")["people"]
    found = query.select(people, lambda login: f"{login} {people[login]['name']} {shapes.email(login)}")
    return query.results(found, shapes.minimal_user)
