"""The parts of the pages that show what a team did over a match, and that draw tactics."""

import re
from pathlib import Path

import tomllib
from playwright.sync_api import Page, expect

from harness import Starter, await_mind, await_place, click_on, drag, on_screen, run, save


def view_width(page: Page) -> float:
    return float((page.locator("main > .pitch").get_attribute("viewBox") or "").split()[2])


def test_a_module_shows_where_and_when_it_ran_and_an_idle_one_its_cause(
    page: Page, url: str
) -> None:
    page.goto(f"{url}#tab=modules")
    expect(page.locator("#modules .notice", has_text="wait_for_penalty")).to_contain_text(
        "shoot_out stopped it"
    )
    page.locator("#modules").get_by_role("button", name="guard_goal").click()
    expect(page.locator(".band[data-module=guard_goal]")).to_be_visible()
    places = page.locator(".runs circle").evaluate_all("all => all.map(it => it.cx.baseVal.value)")
    assert places
    assert max(places) < -20
    rows = page.locator(".of-module").evaluate(
        "band => [0, 1].map(row => "
        "band.getContext('2d').getImageData(0, row, band.width, 1).data.some(Boolean))"
    )
    assert rows == [True, False]


def test_why_not_says_by_how_much_and_talk_is_decoded(page: Page, url: str) -> None:
    page.goto(f"{url}#cycle=60&player=l2")
    await_mind(page, "l2", 60)
    expect(page.locator(".barred tr", has_text="slide_to_save")).to_contain_text(
        re.compile(r"tackle.success is 0, 0.4 short of 0.4")
    )
    expect(page.locator(".heard")).to_contain_text(re.compile(r"at \(-?\d"))


def test_the_pitch_and_the_timeline_zoom_and_the_overlays_are_explained(
    page: Page, url: str
) -> None:
    page.goto(f"{url}#cycle=250")
    expect(page.locator("#cycle")).to_have_value("250")
    whole = view_width(page)
    page.mouse.move(*on_screen(page, 20, 0))
    page.mouse.wheel(0, -400)
    page.wait_for_function(
        f"document.querySelector('main > .pitch').viewBox.baseVal.width < {whole / 1.5}"
    )
    page.get_by_role("button", name="Zoom in on the timeline").click()
    slider = page.get_by_label("Timeline", exact=True)
    assert int(slider.get_attribute("min") or 0) > 0
    expect(page.locator("#cycle")).to_have_value("250")
    page.keyboard.press("t")
    page.keyboard.press("o")
    expect(page.locator("main > .pitch .trail")).to_have_count(23)
    expect(page.locator("main > .pitch .offside-line")).to_have_count(2)
    page.get_by_role("button", name="Legend").click()
    expect(page.locator(".legend")).to_contain_text("beyond which that team is offside")


def test_playing_on_shows_what_an_edit_leads_to(page: Page, url: str) -> None:
    page.goto(f"{url}#cycle=30&player=l9&tab=what-if")
    box = page.get_by_label("The file's text")
    expect(box).to_have_value(re.compile("module"))
    box.fill(
        re.sub('behavior = "(pass|dribble|clear|shoot)"', 'behavior = "stand"', box.input_value())
    )
    page.get_by_label("Seeds").fill("3")
    page.get_by_label("Cycles").fill("60")
    page.get_by_role("button", name="Play on").click()
    expect(page.locator(".changed .sentence")).to_contain_text("Over 3 seeds from cycle 30")
    expect(page.locator(".futures polyline")).to_have_count(6)
    cells = page.locator(".changed tr", has_text="The ball ends").locator("td").all_inner_texts()
    as_it_was, standing = (float(cell.replace("\N{MINUS SIGN}", "-")) for cell in cells[1:])
    assert as_it_was > standing + 5


def test_a_series_is_listed_and_a_goal_opens_its_game(
    page: Page, server: Starter, tmp_path: Path
) -> None:
    series = run(
        "match", "--opponent", "standing", "--games", 2, "--set", "half_time=20", "--out", tmp_path
    )
    (tmp_path / "torn.rcg").write_text("")
    server("view", tmp_path)
    expect(page.locator("header")).to_contain_text("reasm won 2, drew 0 and lost 0")
    expect(page.locator(".plot").first.locator("rect")).to_have_count(2)
    expect(page.locator("tr", has_text="torn.rcg").locator(".against")).to_be_visible()
    goals = page.locator("tr", has_text="game-0002").locator(".goal")
    expect(goals).to_have_count(sum(series["games"][1]["score"]))
    cycle = int(goals.first.inner_text())
    goals.first.click()
    expect(page.locator("h1")).to_contain_text("game-0002.rcg")
    expect(page.locator("#cycle")).to_have_value(str(cycle - 30))
    expect(page.locator(".verdict")).to_be_visible()
    page.get_by_role("link", name="All games").click()
    expect(page.locator(".plot")).to_have_count(4)


def test_several_players_move_together_with_their_partners_and_places_are_typed(
    page: Page, server: Starter, tmp_path: Path
) -> None:
    file = tmp_path / "heir.toml"
    file.write_text('extends = "4-3-3"\n')
    server("edit", file)
    page.get_by_label("y of the ball").fill("16")
    page.keyboard.press("Enter")
    await_place(page, "l9", 17.5, -18.5)
    click_on(page, "l9")
    page.keyboard.down("Shift")
    click_on(page, "l11")
    page.keyboard.up("Shift")
    expect(page.locator(".partner text")).to_have_text(["10", "11"])
    drag(page, "l9", 27.5, -18.5)
    await_place(page, "l11", 29.5, 5)
    page.get_by_label("x of 2", exact=True).fill("-20")
    page.keyboard.press("Enter")
    await_place(page, "l2", -20, -1)
    page.get_by_role("button", name="Undo").click()
    await_place(page, "l2", -13, -1)
    save(page)
    [sample] = tomllib.loads(file.read_text())["phases"]["attack"]
    assert (sample["ball"], round(sample["places"][8][0])) in [([0, 16], 27), ([0, 16], 28)]


def test_a_set_play_is_drawn(page: Page, server: Starter, tmp_path: Path) -> None:
    file = tmp_path / "mine.toml"
    server("edit", file, "--from", "cut_back")
    page.mouse.move(*on_screen(page, 42, 10))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 40, -10), steps=3)
    page.mouse.up()
    page.get_by_label("A new role's name").fill("<b>far")
    page.get_by_role("button", name="Add role").click()
    page.get_by_label("Add a step for <b>far").select_option("go to")
    page.get_by_label("x of step 1 of <b>far").fill("47")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Remove short").click()
    expect(page.locator(".notice")).to_contain_text("unknown role `short`")
    page.get_by_role("button", name="Remove step 1 of taker").click()
    expect(page.locator(".roles")).not_to_contain_text("wait 2")
    save(page)
    taker, _, _, decoy, far = tomllib.loads(file.read_text())["role"]
    assert taker["steps"][0] == {"pass_to": "short"}
    assert [round(it) for it in decoy["at"]] == [40, -10]
    assert (far["name"], far["steps"][0]["go_to"][0]) == ("<b>far", 47)
    assert file.read_text().startswith("# A short corner")
    assert run("check", file)["files"][0]["ok"]
