import re

from hypothesis import given
from hypothesis import strategies as st
from mcp import Client

from ask_github.answers.pages import first_page
from ask_github.sample.server import sample_server
from tests.support.product import NOW, product

GOES_ON = "\n(The last line goes on in the next page.)"


def content_of(page):
    body = re.search(r"^(`{3,})\w*\n(.*)^\1$", page, re.DOTALL | re.MULTILINE)[2]
    return body[:-1] if GOES_ON in page else body


@given(st.text(st.sampled_from("ab 한😀\n\r`"), max_size=600).filter(lambda text: "`````" not in text))
def test_a_fenced_text_comes_back_whole_from_its_pages(text):
    rest, contents = f"`````py\n{text}\n`````", []
    while rest:
        page, rest = first_page(rest, 100)
        assert len(page.encode()) <= 100 + len("\n`````" + GOES_ON)
        contents.append(content_of(page))
    assert "".join(contents) == text + "\n"


async def test_a_long_file_arrives_byte_for_byte_with_no_model():
    async with Client(sample_server(lambda: NOW)) as github:
        reply = await github.call_tool(
            "get_file_contents", {"owner": "acme", "repo": "web", "path": "src/lib/sdk.ts"}
        )
    async with product() as app:
        pages = [await app.ask("show src/lib/sdk.ts in acme/web")]
        while 'send "more"' in pages[-1].text:
            pages.append(await app.ask("more", thread=pages[0].thread))

    assert len(pages) > 1 and all(len(page.with_footer.encode()) < 20_000 for page in pages)
    assert "".join(content_of(page.text) for page in pages) == reply.content[1].resource.text
