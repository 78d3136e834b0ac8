import pytest
from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ask_github.core.caller import Caller, WriteMode
from ask_github.github.confinement import Confinement
from ask_github.github.errors import ErrorKind, ToolError
from ask_github.library.prompts import shipped_prompts
from ask_github.results.result import Page, Result
from ask_github.store.ledger import tool_calls
from tests.support.product import product

LISTED = ("acme/api", "acme/web", "labs/*")
WEB = {"owner": "Acme", "repo": "Web"}
INFRA_ONLY = Caller("bot", github_login="mina", repositories=("acme/infra",))


def sent(current, tool, **arguments):
    return Confinement(LISTED).allowed(current.tools[tool], arguments)


@pytest.mark.parametrize(
    ("query", "confined", "narrowed"),
    [
        ("is:open repo:acme/web", "repo:acme/web is:open", False),
        ('org:labs label:"good first"', 'user:labs label:"good first"', False),
        ("repo:labs/x (a OR b) -repo:acme/api", "repo:labs/x (a OR b) -repo:acme/api", False),
        ("author:kim", "repo:acme/api repo:acme/web user:labs author:kim", True),
        ("ORG:Acme crash", "repo:acme/api repo:acme/web crash", True),
    ],
)
def test_a_search_is_led_by_qualifiers_that_confine_it(current, query, confined, narrowed):
    confinement = Confinement(LISTED)
    assert confinement.allowed(current.tools["search_issues"], {"query": query}) == {"query": confined}
    assert bool(confinement.note) is narrowed


def test_a_searchs_arguments_become_a_qualifier_since_the_server_may_ignore_them(current):
    assert sent(current, "search_issues", query="-repo:a/b", **WEB)["query"] == "repo:Acme/Web -repo:a/b"


@pytest.mark.parametrize(
    "query",
    [
        "repo:acme/infra",
        "repo:acme/web repo:acme/infra",
        "org:acm",
        "repo:acme/web,acme/infra",
        'repo:acme/web "repo:acme/infra"',
        'repo:acme/web "re"po:acme/infra',
        'repo:"acme/infra"',
        "repo:acme/web (user:other)",
        "repo:acme/web a OR b",
        'repo:acme/web a "OR" b',
        'repo:acme/web "(" a OR b ")"',
        "repo:acme/web /(/ a OR b /)/",
        "NOT repo:acme/web",
        'repo:acme/web "open',
        "enterprise:acme",
        "field.priority:high",
    ],
)
def test_a_search_that_could_go_elsewhere_is_refused(current, query):
    with pytest.raises(ToolError, match="this key is confined to acme/api, acme/web, labs/"):
        sent(current, "search_code", query=query)


@given(
    st.lists(
        st.sampled_from([*'"() -/', " ", "repo:", "org:", "acme/web", "evil", "evil/x", "OR", "re", "po:"])
    )
)
def test_no_search_that_is_sent_includes_another_owner(current, pieces):
    try:
        query = sent(current, "search_issues", query="".join(pieces))["query"]
    except ToolError:
        return
    terms = query.replace('"', "").replace("(", " ").split()
    assert terms[0] in ("repo:acme/web", "repo:acme/api") or terms[0].startswith("repo:acme/web")
    assert not [term for term in terms if term.startswith(("repo:evil", "org:evil"))]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("list_issues", {"owner": "acme", "repo": "infra"}),
        ("list_issues", {"owner": "labs", "repo": "x/../../acme/infra"}),
        ("list_discussions", {"owner": "labs"}),
        ("list_gists", {}),
        ("search_users", {"query": "kim"}),
        ("get_file_contents", WEB | {"path": "../../infra/contents/x"}),
        ("get_release_by_tag", WEB | {"tag": "%2e%2e/%2e%2e/%2e%2e/infra/releases"}),
        ("push_files", WEB | {"files": [{"path": "../x", "content": ""}]}),
        ("sub_issue_write", WEB | {"method": "add", "issue_number": 1, "sub_issue_id": 9}),
        ("pull_request_review_write", WEB | {"method": "resolve_thread", "threadId": "T"}),
        ("discussion_comment_write", WEB | {"method": "delete", "commentNodeID": "C"}),
        ("create_pull_request", WEB | {"head": "other:main"}),
        ("fork_repository", WEB),
    ],
)
def test_a_call_that_could_go_elsewhere_is_refused(current, tool, arguments):
    with pytest.raises(ToolError) as refused:
        sent(current, tool, **arguments)
    assert refused.value.kind is ErrorKind.NOT_PERMITTED


