import re

from hypothesis import given, settings
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ask_github.results.text.files import excerpt, search_lines


def test_only_a_line_feed_ends_a_line():
    assert excerpt("a\x0cb\u2028c\r\n\tList<T>\n") == snapshot("1:a b c\n2:\tList<T>")


def test_a_range_past_the_end_gives_the_length():
    assert "has 2 lines" in excerpt("a\nb", first_line=9)


def test_a_long_line_is_cut_with_a_count_and_is_wider_when_asked_for_alone():
    text = "x" * 5000 + "\n" + "y\n" * 50
    assert "…[4,000 characters cut]" in excerpt(text)
    assert "x" * 5000 in excerpt(text, first_line=1, last_line=1)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text("a한 <>", max_size=200), min_size=1, max_size=80), st.integers(500, 3000))
def test_reading_on_reaches_every_line(lines, budget):
    text, first, read = "\n".join(lines) + "\n", 1, []
    while first:
        page = excerpt(text, budget, first)
        assert len(page) <= budget
        read += re.findall(r"(?m)^\d+:(.*)", page)
        first = int(found[1]) if (found := re.search(r'lines="(\d+)', page)) else 0
    assert read == lines


def test_search_is_literal_ignores_case_and_gives_neighbours():
    assert search_lines("İİİ\nb\nc\nF(.*)\nd", "f(.*)") == snapshot(
        "[1 matching line of 5]\n2-b\n3-c\n4:F(.*)\n5-d"
    )
    assert search_lines("abc", ".").startswith("[no match")


def test_search_shows_a_match_deep_in_a_long_line_of_a_long_text():
    found = search_lines("filler\n" * 30_000 + "x" * 90_000 + "needle" + "x" * 90_000, "needle")
    assert re.search(r"\n30001:\[[\d,]+ characters cut\]…x+needlex+…", found)


def test_search_counts_the_matches_that_do_not_fit():
    found = search_lines("hit\n" * 900, "hit", 500)
    assert found.startswith("[900 matching lines of 900; the first")
    assert len(found) <= 500
