import re
from pathlib import Path

import pytest

from ask_github.core.settings import Settings
from ask_github.core.settings.base import variable_name
from tests.support import configuration_page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_configuration_page_is_current():
    assert configuration_page.PAGE.read_text("utf-8") == configuration_page.render()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_variables_exist(page):
    text = page.read_text("utf-8")
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
        assert (page.parent / target).exists(), target
    known = {*map(variable_name, Settings.model_fields), "ASK_GITHUB_SAMPLE_NOW"}
    assert set(re.findall(r"ASK_GITHUB_[A-Z_]*[A-Z]\b", text)) <= known


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