def test_prose_may_say_anything(current):
    comment = WEB | {"issue_number": 1, "body": "../x and repo:acme/infra"}
    assert sent(current, "add_issue_comment", **comment) == comment


def test_what_github_brings_from_elsewhere_is_held_back(current):
    def screened(tool, data):
        return Confinement(LISTED).screened(current.tools[tool], Result(tool, {}, (Page.of(data),))).data

    here = {"html_url": "https://github.com/acme/web/issues/1"}
    elsewhere = {"title": "Secret", "url": "https://github.com/acme/infra/issues/2"}
    assert screened("issue_read", here | {"parent": elsewhere}) == snapshot(
        {
            "html_url": "https://github.com/acme/web/issues/1",
            "parent": {"title": "(in a repository that this key may not read)"},
        }
    )
    for tool, data in (
        ("issue_read", elsewhere),
        ("search_issues", {"total_count": 2, "items": [here, elsewhere]}),
        ("search_code", {"total_count": 1, "items": [{"path": "a", "repository": "acme/infra"}]}),
        ("search_repositories", {"total_count": 1, "items": [{"full_name": "acme/infra"}]}),
    ):
        with pytest.raises(ToolError, match="another repository") as refused:
            screened(tool, data)
        assert "infra" not in refused.value.message


async def test_a_confined_key_learns_nothing_of_other_repositories(stand_in):
    async with product() as app:
        everything = Caller("bot", github_login="mina")
        wide = await app.ask("open PRs", caller=everything)  # which also fills the caches
        assert "acme/web" in wide.text or "acme/api" in wide.text
        seen = await app.ask("open PRs in acme/web", caller=everything)
        before = len(await app.rows(tool_calls))

        answers = [
            await app.ask(text, caller=INFRA_ONLY)
            for text in ("open PRs", "my open PRs", "open PRs in infra")
        ]
        assert [
            answer.text for answer in answers if "acme/web" in answer.text or "acme/api" in answer.text
        ] == []
        assert "Only this key's repositories were searched: `acme/infra`." in answers[1].text
        assert answers[2].status == "ok" and "Only this key" not in answers[2].text

        refused = await app.ask("open PRs in acme/web", caller=INFRA_ONLY)
        assert refused.status == "refused" and "acme/web is out of reach" in refused.text
        assert refused.model_calls == 0
        assert (await app.ask("more", thread=seen.thread, caller=INFRA_ONLY)).status == "invalid"
        assert not [
            row
            for row in (await app.rows(tool_calls))[before:]
            if "web" in str(row.arguments) and not row.error
        ]


async def test_a_fan_out_and_a_confirmed_write_are_checked_call_by_call():
    async with product() as app:
        caller = Caller("bot", writes=WriteMode.CONFIRM, repositories=("acme/infra",))
        session = await app.services.github.session(caller, shipped_prompts())
        both = await session.read_each("list_tags", {"owner": "acme"}, [{"repo": "infra"}, {"repo": "web"}])
        assert [part.error for part in both.parts] == snapshot(
            [None, "acme/web is out of reach: this key is confined to acme/infra."]
        )
        comment = {"owner": "acme", "repo": "web", "issue_number": 1, "body": "x"}
        with pytest.raises(ToolError, match="out of reach"):
            session.check("add_issue_comment", comment)
        with pytest.raises(ToolError, match="out of reach"):
            await session.send_write("add_issue_comment", comment)
        assert "list_tags" in session.permitted and "search_users" not in session.permitted
