"""The formation editor."""

from pathlib import Path

import pytest
import tomllib
from playwright.sync_api import Page, expect

from harness import Starter, await_place, drag, on_screen, run, save

OTHERS = ", ".join(f"[-30, {6 * row - 24}]" for row in range(9))
TEXT = f"""\ufeff# Mine.
roles = {["goalie"] + ["winger"] * 10}

[phases]
attack = [
  # Deep.
  {{ ball = [0, 0],  places = [[-50, 0], [-10, 0], {OTHERS}] }},
  {{ ball = [40, 0], places = [[-50, 0], [10, 10], {OTHERS}] }},
  {{ ball = [0, 30], places = [[-50, 0], [-10, 20], {OTHERS}] }},
]
""".replace("\n", "\r\n")


@pytest.fixture
def file(tmp_path: Path, server: Starter) -> Path:
    (tmp_path / "mine.toml").write_bytes(TEXT.encode())
    server("edit", tmp_path / "mine.toml")
    return tmp_path / "mine.toml"


def test_a_save_replaces_the_file_in_one_step_and_changes_only_the_place(
    page: Page, file: Path
) -> None:
    with file.open("rb") as earlier:
        page.locator(".actor[data-shirt=l2]").press("Shift+ArrowUp")
        save(page)
        assert earlier.read() == TEXT.encode()
    assert file.read_bytes() == TEXT.replace("[-10, 0]", "[-10, -5]").encode()
    assert list(file.parent.iterdir()) == [file]


def test_places_are_blended_and_a_drag_between_samples_adds_one(page: Page, file: Path) -> None:
    drag(page, "ball", 10, 15)
    await_place(page, "l2", -5, 12.5)
    expect(page.locator(".mesh .blended")).to_have_count(1)
    drag(page, "l2", 25, -20)
    expect(page.locator(".mesh circle")).to_have_count(4)
    page.get_by_role("button", name="Undo").click()
    await_place(page, "l2", -5, 12.5)
    page.get_by_role("button", name="Redo").click()
    await_place(page, "l2", 25, -20)
    page.mouse.click(*on_screen(page, 40.5, 0.5))
    await_place(page, "l2", 10, 10)
    page.get_by_role("button", name="Remove sample").click()
    expect(page.locator(".mesh circle")).to_have_count(3)
    save(page)
    samples = tomllib.loads(file.read_text("utf-8-sig"))["phases"]["attack"]
    assert [[round(it) for it in sample["ball"]] for sample in samples] == [
        [0, 0],
        [0, 30],
        [10, 15],
    ]


def test_an_illegal_place_is_refused(page: Page, file: Path) -> None:
    page.get_by_label("Phase").select_option("our_kick_off")
    expect(page.locator(".mesh circle")).to_have_count(1)
    drag(page, "l2", 20, 0)
    expect(page.locator(".notice")).to_contain_text("must be in our half")
    await_place(page, "l2", -10, 0)


def test_a_file_that_has_changed_on_disk_is_not_overwritten_unasked(page: Page, file: Path) -> None:
    theirs = TEXT.replace("Mine", "Theirs").encode()
    file.write_bytes(theirs)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".notice")).to_contain_text("changed on disk")
    assert file.read_bytes() == theirs
    page.get_by_role("button", name="Overwrite it").click()
    page.locator(".actor[data-shirt=l2]").press("ArrowUp")
    save(page)
    assert b"# Mine." in file.read_bytes()


def test_a_new_file_is_made_at_the_first_save(page: Page, server: Starter, tmp_path: Path) -> None:
    server("edit", tmp_path / "new.toml", "--from", "4-4-2")
    assert not list(tmp_path.iterdir())
    save(page)
    assert run("check", tmp_path / "new.toml")["files"][0]["ok"]
