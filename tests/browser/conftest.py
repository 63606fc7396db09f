"""Chromium, and pages that fail their test if the console shows an error."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Generous, so that a busy machine makes tests slow rather than red.
expect.set_options(timeout=20_000)


def chromium_path(playwright):
    """GUESSGAME_TEST_BROWSER, else one on PATH, else Playwright's own, downloaded on first use."""
    chosen = os.environ.get("GUESSGAME_TEST_BROWSER")
    if found := chosen or next(filter(None, map(shutil.which, BROWSER_NAMES)), None):
        return found
    if not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return playwright.chromium.executable_path


@pytest.fixture(scope="module")
def browser():
    """One a module: Playwright keeps an event loop running, which would break later tests' asyncio.run."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for a sign that it is being called from async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(
            executable_path=chromium_path(playwright),
            args=["--disable-gpu", "--host-resolver-rules=MAP *.test 127.0.0.1", "--enable-bfcache"],
            # Playwright turns the back/forward cache off, and people's browsers have it on.
            ignore_default_args=["--disable-back-forward-cache"],
        )
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, live_site):
    """Open a page for a new visitor. `expected_errors` lists patterns that its console may show.

    Other options go to Playwright's `new_context`. Paths are relative to the live site.
    """
    contexts = []
    unexpected = []

    def open_page(expected_errors=(), **context_options):
        def record(text):
            if not any(re.search(pattern, text) for pattern in expected_errors):
                unexpected.append(text)

        def record_console_error(message):
            if message.type == "error":
                record(f"{message.text} ({message.location['url']})")

        # Drawing animations with no GPU would take much of the suite's time.
        defaults = {"base_url": live_site.url, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | context_options)
        context.on("console", record_console_error)
        context.on("weberror", lambda failure: record(str(failure.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not unexpected, "the browser reported errors"
