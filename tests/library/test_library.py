from contextlib import closing

import anyio
import pytest

from ask_github.ask.entry_kinds import open_library
from ask_github.core.errors import AskError
from ask_github.core.settings import Settings
from ask_github.library.library import Change, EditConflict
from ask_github.library.prompts import shipped_prompts
from ask_github.store.database import Database
from ask_github.store.edits import Action, Edit, add_edits
from ask_github.store.ledger import requests
from tests.library.entries import GOLDEN, GUIDE, change, save
from tests.support.product import NOW, product

SHIPPED = shipped_prompts().files
CONVENTIONS = "guides/conventions.md"


async def test_an_entry_is_overridden_removed_and_reset(any_database):
    library = open_library(any_database)
    assert await library.current() is shipped_prompts()

    edited = await save(library, CONVENTIONS, "\ufeff" + GUIDE.format("Ours.").replace("\n", "\r\n"))
    assert edited.files == SHIPPED | {CONVENTIONS: GUIDE.format("Ours.")}
    assert edited.version != shipped_prompts().version
    assert await save(library, CONVENTIONS, GUIDE.format("Ours.")) is edited
    assert CONVENTIONS not in (await save(library, CONVENTIONS, None, "bo")).files
    assert (await save(library, CONVENTIONS, SHIPPED[CONVENTIONS])).version == shipped_prompts().version

    history = [(edit.revision, edit.action, edit.author) for edit in await library.history(CONVENTIONS)]
    assert history == [(3, "reset", "ann"), (2, "remove", "bo"), (1, "save", "ann")]


async def test_a_stale_editor_saves_nothing(any_database):
    library = open_library(any_database)
    stale = await change(library, CONVENTIONS, GUIDE.format("Bo's."))
    await save(library, CONVENTIONS, GUIDE.format("Ann's."))
    with pytest.raises(EditConflict, match=CONVENTIONS):
        await library.save([Change("guides/new.md", GUIDE.format("New."), ""), stale], "bo")
    assert (await library.latest()).files == SHIPPED | {CONVENTIONS: GUIDE.format("Ann's.")}


async def test_of_two_replicas_saving_at_once_one_wins(any_database, monkeypatch):
    both_checked, arrivals, winners = anyio.Event(), [], []
    write = Database.write

    async def write_together(database, work):
        arrivals.append(database)
        if len(arrivals) == 2:
            both_checked.set()
        await both_checked.wait()
        return await write(database, work)

    async def edit(library, name):
        own = Change(f"guides/{name}.md", GUIDE.format(name), "")
        try:
            await library.save([own, await change(library, CONVENTIONS, GUIDE.format(name))], name)
            winners.append(name)
        except EditConflict:
            pass

    monkeypatch.setattr(Database, "write", write_together)
    with closing(Database(Settings())) as other:
        replicas = {"ann": open_library(any_database), "bo": open_library(other)}
        async with anyio.create_task_group() as tasks:
            for name, library in replicas.items():
                tasks.start_soon(edit, library, name)
        [winner] = winners
        expected = SHIPPED | dict.fromkeys((CONVENTIONS, f"guides/{winner}.md"), GUIDE.format(winner))
        for library in replicas.values():
            assert (await library.latest()).files == expected


async def test_a_running_server_follows_an_edit_and_records_the_version(any_database):
    editor = open_library(any_database)
    first = await save(editor, "golden/greeting.yaml", GOLDEN)
    async with product() as running:
        assert (await running.ask("team greeting")).text == "Hello mina"
        second = await save(editor, "golden/greeting.yaml", GOLDEN.replace('"Hello', '"Welcome'))
        with anyio.fail_after(10):
            while (await running.services.library.current()).version != second.version:
                await anyio.sleep(0.05)
        assert (await running.ask("team greeting")).text == "Welcome mina"
        versions = {row.answer: row.prompts_version for row in await running.rows(requests)}
    assert versions == {"Hello mina": first.version, "Welcome mina": second.version}


async def test_an_upgrade_changes_only_what_is_not_overridden(library, database, upgrade):
    await save(library, CONVENTIONS, GUIDE.format("Ours."))
    await save(library, "guides/review.md", None)
    await save(library, "guides/search.md", GUIDE.format("Ours."))
    await save(library, "guides/search.md", SHIPPED["guides/search.md"])
    newer = GUIDE.format("Newer.")
    upgrade({f"guides/{name}.md": newer for name in ("conventions", "review", "search", "added")})

    files = (await open_library(database).current()).files
    assert files[CONVENTIONS] == GUIDE.format("Ours.")
    assert "guides/review.md" not in files
    assert files["guides/search.md"] == files["guides/added.md"] == newer


