"""The viewer, teams and collaborators."""

from ask_github.sample import OWNER, VIEWER
from ask_github.sample.content import Json, content
from ask_github.sample.tools import shapes
from ask_github.sample.tools.call import Call, Refusal, tool
from ask_github.sample.world.model import DAY


@tool
def get_me(call: Call) -> Json:
    me = shapes.person(VIEWER)
    details = {
        "name": me["name"],
        "company": f"@{OWNER}",
        "location": me["location"],
        "email": shapes.email(VIEWER),
        "bio": me["bio"],
        "public_repos": 0,
        "public_gists": 0,
        "followers": 41,
        "following": 17,
        "created_at": call.time(-2900 * DAY),
        "updated_at": call.time(-12 * DAY),
    }
    return shapes.minimal_user(VIEWER) | {"details": details}


@tool
def get_teams(call: Call) -> list[Json] | None:
    organisation, login = content("organisation"), (call["user"] or VIEWER).lower()
    if login not in organisation["people"]:
        raise Refusal(f"Failed to find teams: Could not resolve to a User with the login of '{login}'.")
    teams = [
        {"name": slug.capitalize(), "slug": slug, "description": organisation["teams"][slug]}
        for slug in shapes.person(login).get("teams", ())
    ]
    return [{"org": OWNER, "teams": teams}] if teams else None


@tool
def get_team_members(call: Call) -> list[str] | None:
    if call["org"].lower() != OWNER:
        cause = f"Could not resolve to an Organization with the login of '{call['org']}'."
        raise Refusal(f"Failed to get team members: {cause}")
    people = content("organisation")["people"]
    # GitHub's server answers null for a team that does not exist.
    return [login for login in people if call["team_slug"].lower() in people[login].get("teams", ())] or None


@tool
def list_repository_collaborators(call: Call) -> Json:
    logins = call.repository("list collaborators", "collaborators").spec["people"]
    rows = [
        {"login": login, "id": shapes.minimal_user(login)["id"], "role_name": "write" if rank else "admin"}
        for rank, login in enumerate(logins)
        if call["affiliation"] != "outside" or shapes.association(login) != "MEMBER"
    ]
    page, last = call.page_number, -(-len(rows) // call.page_size)
    return {
        "items": call.page(rows),
        "nextPage": page + 1 if page < last else 0,
        "prevPage": page - 1,
        "firstPage": int(page > 1),
        "lastPage": last if page < last else 0,
    }
