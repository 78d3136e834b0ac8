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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_arrive(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text("utf-8")):
        headings = re.findall(r"^#+ (.+)", (page.parent / (target or page.name)).read_text("utf-8"), re.M)
        assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_architecture_names_files_that_exist():
    paths = re.findall(r"`(\w+/[\w./]*)`", (ROOT / "docs" / "architecture.md").read_text("utf-8"))
    roots = (ROOT, ROOT / "backend" / "ask_github")
    assert paths and [path for path in paths if not any((root / path).exists() for root in roots)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