@pytest.mark.parametrize("mended", [GUIDE.format("Mended."), SHIPPED[CONVENTIONS]], ids=["edit", "reset"])
async def test_an_edit_that_this_release_cannot_read_is_set_aside_until_mended(library, database, mended):
    await database.write(
        lambda c: add_edits(c, [Edit(CONVENTIONS, 1, Action.SAVE, "An old format.", "ann", NOW)])
    )
    assert (await library.latest()).files[CONVENTIONS] == SHIPPED[CONVENTIONS]
    assert library.problems[CONVENTIONS].startswith("guides/conventions.md, line 1")
    assert library.texts[CONVENTIONS] == "An old format."

    assert (await save(library, CONVENTIONS, mended)).files[CONVENTIONS] == mended
    assert library.problems == {}


async def test_a_preview_saves_nothing(library):
    previewed = await library.preview([await change(library, CONVENTIONS, None)])
    assert CONVENTIONS not in previewed.files
    assert await library.latest() is shipped_prompts()


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("golden/a.yaml", GOLDEN.replace("- team", "- <nowhere>"), "golden/a.yaml, line 3: <nowhere> is not"),
        ("golden/a.yaml", GOLDEN.replace("viewer.", "vewer."), "golden/a.yaml, line 7: vewer is no slot"),
        ("golden/a.yaml", GOLDEN.replace("- team", "- x {who:beast}"), "golden/a.yaml, line 3"),
        ("golden/a.yaml", GOLDEN.replace("- team", "- " + "(" * 5000), "golden/a.yaml"),
        ("vocabulary/things.yaml", None, "is not a rule of the vocabulary"),
        ("vocabulary/own.yaml", "rules:\n  pulls: [<gone>]", "vocabulary/own.yaml, line 2: <gone>"),
        ("vocabulary/own.yaml", "rules:\n  pulls: [my <pulls>]", "refers to itself"),
        ("macros/lists.jinja", None, "more entries would break"),
        ("macros/own.jinja", "{% macro a() %}\n{{ gone() }}{% endmacro %}", "own.jinja, line 2: gone is no"),
        ("system/agent.md", None, "can be edited but not removed"),
        ("system/ours.md", "Be brief.", "system/ours.md: nothing reads this name"),
        ("routing/ours.yaml", "size: 3", "routing/ours.yaml: nothing reads this name"),
        ("guide/a.md", "", "an entry belongs in one of the folders"),
        ("guides/../a.md", "", "the name must be"),
        ("guides/a.txt", "", "end in .md"),
        ("guides/a.md", "a\0", "not UTF-8 text"),
        ("system/team.md", "a" * 2_000_001, "at most 2,000,000 bytes"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_a_change_that_would_not_work_is_refused(library, path, text, message):
    with pytest.raises(AskError) as raised:
        await save(library, path, text)
    assert message in raised.value.message
    assert await library.latest() is shipped_prompts()


async def test_a_rule_and_its_use_can_be_saved_together_and_a_missing_tool_is_no_fault(library):
    query = GOLDEN.replace("- team", "- <crew>").replace("tool: get_me", "tool: of_another_server")
    changes = [Change("golden/a.yaml", query, ""), Change("vocabulary/own.yaml", "rules: {crew: [team]}", "")]
    assert (await library.save(changes, "ann")).files["golden/a.yaml"] == query


async def test_a_query_that_an_upgrade_broke_blocks_only_its_own_edits(database, upgrade):
    upgrade({"vocabulary/old.yaml": "rules: {crew: [team]}"})
    broken = GOLDEN.replace("- team", "- <crew>")
    await save(open_library(database), "golden/a.yaml", broken)
    upgrade({})

    library = open_library(database)
    assert "golden/b.yaml" in (await save(library, "golden/b.yaml", GOLDEN)).files
    with pytest.raises(AskError, match="<crew>"):
        await save(library, "golden/a.yaml", broken + "priority: 1\n")


async def test_team_entries_end_the_system_prompt(stand_in):
    stand_in.script("Fine.")
    async with product() as running:
        await save(running.services.library, "system/team-style.md", "Answer in haiku.")
        await running.ask("Muse on the state of acme/web")
    assert stand_in.requests[0].body["system"][-1]["text"].endswith("Answer in haiku.")
