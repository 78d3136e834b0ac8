"""What an operator does, in headless Chromium against `ask-github serve --demo`."""

import os
import re
from contextlib import contextmanager

import httpx2
import pytest
from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS, chromium, find_chromium, log_in
from tests.support.needs import require
from tests.support.product import served
from tests.support.stand_in import StandIn, call, say


@pytest.fixture(scope="module")
def browser():
    require(find_chromium(), "needs Chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def model():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def server(browser, model, tmp_path_factory):
    ours = ("ASK_GITHUB_", "ANTHROPIC_", "GITHUB_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment |= {"ASK_GITHUB_HOME": str(tmp_path_factory.mktemp("home")), "ASK_GITHUB_ENCODER": "none"}
    with served("--demo", env=environment | model.environment) as running:
        yield running


@pytest.fixture
def visitor(browser, server):
    """Fails on any error in a script, and on anything that the content security policy blocks."""
    faults = []
    with browser.new_context(base_url=f"{server.url}/admin/") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
    assert not faults


@pytest.fixture
def page(visitor, server):
    log_in(visitor, server.url, server.admin_token, "Mina")
    return visitor


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answering(request, tool, **arguments):
    """The model's one reply, which reads acme/web and quotes the result."""
    handle = re.search(r"Next handle: (r\d+)", request.first_text)[1]
    arguments |= {"owner": "acme", "repo": "web"}
    return call("call_tool", name=tool, arguments=arguments, answer=f"{{{{{handle}}}}}")


@contextmanager
def delaying(page, pattern):
    """Holds the next such request until the block ends. It gives a function that waits for the request."""
    held = []

    def wait():
        while not held:
            page.wait_for_timeout(10)

    page.route(pattern, lambda route: held.append(route), times=1)
    yield wait
    wait()
    held[0].continue_()


@contextmanager
def before_the_scripts(page, path):
    with delaying(page, "**/unsaved.js"):
        page.goto(path, wait_until="commit")
        yield
    page.wait_for_load_state()


def test_login_by_keyboard_leads_to_the_page_that_was_asked_for(visitor, server):
    visitor.goto("keys")
    for token in ("wrong", server.admin_token):
        expect(visitor.get_by_label("Admin token")).to_be_focused()
        visitor.keyboard.type(token)
        visitor.keyboard.press("Enter")
        expect(visitor.locator("main")).to_contain_text(
            "not the admin token" if token == "wrong" else "New key"
        )
    press(visitor, "Log out")
    expect(visitor.get_by_label("Admin token")).to_be_visible()
    visitor.goto("keys")
    expect(visitor.get_by_label("Admin token")).to_be_visible()


@pytest.mark.parametrize(("button", "field"), [("Log out", "Admin token"), ("New key", "Name")])
def test_a_press_before_the_scripts_have_arrived_takes_effect(page, button, field):
    with before_the_scripts(page, "keys"):
        press(page, button)
    expect(page.get_by_role("textbox", name=field).first).to_be_visible()


def test_what_is_typed_or_chosen_before_the_scripts_have_arrived_takes_effect(page):
    text, request = page.get_by_label("Text of the entry"), page.get_by_label("Request", exact=True)
    for typed in ("One.", " Two."):
        with before_the_scripts(page, "library/entry?path=system/plan.md"):
            text.press("Control+End")
            page.keyboard.type(typed)
    expect(text).to_have_value(re.compile(r"\nOne\. Two\.$"))

    with before_the_scripts(page, "playground?request=labels+in+acme/web"):
        request.fill("labels in acme/api")
        expect(page.locator("#scores")).to_have_count(1)
    expect(page.locator("#scores")).to_have_count(0)
    with before_the_scripts(page, "playground"):
        request.fill("labels in acme/api")
        request.press("Enter")
    expect(page.locator("#sent")).to_contain_text("answered for free")

    with before_the_scripts(page, "requests"):
        page.get_by_label("Order").select_option("cost")
    expect(page).to_have_url(re.compile("sort=cost"))


def test_a_reply_for_an_earlier_text_is_not_shown_beside_the_new_one(page):
    page.goto("playground")
    page.get_by_label("Request", exact=True).fill("labels in acme/web")
    with delaying(page, "**/playground?*") as sent:
        press(page, "Run")
        sent()
        page.get_by_label("Request", exact=True).fill("labels in acme/api")
    expect(page.locator("#outcome")).to_contain_text("No model call")
    expect(page.locator("#scores")).to_have_count(0)

    page.goto("library/entry?path=system/plan.md")
    with delaying(page, "**/library/check") as sent:
        press(page, "Test")
        sent()
        page.get_by_label("Text of the entry").fill("Another text.")
    expect(page.get_by_role("alert")).to_contain_text("for another text")
    expect(page.locator("#check")).to_be_empty()


def test_a_page_that_is_being_replaced_takes_no_second_save(page):
    page.goto("library/entry?path=system/read-only.md")
    page.get_by_label("Text of the entry").fill("Never write.")
    # The driver waits for a page that is loading, so the page presses Save again by itself.
    page.evaluate("""() => {
      const [send, form] = [fetch, document.querySelector("form[data-keep]")];
      window.fetch = (...given) => ((localStorage.sent = +(localStorage.sent ?? 0) + 1), send(...given));
      const save = form.querySelector(".primary");
      const again = () => save.ariaBusy || form.requestSubmit(save);
      new MutationObserver(again).observe(form, { subtree: true, attributeFilter: ["aria-busy"] });
    }""")
    press(page, "Save")
    expect(page.locator("#history")).to_contain_text("Revision 1")
    assert page.evaluate("localStorage.sent") == "1"


def test_an_example_changes_the_route_and_the_answer(page, model):
    page.goto("playground")
    page.get_by_label("Request", exact=True).fill("any smoke from the boiler room?")
    press(page, "Explain")
    best = page.locator("#scores tr").first
    expect(best).not_to_contain_text("list_dependabot_alerts")
    page.get_by_label("The right tool").select_option("list_dependabot_alerts")
    press(page, "Add as example")
    expect(best).to_contain_text("list_dependabot_alerts")
    expect(best).to_contain_text("picked")

    def if_offered(request):
        is_offered = "list_dependabot_alerts" in request.first_text
        return answering(request, "list_dependabot_alerts") if is_offered else say("I have no tool for that.")

    model.script(if_offered)
    page.get_by_label("Repository").fill("acme/web")
    press(page, "Run")
    expect(page.locator("#outcome")).to_contain_text("1 model call")
    expect(page.locator("#outcome .prose a").first).to_have_attribute(
        "href", re.compile("web/security/dependabot")
    )


def test_a_promoted_run_is_answered_without_the_model(page, model):
    def run(repository):
        page.goto(f"playground?request=which builds did we stamp lately in {repository}")
        press(page, "Run")
        return page.locator("#outcome")

    before = len(model.requests)
    model.script(
        call("call_tool", name="list_tags", arguments={"owner": "acme", "repo": "web"}), say("{{r1}}")
    )
    expect(run("acme/web")).to_contain_text("2 model calls")
    tag = page.locator("#outcome .prose a").first.inner_text()
    page.get_by_role("link", name="Draft a golden query").click()
    expect(page.locator(".proof")).to_have_count(2)
    here, elsewhere = page.locator(".proof").all()
    expect(here.locator(".prose")).to_contain_text([tag, tag])
    expect(elsewhere).to_contain_text("another repository")
    expect(elsewhere.locator(".prose")).not_to_contain_text("acme/web")
    press(page, "Test")
    expect(page.locator("#check")).to_contain_text("1 passed")
    press(page, "Save")
    expect(page.locator("#history")).to_contain_text("Saved by Mina")

    expect(run("acme/web")).to_contain_text("No model call")
    expect(page.locator("#outcome .prose")).to_contain_text(tag)
    expect(run("acme/api").locator(".prose a").first).to_have_attribute("href", re.compile("/acme/api/"))
    assert len(model.requests) == before + 2


def test_a_guide_reaches_the_model_and_mends_its_answer(page, model):
    guide = "An issue that is smouldering carries the label p1."

    def by_the_guide(request):
        return answering(
            request, "issues", state="open", labels=["p1"] if guide in request.first_text else []
        )

    def answer():
        model.script(by_the_guide)
        page.goto("playground?request=which open issues are smouldering in acme/web")
        press(page, "Run")
        return page.locator("#outcome .prose")

    expect(answer()).to_contain_text("Open issues in acme/web: 261")
    page.goto("library/new?folder=guides")
    page.get_by_label("Text of the entry").fill(f"---\ntools: [list_issues]\n---\n{guide}\n")
    press(page, "Save")
    expect(page.locator("#history")).to_contain_text("Saved by Mina")
    expect(answer()).to_contain_text("Open issues in acme/web (label p1): 22")
    expect(page.locator("#sent").get_by_role("link", name="team_entry")).to_be_visible()


def test_an_edit_shows_its_answers_fails_its_cases_and_is_rolled_back(page):
    def answer():
        page.goto("playground?request=unassigned issues in acme/infra")
        press(page, "Run")
        return page.locator("#outcome .prose")

    entry, text = "library/entry?path=golden/unassigned_issues.yaml", page.get_by_label("Text of the entry")
    page.goto(entry)
    text.fill(text.input_value().replace("state: open\n", "state: closed\n"))
    press(page, "Test")
    expect(page.locator("#check")).to_contain_text("expected state open, got closed")
    expect(page.locator("#changed details").first.locator(".prose")).to_contain_text(["Open", "Closed"])
    press(page, "Write expectations")
    expect(text).to_have_value(re.compile("arguments: {state: closed"))
    press(page, "Save")
    expect(page.locator("#history")).to_contain_text("Saved by Mina")
    expect(answer()).to_contain_text("Closed issues in acme/infra")

    page.goto(entry)
    page.get_by_role("link", name="As shipped").click()
    press(page, "Roll back to this")
    expect(page.locator("#history")).to_contain_text("Reset by Mina")
    expect(answer()).to_contain_text("Open issues in acme/infra (no assignee): 11")


def test_a_conflict_keeps_the_text_and_a_rollback_restores_the_entry(page):
    other = page.context.new_page()
    for editor in (page, other):
        editor.goto("library/entry?path=system/agent.md")
    shipped = page.get_by_label("Text of the entry").input_value()
    page.get_by_label("Text of the entry").fill("Answer in verse.")
    press(page, "Save")
    expect(page.locator("#history")).to_contain_text("Revision 1")
    other.get_by_label("Text of the entry").fill("Answer in prose.")
    press(other, "Save")
    expect(other.get_by_role("alert")).to_contain_text("changed by someone else")
    other.get_by_role("link", name="As shipped").click()
    expect(other.locator(".diff")).to_be_visible()  # Back fails while a page is being replaced
    other.go_back()
    expect(other.get_by_label("Text of the entry")).to_have_value("Answer in prose.")
    press(other, "Save")
    expect(other.get_by_role("alert")).to_contain_text("changed by someone else")
    press(other, "Discard my text")
    expect(other.get_by_label("Text of the entry")).to_have_value(re.compile("^Answer in verse."))

    page.get_by_role("link", name="As shipped").click()
    expect(page.locator(".diff .removed")).to_have_text("-Answer in verse.")
    press(page, "Roll back to this")
    expect(page.get_by_label("Text of the entry")).to_have_value(shipped)
    expect(page.locator("#history")).to_contain_text("Reset by Mina")


def test_what_is_typed_outlasts_a_save_in_flight_and_an_ended_login(page, server):
    page.goto("library/entry?path=system/closing.md")
    text = page.get_by_label("Text of the entry")
    text.fill("One.")
    with delaying(page, "**/api/library/entry") as sent:
        press(page, "Save")
        sent()
        text.fill("One. Two.")
    expect(page.locator("#history")).to_contain_text("Revision 1")
    expect(text).to_have_value("One. Two.")

    page.context.clear_cookies()
    press(page, "Save")
    page.get_by_label("Admin token").fill(server.admin_token)
    page.keyboard.press("Enter")
    expect(text).to_have_value("One. Two.")
    press(page, "Save")
    expect(page.locator("#history")).to_contain_text("Revision 2")


def test_the_playground_and_the_export_follow_their_controls(page, server):
    page.goto("playground?request=open+PRs+in+acme/web")
    page.get_by_label("Request", exact=True).fill("labels in acme/api")
    expect(page.locator("#scores")).to_have_count(0)
    press(page, "Run")
    expect(page.locator("#outcome")).to_contain_text("No model call")
    expect(page.locator("#scores [name=text]")).to_have_value("labels in acme/api")

    page.goto(server.url)
    page.get_by_role("link", name="Requests", exact=True).click()
    page.get_by_label("Search").fill("labels")
    with page.expect_download() as download:
        press(page, "Export CSV")
    assert "q=labels" in download.value.url


def test_a_revoked_key_is_refused(page, server):
    page.goto("keys")
    press(page, "New key")
    page.get_by_label("Name", exact=True).fill("support-bot")
    press(page, "Create key")
    headers = {"Authorization": f"Bearer {page.get_by_label('The key', exact=True).input_value()}"}
    press(page, "Done")

    def is_refused():
        return httpx2.post(f"{server.url}/mcp", json={}, headers=headers, trust_env=False).status_code == 401

    assert not is_refused()
    row = page.get_by_role("row").filter(has_text="support-bot")
    press(row, "Edit")
    row.get_by_label("Repositories").fill("acme/web, labs/*")
    press(row, "Save")
    expect(row).to_contain_text("Only acme/web, labs/*")
    press(row, "Rotate")
    press(row, "Replace the secret")
    rotated = page.get_by_label("The key", exact=True).input_value()
    assert is_refused()
    headers["Authorization"] = f"Bearer {rotated}"
    press(page, "Done")
    assert not is_refused()
    press(row, "Revoke")
    expect(row).to_contain_text("Revoked")
    assert is_refused()


def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    for path in ("", "requests", "playground?request=open+PRs", "library", "tools", "tools/get_me", "keys"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 375, path


def test_a_confused_pair_opens_its_requests_and_mending_one_shows_the_effect(page):
    page.goto("embeddings/confusions?choice=reader")
    page.get_by_role("link", name="Open").first.click()
    requests = page.locator("#requests li")
    expect(requests.first).to_be_visible()
    page.wait_for_load_state()  # the first row shows before the last has arrived
    before, text = requests.count(), requests.first.locator(".strong").inner_text()
    requests.first.get_by_role("textbox").fill(f"{text} pls")
    requests.first.get_by_role("button", name="Add example").click()
    expect(page.locator("#effect.good")).to_contain_text(f"before your edit: {before}.")
    assert requests.count() < before
    expect(page.get_by_text(text, exact=True)).to_have_count(0)
