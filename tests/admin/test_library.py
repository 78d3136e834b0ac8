import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ask_github.admin.editing import with_keys
from ask_github.github.notes import TOOL_NOTES
from ask_github.library.prompts import shipped_prompts
from tests.support.panel import panel

LABELS = "golden/labels.yaml"
NOTES = [
    "",
    "# only a comment",
    "{hint: flow, enabled: no}",
    "  hint: indented\n",
    "routing_text: |\n  old\n  text\n\n# why\nhint: 열린 # kept\n",
    "hint: 😀 x\nrouting_text:\nenabled: false\ndefaults:\n  state: open",
]


@given(
    st.sampled_from(NOTES), st.text(st.sampled_from(list("a가😀 \n#:'\"-{no")), min_size=1).map("x{}".format)
)
def test_setting_a_key_keeps_the_rest_of_the_entry(text, value):
    edited = with_keys(text, {"routing_text": value, "enabled": None})
    expected = TOOL_NOTES.parse("t", text).model_copy(update={"routing_text": value, "enabled": True})
    assert TOOL_NOTES.parse("t", edited) == expected
    assert all(comment in edited for comment in re.findall("#.*", text))


async def test_a_tool_that_is_switched_off_is_not_run_and_comes_back_as_shipped():
    async with panel() as opened:
        await opened.send("PATCH", "api/tools/list_pull_requests", enabled=False)
        tool = await opened.get("api/tools/list_pull_requests")
        assert (tool["enabled"], tool["core"], bool(tool["hint"])) == (False, False, True)
        found = await opened.get("api/playground", request="open PRs in acme/web")
        run = (await opened.send("POST", "api/playground/run", request="open PRs in acme/web")).json()
        assert {step["tool"] for step in run["record"]["steps"]} == {"search_pull_requests"}
        assert "list_pull_requests" not in [score["tool"] for score in found["scores"]]
        stale = await opened.send("PATCH", "api/tools/list_pull_requests", routing_text="x", base="old")
        assert stale.status_code == 409
        await opened.send("PATCH", "api/tools/list_pull_requests", enabled=True)
        assert (await opened.product.services.library.latest()).files == shipped_prompts().files


async def test_examples_are_added_once_without_secrets_and_removed():
    async with panel() as opened:
        for _ in range(2):
            await opened.send("POST", "api/examples", text=f"use\tghp_{'a' * 36}\nnow", tools=["get_me"])
        first, second = (await opened.get("api/tools/get_me"))["requests"][:2]
        assert (first["path"], second["shipped"], "ghp_" in first["text"]) == (
            "examples/team.tsv",
            True,
            False,
        )
        assert (await opened.send("POST", "api/examples", text="x", tools=["none"])).status_code == 404
        await opened.send("POST", "api/examples/remove", text=first["text"])
        assert (await opened.get("api/tools/get_me"))["requests"][0] == second


async def test_the_second_of_two_editors_is_refused_and_a_rollback_restores(any_database):
    path = "system/agent.md"
    async with panel() as opened:
        start = await opened.get("api/library/entry", path=path)
        save = {"path": path, "base": start["base"]}
        assert (await opened.send("PUT", "api/library/entry", text="Mine.", **save)).status_code == 204
        assert (await opened.send("PUT", "api/library/entry", text="Theirs.", **save)).status_code == 409
        assert (await opened.send("POST", "api/library/rollback", revision=0, **save)).status_code == 409
        back = await opened.get("api/library/revision", path=path, revision=0)
        assert "-Mine." in back["diff"]
        await opened.send("POST", "api/library/rollback", path=path, revision=0, base=back["base"])
        end = await opened.get("api/library/entry", path=path)
        assert (end["text"], end["origin"]) == (start["text"], "shipped")
        assert [change["action"] for change in await opened.get("api/audit/changes")].count("reset") == 1


async def test_a_test_before_saving_finds_the_fault_and_saves_nothing():
    text = shipped_prompts().files[LABELS]
    async with panel() as opened:
        broken = await opened.send("POST", "api/library/check", path=LABELS, text=f"colour: red\n{text}")
        assert (broken.status_code, f"{LABELS}, line 1" in broken.json()["detail"]) == (400, True)
        wrong = text.replace("tests:\n", "tests:\n  - no pattern fits this\n")
        check = (await opened.send("POST", "api/library/check", path=LABELS, text=wrong)).json()
        assert [case["title"] for case in check["evals"]["regressions"]] == ["no pattern fits this"]
        assert (await opened.get("api/library/entry", path=LABELS))["text"] == text


@pytest.mark.parametrize("folder", ["golden", "guides", "examples"])
async def test_the_starting_text_of_a_new_entry_works(folder):
    async with panel() as opened:
        page = await opened.get("library/new", folder=folder)
        path = re.search(r'name="path" value="(.*?)"', page)[1]
        text = unescape(re.search(r"<textarea.*?>\n(.*)</textarea>", page, re.DOTALL)[1])
        check = await opened.send("POST", "api/library/check", path=path, text=text)
        assert check.status_code == 200, check.text
        assert folder != "golden" or check.json()["evals"]["counts"]["passed"] == 1


async def test_evals_show_a_regression_against_the_baseline():
    async with panel() as opened:
        await opened.product.switch_off_golden_queries()
        entry = {"path": LABELS, "text": shipped_prompts().files[LABELS]}
        await opened.send("PUT", "api/library/entry", **entry)
        first = (await opened.send("POST", "api/evals")).json()
        assert (first["regressions"], first["baseline"]) == ([], None)
        await opened.send("POST", f"api/evals/{first['id']}/baseline")
        await opened.send("PATCH", "api/tools/list_label", enabled=False)
        second = (await opened.send("POST", "api/evals")).json()
        assert second["baseline"]["id"] == first["id"]
        assert {case["query"] for case in second["regressions"]} == {"labels"}
        page = await opened.get("evals")
        assert page.index(second["regressions"][0]["title"]) < page.index("Recent runs")
