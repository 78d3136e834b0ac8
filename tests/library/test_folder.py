import unicodedata

import pytest

from ask_github.ask.entry_kinds import open_library
from ask_github.core.errors import AskError
from ask_github.library.folder import MANIFEST, Pushed, preview, pull, push
from ask_github.library.prompts import shipped_prompts
from ask_github.routing.entries import EXAMPLES
from ask_github.store.edits import Action, Edit, add_edits
from ask_github_embeddings.corpus import Example
from tests.library.entries import GOLDEN, GUIDE, save, write
from tests.support.product import NOW

SHIPPED = shipped_prompts().files
CONVENTIONS, REVIEW = "guides/conventions.md", "guides/review.md"
NOTHING = Pushed([], [], [])


@pytest.fixture
async def ann(library, tmp_path):
    await pull(library, tmp_path / "ann")
    return tmp_path / "ann"


@pytest.fixture
async def bo(library, tmp_path):
    await pull(library, tmp_path / "bo")
    return tmp_path / "bo"


async def test_a_round_trip_keeps_every_byte(any_database, tmp_path):
    library, first, second = open_library(any_database), tmp_path / "first", tmp_path / "second"
    assert await pull(library, first) == list(SHIPPED)
    assert await push(library, first, "ann") == NOTHING

    write(first, "golden/greeting.yaml", GOLDEN)
    (first / CONVENTIONS).unlink()
    assert await push(library, first, "ann") == Pushed(["golden/greeting.yaml"], [CONVENTIONS], [])
    await pull(open_library(any_database), second)
    assert (second / "golden/greeting.yaml").read_text() == GOLDEN
    assert not (second / CONVENTIONS).exists()


async def test_a_windows_checkout_is_no_edit(library, ann):
    for path, text in SHIPPED.items():
        write(ann, path, "\ufeff" + unicodedata.normalize("NFD", text).replace("\n", "\r\n"))
    assert await push(library, ann, "ann") == NOTHING
    assert await pull(library, ann) == []


async def test_editors_of_different_entries_keep_each_others_work(library, ann, bo):
    write(ann, CONVENTIONS, GUIDE.format("Ann's."))
    write(bo, REVIEW, GUIDE.format("Bo's."))
    (bo / "guides/search.md").unlink()
    await push(library, bo, "bo")
    assert await pull(library, ann) == [REVIEW, "guides/search.md"]
    assert not (ann / "guides/search.md").exists()
    assert (await push(library, ann, "ann")).saved == [CONVENTIONS]
    assert await push(library, bo, "bo") == NOTHING
    assert (library.texts[CONVENTIONS], library.texts[REVIEW]) == (
        GUIDE.format("Ann's."),
        GUIDE.format("Bo's."),
    )


async def test_neither_side_overwrites_a_newer_edit_unless_forced(library, ann, bo):
    write(ann, CONVENTIONS, GUIDE.format("Ann's."))
    write(bo, CONVENTIONS, GUIDE.format("Bo's."))
    await push(library, ann, "ann")
    with pytest.raises(AskError, match=f"{CONVENTIONS}: changed by someone else"):
        await push(library, bo, "bo")
    with pytest.raises(AskError, match=f"{CONVENTIONS}: changed both here and on the server"):
        await pull(library, bo)
    assert (bo / CONVENTIONS).read_text() == GUIDE.format("Bo's.")

    assert (await push(library, bo, "bo", force=True)).saved == [CONVENTIONS]
    write(ann, CONVENTIONS, GUIDE.format("Ann's again."))
    new = write(ann, "guides/new.md", GUIDE.format("Not pushed."))
    assert await pull(library, ann, force=True) == [CONVENTIONS]
    assert (ann / CONVENTIONS).read_text() == GUIDE.format("Bo's.")
    assert new.exists()


async def test_a_folder_that_was_never_pulled_adds_but_does_not_overwrite(library, tmp_path):
    folder = tmp_path / "own"
    write(folder, CONVENTIONS, GUIDE.format("Ours."))
    assert (await push(library, folder, "ann")).saved == [CONVENTIONS]
    assert await push(library, folder, "ann") == NOTHING
    assert library.texts.keys() == SHIPPED.keys()

    write(tmp_path / "other", CONVENTIONS, GUIDE.format("Theirs."))
    with pytest.raises(AskError, match="changed by someone else"):
        await push(library, tmp_path / "other", "bo")


@pytest.mark.parametrize("force", [False, True])
async def test_a_folder_from_before_an_upgrade_does_not_undo_it(database, ann, upgrade, force):
    upgrade({CONVENTIONS: GUIDE.format("Newer."), REVIEW: None, "guides/added.md": GUIDE.format("Added.")})
    library = open_library(database)
    assert await push(library, ann, "ann", force=force) == NOTHING
    assert await pull(library, ann) == ["guides/added.md", CONVENTIONS, REVIEW]


