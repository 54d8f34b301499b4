"""What the tests share: a browser whose pages may log no error, and one match."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page

from harness import LAPTOP, PATIENCE_MS, Starter, chromium, run, serving


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    errors: list[object] = []
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: errors.append(line) if line.type == "error" else None)
        yield page
    assert errors == []


@pytest.fixture
def server(page: Page) -> Iterator[Starter]:
    """Starts a command, and opens its page. The page is left before the command stops."""
    with ExitStack() as stack:

        def start(*arguments: object) -> str:
            url = stack.enter_context(serving(*arguments))
            page.goto(url)
            page.wait_for_selector(
                "main > .pitch :is(.actor:not(.absent), .ghost, .role), .series", state="attached"
            )
            return url

        yield start
        page.goto("about:blank")


@pytest.fixture(scope="session")
def log(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A match against players who stand still, so that it has shots and goals."""
    out = tmp_path_factory.mktemp("match")
    run("match", "--right", "standing", "--set", "half_time=20", "--out", out)
    return out / "game-0001.rcg"


@pytest.fixture(scope="session")
def url(log: Path) -> Iterator[str]:
    with serving("view", log) as url:
        yield url
