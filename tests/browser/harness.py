"""Running reasm and Chromium, for the tests and the benchmark."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
LAPTOP = ViewportSize(width=1400, height=800)
PHONE = ViewportSize(width=390, height=800)
PATIENCE_MS = 60_000
Starter = Callable[..., str]

expect.set_options(timeout=PATIENCE_MS)


def program() -> str:
    return str(Path(os.environ.get("REASM", ROOT / "target/debug/reasm")).resolve())


def run(*arguments: object) -> Any:
    """Runs a command to its end, and gives its JSON."""
    command = [program(), "--json", *map(str, arguments)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@contextmanager
def serving(*arguments: object) -> Iterator[str]:
    """Gives the address of a command's page, and expects it to stop cleanly afterwards."""
    command = [program(), *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.terminate()
    assert process.returncode == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def await_mind(page: Page, player: str, cycle: int, stoppage: int = 0) -> None:
    page.wait_for_selector(
        f'.mind[data-shows="{player} {cycle} {stoppage}"]', state="attached", timeout=PATIENCE_MS
    )


def go_to_cycle(page: Page, cycle: int) -> None:
    page.locator("#cycle").fill(str(cycle))
    page.keyboard.press("Enter")


def on_screen(page: Page, x: float, y: float) -> tuple[float, float]:
    """Where a place of the pitch is drawn."""
    place = page.locator("main > .pitch").evaluate(
        "(pitch, [x, y]) => new DOMPoint(x, y).matrixTransform(pitch.getScreenCTM()).toJSON()",
        [x, y],
    )
    return place["x"], place["y"]


def place_of(page: Page, thing: str) -> tuple[float, float]:
    """Where a player, or the `ball`, stands on the pitch."""
    selector = ".ball" if thing == "ball" else f".actor[data-shirt={thing}]"
    style: str = page.locator(selector).evaluate("element => element.style.translate")
    x, y, *_ = [float(part.removesuffix("px")) for part in [*style.split(), "0"]]
    return x, y


def await_place(page: Page, thing: str, x: float, y: float, within: float = 0.3) -> None:
    for _ in range(PATIENCE_MS // 50):
        at = place_of(page, thing)
        if abs(complex(*at) - complex(x, y)) <= within:
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"{thing} is at {at}, not at {x, y}")


def click_on(page: Page, thing: str) -> None:
    page.mouse.click(*on_screen(page, *place_of(page, thing)))


def drag(page: Page, thing: str, x: float, y: float) -> None:
    page.mouse.move(*on_screen(page, *place_of(page, thing)))
    page.mouse.down()
    page.mouse.move(*on_screen(page, x, y), steps=3)
    page.mouse.up()


def save(page: Page) -> None:
    expect(page.locator("header .mode")).to_have_text("Not saved")
    page.get_by_role("button", name="Save", exact=True).focus()
    page.keyboard.press("Control+s")
    expect(page.locator("header .mode")).to_have_text("Saved")
