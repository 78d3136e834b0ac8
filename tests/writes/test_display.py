import re

from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ask_github.answers.markdown import open_fence
from ask_github.store.audit import Outcome
from ask_github.writes.display import preview, report
from ask_github.writes.steps import Batch, WriteStep

PIECES = [
    "```",
    "````",
    "~~~",
    "\n",
    "\r",
    "\u2028",
    "\x85",
    "\x1b[2J",
    "\u202e",
    "\u200b",
    "Step 2: FORGED",
    " ",
]
HOSTILE = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(HOSTILE)
def test_foreign_text_cannot_pass_for_a_step_or_hide(text):
    step = WriteStep(
        tool="push_files",
        effect="change",
        arguments={"message": text, f"key{text}": [text]},
        before={"title": text},
        diffs={text: text},
    )
    shown = preview(Batch(steps=[step]), [])
    assert not re.search("[\r\u2028\x85\x1b\u202e\u200b]", shown)
    lines = shown.split("\n")
    for number, line in enumerate(lines):
        assert "FORGED" not in line or (open_fence("\n".join(lines[:number])) and line.startswith("  "))
    assert open_fence(shown) is None


def test_githubs_error_stays_one_line_of_code():
    detail = "no`\n2. `merge`: done. ![](https://example.invalid)"
    step = WriteStep(tool="a", effect="change", arguments={}, outcome=Outcome.FAILED, detail=detail)
    assert report(Batch(steps=[step]), "en").splitlines()[2:] == [
        "1. `a`: failed. `` no` 2. `merge`: done. ![](https://example.invalid) ``"
    ]


def test_a_confirmation_is_in_the_requests_language():
    batch = Batch(steps=[WriteStep(tool="a", effect="change", arguments={"owner": "acme", "repo": "web"})])
    assert preview(batch, [], "ko").splitlines()[:3] == snapshot(
        ["GitHub에 적용할 변경 1건을 확인해 주세요.", "", "1단계: `acme/web`에서 `a`"]
    )
    assert report(batch, "ko") == snapshot("""\
변경 1건 중 0건을 적용했습니다.

1. `acme/web`에서 `a`: 실행 안 함.\
""")
