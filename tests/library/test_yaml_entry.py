import unicodedata
from contextlib import suppress
from typing import Any

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from ask_github.core.errors import AskError
from ask_github.library.kind import Kind
from ask_github.library.yaml_entry import Entry, yaml_parser


class Note(Entry):
    name: str
    on: bool = True
    count: int = 0
    hint: str | None = None
    extra: Any = None


NOTE = Kind("notes", ".yaml", yaml_parser(Note))


def parse(text):
    return NOTE.parse("a", text)


@pytest.mark.parametrize("word", ["no", "2024", "1.10", "007", "12:30", "2024-01-02", "on", "None"])
def test_text_stays_as_typed(word):
    assert parse(f"name: {word}\nextra: [{word}]") == Note(name=word, extra=[word])


def test_the_model_gives_the_types():
    assert parse("name: a\non: no\ncount: 010") == Note(name="a", on=False, count=10)


def test_what_editors_add_changes_nothing():
    text = "name: 열린 이슈\nhint: |\n  one\n  two\n"
    saved = "\ufeff" + unicodedata.normalize("NFD", text).replace("\n", "\r\n").replace(" ", "\xa0")
    assert parse(saved) == parse(text) == Note(name="열린 이슈", hint="one\ntwo\n")


@pytest.mark.parametrize(("value", "hint"), [("", None), ("~", None), ("null", None), ("'null'", "null")])
def test_a_key_with_no_value_is_left_out(value, hint):
    assert parse(f"name: a\nhint: {value}").hint == hint


def test_aliases_and_merges():
    text = "name: a\nextra:\n  - &base {x: 1, y: 2}\n  - {y: 3, <<: *base}"
    assert parse(text).extra == [{"x": "1", "y": "2"}, {"x": "1", "y": "3"}]


LAUGHS = "name: a\nextra:\n  - &a0 ha\n" + "".join(f"  - &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20))
CHAIN = "name: a\nextra:\n  - &a0 x\n" + "".join(f"  - &a{n + 1} [*a{n}]\n" for n in range(2000))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: a\ncount: many", "line 2: count: Input should be a valid integer"),
        ("count: 1\nnmae: a", "line 2: nmae: there is no such key"),
        ("# nothing yet", "line 1: name: this key is required"),
        ("- a", "line 1: write this as lines of `key: value`"),
        ("```yaml\nname: a\n```", "line 1: remove the Markdown fence"),
        ("name: a\nhint: Note: this", "line 2: mapping values are not allowed in this context; check the"),
        ("name: a\nname: b", "line 2: name is given twice"),
        ("name: a\nextra:\n\t- b", "line 3: indent with spaces"),
        ('name: "a\ncount: 1\n', "quoted scalar, from line 1"),
        ("name: a\nhint: {{ x }}", "line 2: put quotes round"),
        ("name: a\nhint: !important", "line 2: YAML reads ! as the start of a tag"),
        ("name: !!python/name:os.system", "line 1: YAML reads ! as the start of a tag"),
        ("name: 가나다\ncount: 1\nhint: \x07", "line 3: control characters"),
        ("name: a\n---\nname: b", "line 2: but found another document"),
        ("name: a\nextra: {<<: b}", "line 2: << takes the alias of a mapping"),
        ("name: a\nextra: &x [*x]", "line 2: an alias refers to itself"),
        ("name: a\nextra: &x {<<: *x}", "line 2: an alias refers to itself"),
        pytest.param(LAUGHS, "aliases repeat this too often", id="laughs"),
        pytest.param(CHAIN, "nested more than 32", id="chain"),
        pytest.param(f"name: &x {'a' * 50_000}\nextra: [{'*x,' * 1000}]", "aliases repeat", id="long"),
        pytest.param("- " * 500_000, "line 1: this is nested more than 32", id="block"),
        pytest.param("[" * 1_000_000, "nest", id="flow"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(text, message):
    with pytest.raises(AskError, match=r"^notes/a\.yaml, line \d") as raised:
        parse(text)
    assert message in raised.value.message


@given(st.text("name: -[]{}&*!|>'\"#\n\t<?a1", max_size=40))
def test_any_text_is_read_or_refused(text):
    with suppress(AskError):
        assert parse(f"name: a\n{text}").name.startswith("a")


WORDS = st.text("abno019 :#-~'가", max_size=8)


@given(st.recursive(WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=10))
def test_what_yaml_writes_is_read_back(value):
    assert parse(yaml.safe_dump({"name": "a", "extra": value}, allow_unicode=True)).extra == value
