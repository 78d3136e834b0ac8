from ask_github.evals.effects import effects_of
from ask_github.evals.grounds import open_grounds
from ask_github.sample.server import sample_server
from tests.golden.bench import with_entries
from tests.support.panel import panel
from tests.support.product import NOW, product

OURS = """\
patterns: [our pile]
plan: [{id: pulls, tool: pull_requests, arguments: {repo: "{{ repo }}", state: open, limit: 2}}]
answer: "{{ embed(pulls) }}"
tests: [our pile in acme/gateway]
"""


async def test_on_github_both_versions_are_given_the_same_fetched_results():
    asked, downstream = [], sample_server(lambda: NOW)

    async def note(ctx, call_next):
        asked.extend([str(ctx.params["arguments"])] if ctx.method == "tools/call" else [])
        return await call_next(ctx)

    downstream.middleware.append(note)
    async with product(downstream=downstream) as running:
        await running.ask("our pile in acme/infra")
        asked.clear()
        async with open_grounds(running.services) as grounds:
            before, after = with_entries(ours=OURS), with_entries(ours=OURS.replace("limit: 2", "limit: 1"))
            effects = await effects_of(grounds, before, after)
            reworded = await effects_of(grounds, before, with_entries(ours=f"description: Ours.\n{OURS}"))
    shown = [
        (one.request, one.on_sample, one.before.count("\n- "), one.after.count("\n- "))
        for one in effects.changed
    ]
    assert shown == [("our pile in acme/gateway", False, 2, 1), ("our pile in acme/infra", False, 2, 1)]
    assert asked and len(asked) == len(set(asked))
    assert reworded.changed == []


async def test_a_test_names_the_cases_that_a_new_query_takes():
    thief = OURS.replace("[our pile]", "[list tags]\npriority: 5").replace("our pile", "list tags")
    async with panel() as opened:
        check = (await opened.send("POST", "api/library/check", path="golden/thief.yaml", text=thief)).json()
    taken = {one["request"]: one for one in check["changed"]}["list tags in acme/web"]
    assert (taken["query_before"], taken["query_after"]) == ("tags", "thief")
    assert (taken["before"][:4], taken["after"][:8]) == ("Tags", "Open PRs")
    assert [(one["query"], one["title"]) for one in check["evals"]["regressions"]] == [
        ("tags", taken["request"])
    ]
