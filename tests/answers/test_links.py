import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ask_github.answers.links import GAP, check_links
from ask_github.answers.sources import Sources
from ask_github.results.result import Page, Result

WEB = "https://github.com/acme/web"
SHA = "ab12cd34" * 5


def fetched(tool, data, repo="web", **arguments):
    return Result(tool, {"owner": "acme", "repo": repo, **arguments}, (Page(orjson.dumps(data).decode()),))


def check(text, *more):
    results = [
        fetched(
            "list_issues", [{"number": 12, "title": "x", "body": "See https://docs.example/guide, 34 times"}]
        ),
        fetched("list_commits", [{"sha": SHA, "html_url": f"{WEB}/commit/{SHA}"}]),
        fetched("actions_list", [{"id": 9001, "name": "CI"}]),
        Result(
            "get_file_contents", {"owner": "acme", "repo": "web", "path": "src/a.py"}, (Page("x", uri="u"),)
        ),
        fetched("get_file_contents", [{"path": "app/(shop)/page.tsx"}]),
        *more,
    ]
    said = [f"about https://github.com/other/lib/pull/7 and {WEB}/issues?q=is%3Aopen"]
    return check_links(text, Sources(results, said, "https://github.com"))


@pytest.mark.parametrize(
    "text",
    [
        f"[it]({WEB}/issues/12)",
        f"{WEB}/issues/12#issuecomment-5.",
        f"<{WEB}/issues/12>에서 (**https://docs.example/guide**).",
        f"[run]({WEB}/actions/runs/9001)",
        f"[file]({WEB}/blob/main/src/a.py#L3)",
        f"[commit]({WEB}/commit/ab12cd3)",
        f"[repository]({WEB})",
        "[asked](https://github.com/other/lib/pull/7/files)",
        "https://docs.example/guide",
        "Map<K, V>, a[0] < b",
        "`![x](https://evil.example/a.png)`",
        "```\ncurl https://evil.example #12\n```",
        "issue #34 and C#12",
        '1. Call it:\n   ```js\n   handlers[name](fetch("http://localhost:3000"), <a href="x">)\n   ```',
        "> ```\n> a[0](b)\n> ```\nand ``x[`i`](y)``",
        f"**Open**: [all]({WEB}/issues?q=is%3Aopen), or write to <dev@example.com>",
        f"[the `test` job]({WEB}/actions/runs/9001) and [`src/a.py`]({WEB}/blob/main/src/a.py)",
        f"[[Bug] Crash]({WEB}/issues/12)",
        f"[page]({WEB}/blob/main/app/(shop)/page.tsx)",
    ],
)
def test_what_traces_and_what_is_code_stays(text):
    assert check(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"[it]({WEB}/issues/1)", "it"),
        (f"[it]({WEB}/issues/34)", "it"),
        (f"see {WEB}/actions/runs/900.", "see (link removed)."),
        ("[x](https://github.com/acme/secret/issues/12)", "x"),
        ("[x](https://docs.example/guide?leak=1)", "x"),
        (f"[x]({WEB}/issues/new?body=leak)", "x"),
        ("[x](javascript:alert) fns[i](y)", r"[x]\(javascript:alert) fns[i]\(y)"),
        *((f"[x]({WEB}/{page})", "x") for page in ("actions/runs/12", "commit/12", "releases/tag/12")),
        (f"[x]({WEB}/blob/main/title)", "x"),
        ("![shot](https://docs.example/guide)", "[shot](https://docs.example/guide)"),
        ("#12 and acme/web#12", f"[#12]({WEB}/issues/12) and [acme/web#12]({WEB}/issues/12)"),
        ("#12를 보세요", f"[#12]({WEB}/issues/12)를 보세요"),
        (f"https://docs.example/guide{GAP}", f"https://docs.example/guide {GAP}"),
        ("a `\n` ![a](//e.x) `", "a \\`\n\\` !\\[a\\]\\(//e.x) \\`"),
        (f"{WEB}/issues/12에서", f"<{WEB}/issues/12>에서"),
        *(
            (f"https://docs.example/guide{tail}", f"<https://docs.example/guide>{tail}")
            for tail in ("'leak'", "(leak)", "[leak]", "|leak", "`leak`", "\\_leak", '"@evil.example')
        ),
        ("Promise<string>", r"Promise\<string>"),
        ("in ab12cd3.", f"in [ab12cd3]({WEB}/commit/ab12cd3)."),
    ],
)
def test_links_are_removed_or_added(text, expected):
    assert check(text) == expected


def test_a_number_in_two_repositories_is_not_guessed():
    assert check("#12", fetched("list_issues", [{"number": 12}], repo="api")) == "#12"


PIECES = [
    "!",
    "[",
    "]",
    "(",
    ")",
    "`",
    "``",
    "```",
    "\n",
    "\n\n",
    " ",
    "    ",
    "\\",
    "<",
    ">",
    "> ",
    "- ",
    ":",
    "x",
    GAP,
]
PIECES += [
    "https://evil.example/a",
    "//evil.example/a",
    "https://docs.example/guide",
    "<img src=",
    "![a](",
    "#12",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_markup_renders_an_image_or_an_untraced_link(text):
    checked = check(text)
    html = MarkdownIt().render(checked)
    assert "<img" not in html
    assert 'href="https://evil' not in html and 'href="//evil' not in html
    assert checked.count(GAP) == text.count(GAP)
