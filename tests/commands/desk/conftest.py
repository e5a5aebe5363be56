import pytest

from tests.support.desk import Desk, served


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setenv("CAMPAIGN_DEBUG", "1")  # a fault of ours fails the test, with its traceback
    return Desk()


@pytest.fixture
def tab(browser):
    """A browser's page at the test's desk. Any error of a script or the policy fails the test."""
    errors = []
    with served() as address, browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(10_000)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        page.goto(address)
        yield page
    assert not errors
