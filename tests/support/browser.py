"""Headless Chromium, kept off the network."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

_OFFLINE = ("background-networking", "component-update", "sync", "quic", "gpu")

PATIENCE_MS = 90_000
expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium():
    flags = ["--no-first-run", "--no-proxy-server", *(f"--disable-{name}" for name in _OFFLINE)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        try:
            yield browser
        finally:
            browser.close()


def log_in(page, url, token, name=""):
    page.goto(f"{url}/admin")
    page.get_by_label("Admin token").fill(token)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url(f"{url}/admin/")
