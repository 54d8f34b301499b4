"""A live match."""

from pathlib import Path

from playwright.sync_api import Page, expect

from harness import Starter, await_place, click_on, drag, on_screen, run, serving

STANDING = ["--left", "standing", "--right", "standing"]


def step(page: Page, steps: int) -> None:
    for _ in range(steps):
        page.keyboard.press(".")


def test_a_player_is_moved_possessed_given_orders_and_handed_back(
    page: Page, server: Starter
) -> None:
    server("play", *STANDING, "--paused", "--set", "drop_ball_time=0")
    page.get_by_role("button", name="Kick off").click()
    step(page, 3)
    expect(page.locator("#clock")).to_have_text("Cycle 3")
    drag(page, "ball", 20, -25)
    await_place(page, "ball", 20, -25)
    drag(page, "r9", 40, 25)
    await_place(page, "r9", 40, 25)
    page.locator(".actor[data-shirt=r9]").press("Shift+ArrowLeft")
    await_place(page, "r9", 35, 25)

    click_on(page, "r9")
    expect(page.locator(".actor.possessed")).to_have_attribute("data-shirt", "r9")
    for place in [(45, 28), (30, 30)]:
        page.mouse.click(*on_screen(page, *place))
    page.get_by_label("Pass to 7").click()
    expect(page.locator(".orders li")).to_have_count(3)
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(".orders li")).to_have_count(0)
    page.mouse.click(*on_screen(page, 30, 30))
    expect(page.locator(".route circle")).to_have_count(1)
    page.get_by_label("Speed").select_option("4")
    page.get_by_label("Play", exact=True).click()
    await_place(page, "r9", 30, 30, within=1.5)
    page.get_by_role("tab", name="Why").click()
    expect(page.locator("#why .sentence")).to_contain_text("followed a controller")
    page.keyboard.press("p")
    expect(page.locator(".actor.possessed")).to_have_count(0)
    expect(page.locator("#why .sentence")).to_contain_text("chose")


def test_a_saved_file_takes_effect_and_a_broken_one_does_not(
    page: Page, server: Starter, tmp_path: Path
) -> None:
    run("init", tmp_path)
    network, formation = tmp_path / "networks/default.toml", tmp_path / "formations/4-3-3.toml"
    (tmp_path / "team.toml").write_text(f'network = "{network}"\nformation = "{formation}"')
    server("play", "--left", tmp_path / "team.toml", "--set", "kick_off_wait=100000")
    page.locator(".shirts [data-shirt=l2]").click()
    page.keyboard.press("2")
    sentence = page.locator("#why .sentence")
    expect(sentence).to_contain_text("chose line_up")

    text = network.read_text()
    network.write_text(text.replace('name = "line_up"', 'name = "get_ready"'))
    expect(sentence).to_contain_text("chose get_ready")
    network.write_text("[[module]]\nname = 'dance'")
    expect(page.locator(".notice.bad")).to_contain_text("default.toml:2 unknown behavior `dance`")
    expect(sentence).to_contain_text("chose get_ready")

    network.write_text(text)
    roles = formation.read_text().split("mirror")[0]
    places = [[-50, 0], *([-40, 5 * row - 25] for row in range(10))]
    formation.write_text(f"{roles}[[phases.attack]]\nball = [0, 0]\nplaces = {places}")
    await_place(page, "l2", -40, -25, within=1.5)
    expect(page.locator(".notice.bad")).to_have_count(0)


def test_a_steered_match_can_be_explained_afterwards(page: Page, tmp_path: Path) -> None:
    with serving("play", *STANDING, "--paused", "--out", tmp_path) as url:
        page.goto(url)
        page.get_by_role("button", name="Kick off").click()
        page.locator(".shirts [data-shirt=l4]").click()
        page.get_by_role("button", name="Possess").click()
        step(page, 4)
        expect(page.locator("#clock")).to_have_text("Cycle 4")
        page.goto("about:blank")
    mind = run("explain", next(tmp_path.glob("*.rcg")), "--cycle", 3, "--player", "l4")
    assert (mind["decided_by"], mind["first_divergence"]) == ("orders", None)