async def test_an_unreadable_edit_is_pulled_and_can_be_mended(library, database, ann):
    await database.write(
        lambda c: add_edits(c, [Edit(CONVENTIONS, 1, Action.SAVE, "An old format.", "ann", NOW)])
    )
    await pull(library, ann)
    write(ann, CONVENTIONS, GUIDE.format((ann / CONVENTIONS).read_text()))
    await push(library, ann, "ann")
    assert (await library.latest()).files[CONVENTIONS] == GUIDE.format("An old format.")


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("golden/a.yaml", GOLDEN.replace("tool:", "tol:"), "golden/a.yaml, line 6: plan.0.tol: there is no"),
        ("golden/a.yaml", GOLDEN.replace("- team", "- <crew>"), "golden/a.yaml, line 3: <crew>"),
        ("guides/a.md", GUIDE.format("한글").encode("cp949"), "guides/a.md, line 4: this is not UTF-8"),
        ("guides/a.md", GUIDE.format("a").encode("utf-16"), "guides/a.md, line 1: this is not UTF-8"),
        ("guides/a.md", b"a" * 2_000_001, "at most 2,000,000 bytes"),
        ("golden/a.yaml.txt", GOLDEN, "end in .yaml"),
        ("golden/open_pulls.yml", GOLDEN, "open_pulls.yaml are the same entry"),
        ("golden/team/a.yaml", GOLDEN, "golden/team: an entry is a file directly in golden/"),
        ("goldens/a.yaml", GOLDEN, "Did you mean golden?"),
        (MANIFEST, "<<<<<<< HEAD", "is damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_one_bad_file_refuses_the_whole_push(library, ann, path, text, message):
    write(ann, CONVENTIONS, GUIDE.format("Good."))
    write(ann, path, text)
    with pytest.raises(AskError) as raised:
        await push(library, ann, "ann")
    assert message in raised.value.message
    assert (await library.latest()).files == SHIPPED


async def test_stray_files_are_passed_over(library, ann):
    strays = [
        "README.md",
        ".git/config",
        ".github/workflows/ci.yml",
        "guides/README.md",
        "guides/conventions.md~",
    ]
    strays += [
        f"golden/{name}" for name in (".DS_Store", ".a.yaml.swp", "#a.yaml#", "a.yaml.orig", "Thumbs.db")
    ]
    for path in (*strays, "docs/notes.md", "lost.yaml"):
        write(ann, path, b"\xff")
    assert await push(library, ann, "ann") == Pushed([], [], ["docs", "lost.yaml"])
    assert await pull(library, ann, force=True) == []
    assert all((ann / path).exists() for path in strays)


async def test_another_spelling_of_a_name_is_the_same_entry(library, ann):
    file = write(ann, unicodedata.normalize("NFD", "golden/인사.yml"), GOLDEN)
    assert (await push(library, ann, "ann")).saved == ["golden/인사.yaml"]
    await save(library, "golden/인사.yaml", GOLDEN + "priority: 1\n")
    await pull(library, ann)
    assert file.read_text().endswith("priority: 1\n")
    assert await push(library, ann, "ann") == NOTHING


async def test_file_system_errors_are_plain(library, ann, tmp_path):
    with pytest.raises(AskError, match=r"file/inside/\S*: Not a directory"):
        await pull(library, write(tmp_path, "file", "") / "inside")
    (ann / "guides/link.md").symlink_to("nowhere")
    with pytest.raises(AskError, match=r"link\.md: No such file or directory"):
        await push(library, ann, "ann")


async def test_an_emptied_folder_removes_nothing(library, ann):
    for path in SHIPPED:
        (ann / path).unlink()
    with pytest.raises(AskError, match="holds no entries"):
        await push(library, ann, "ann")


async def test_a_preview_is_what_a_push_would_give(library, ann):
    await save(library, REVIEW, GUIDE.format("Bo's."))
    write(ann, CONVENTIONS, GUIDE.format("Ann's."))
    previewed = await preview(library, ann)
    assert library.texts[CONVENTIONS] == SHIPPED[CONVENTIONS]
    await push(library, ann, "ann")
    assert previewed.version == (await library.latest()).version


async def test_examples_saved_by_a_spreadsheet_read_as_typed(library, tmp_path):
    typed = '# ours\nlist_commits\t"main" is broken\n'
    write(tmp_path / "own", "examples/typed.tsv", typed)
    write(tmp_path / "own", "examples/saved.tsv", '"# ours"\t\n"list_commits"\t"""main"" is broken"\t\n')
    examples = (await preview(library, tmp_path / "own")).entries(EXAMPLES)
    assert examples["typed"] == examples["saved"] == (Example('"main" is broken', ("list_commits",)),)

    write(tmp_path / "own", "examples/typed.tsv", typed.replace("broken", "broken\ta remark"))
    with pytest.raises(AskError, match="line 2: a line has two columns"):
        await preview(library, tmp_path / "own")
