import re

import pytest

from ask_github.core.pattern_set import PatternSet

PATTERNS = (r"gh[po]_(\w+)", r"keys?=\d+", r"a\.b(?!c)", r"ab*c", r"\?x{2}")


@pytest.mark.parametrize(
    "text",
    ["", "nothing", "ghp_1 gho_2 ghx_3", "key=1 keys=2", "a.bc a.b axb", "ac abbc ?xx", "\ud800가 ac\0ac"],
)
def test_it_finds_what_each_pattern_finds_alone(text):
    alone = [found.span() for pattern in PATTERNS for found in re.finditer(pattern, text, re.ASCII)]
    assert [found.span() for found in PatternSet(*PATTERNS).finditer(text)] == alone


@pytest.mark.parametrize("pattern", [r"\w+", "a?b", "(a|b)c"])
def test_a_pattern_without_a_fixed_start_is_refused(pattern):
    with pytest.raises(ValueError, match="fixed text"):
        PatternSet(pattern)
