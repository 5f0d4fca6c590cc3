"""Chromium, offline."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.commands import needs
from tests.support.reader import Reader

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def browser():
    needs(CHROMIUM, "chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    """Fails its test on any script error, dialog, console message or fetch of a second file."""
    context = browser.new_context(offline=True)
    page, trouble = context.new_page(), []
    for event in ("pageerror", "console"):
        page.on(event, trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.on("request", lambda each: each.is_navigation_request() or trouble.append(each))
    yield page
    context.close()
    assert not trouble


@pytest.fixture
def reader(browser):
    context = browser.new_context(offline=True)
    yield Reader(context.new_page())
    context.close()
