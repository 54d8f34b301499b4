"""Watching a match."""

import re
from pathlib import Path

from playwright.sync_api import Page, expect

from harness import PHONE, Starter, await_mind, go_to_cycle, place_of, run


def test_the_pitch_shows_what_the_log_holds(page: Page, url: str, log: Path) -> None:
    page.goto(f"{url}#cycle=120")
    expect(page.locator(".actor:not(.absent) .stamina")).to_have_count(22)
    expect(page.locator(".cone:visible")).to_have_count(22)
    show = next(line for line in log.read_text().splitlines() if line.startswith("(show 120 "))
    for thing, start in [("ball", r"\(\(b\)"), ("r4", r"\(\(r 4\) \d+ \w+")]:
        logged = re.search(start + r" (\S+) (\S+)", show)
        assert logged
        x, y = place_of(page, thing)
        assert abs(x - float(logged[1])) < 0.01 and abs(y - float(logged[2])) < 0.01
    page.keyboard.press("End")
    expect(page.locator(".score")).to_have_text("{} : {}".format(*run("stats", log)["score"]))
    expect(page.locator(".mode")).to_have_text("time over")


def test_buttons_and_keys_play_pause_and_step(page: Page, url: str) -> None:
    page.goto(f"{url}#cycle=20")
    cycle = page.locator("#cycle")
    page.get_by_label("Step forward").click()
    expect(cycle).to_have_value("21")
    for key, expected in [("Shift+ArrowRight", "31"), ("ArrowLeft", "30"), ("Home", "1")]:
        page.keyboard.press(key)
        expect(cycle).to_have_value(expected)
    page.keyboard.press("+")
    expect(page.get_by_label("Speed")).to_have_value("2")
    page.keyboard.press("Space")
    expect(cycle).to_have_value(re.compile(r"\d\d"))
    page.get_by_label("Pause").click()
    paused_at = cycle.input_value()
    page.wait_for_timeout(300)
    assert cycle.input_value() == paused_at
    page.keyboard.press("c")
    expect(page.locator(".cone:visible")).to_have_count(0)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Play or pause")


def test_the_timeline_marks_goals_shots_and_fouls(
    page: Page, server: Starter, log: Path, tmp_path: Path
) -> None:
    foul = "(playmode 2 foul_charge_r)\n(show 2 "
    (tmp_path / "game.rcg").write_text(log.read_text().replace("(show 2 ", foul, 1))
    server("view", tmp_path / "game.rcg")
    events = run("stats", tmp_path / "game.rcg")["matches"][0]["events"]
    assert events["goals"]
    expect(page.locator("button.mark.goal")).to_have_count(len(events["goals"]))
    expect(page.locator("button.mark.shot")).to_have_count(len(events["shots"]))
    page.locator("button.mark.goal").first.click()
    expect(page.locator("#cycle")).to_have_value(str(events["goals"][0]["cycle"]))
    page.keyboard.press("Home")
    page.keyboard.press("n")
    expect(page.locator(".mode")).to_contain_text("foul charge")
    expect(page.locator("#why")).to_contain_text("mind is not known")


def test_a_link_holds_the_cycle_the_player_and_the_tab(page: Page, url: str) -> None:
    page.goto(url)
    go_to_cycle(page, 77)
    page.locator(".shirts [data-shirt=r9]").click()
    page.get_by_role("tab", name="Network").click()
    expect(page).to_have_url(f"{url}#cycle=77&player=r9&tab=network")
    page.reload()
    await_mind(page, "r9", 77)
    expect(page.locator(".graph")).to_be_visible()
    page.goto(f"{url}#cycle=nonsense&player=x99&tab=none&stoppage=-1")
    expect(page).to_have_url(f"{url}#cycle=1")


def test_figures_and_maps_agree_with_stats(page: Page, url: str, log: Path) -> None:
    page.goto(f"{url}#tab=stats")
    report = run("stats", log)["matches"][0]
    row = page.locator(".figures tr", has=page.get_by_text("passes completed", exact=True))
    expect(row).to_have_text("{}passes completed{}".format(*report["passes_completed"]))
    page.locator("[data-map=passes-left]").click()
    links = page.locator(".passes line").evaluate_all("all => all.map(it => +it.dataset.passes)")
    assert sum(links) == report["passes_completed"][0] > 0
    page.locator(".shirts [data-shirt=l1]").click()
    page.locator("[data-map=heat-player]").click()
    cells = page.locator(".heat rect").evaluate_all("all => all.map(it => it.x.baseVal.value)")
    assert cells and max(cells) < -20


def test_every_tab_fits_a_phone(page: Page, url: str) -> None:
    page.set_viewport_size(PHONE)
    page.goto(f"{url}#cycle=50&player=l7")
    await_mind(page, "l7", 50)
    for tab in page.get_by_role("tab").all():
        tab.click()
        expect(
            page.locator("[role=tabpanel]:visible").locator("td, svg, textarea").first
        ).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
