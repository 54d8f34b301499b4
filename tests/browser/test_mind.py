"""A player's mind, what-ifs, and the exported file."""

import shutil
from pathlib import Path

from playwright.sync_api import Page, expect

from harness import ROOT, Starter, await_mind, click_on, go_to_cycle, place_of, run


def first_shot(log: Path) -> tuple[str, int]:
    shot = run("stats", log)["matches"][0]["events"]["shots"][0]
    return f"{shot['side'][0]}{shot['unum']}", shot["cycle"]


def test_one_click_on_a_shot_gives_the_answer_of_explain(page: Page, url: str, log: Path) -> None:
    player, cycle = first_shot(log)
    mind = run("explain", log, "--cycle", cycle, "--player", player)
    page.goto(url)
    page.locator(".mark.shot").first.click()
    await_mind(page, player, cycle)
    expect(page.locator(".sentence")).to_contain_text(mind["sentence"])
    expect(page.locator(".ranking .winner")).to_contain_text(mind["winner"])
    expect(page.locator(".ranking")).to_contain_text(f"{mind['runner_up']}runner-up")
    expect(page.locator(".ranking")).to_contain_text(f"threshold {mind['threshold']:.3f}")
    expect(page.locator(".plans li")).to_have_count(len(mind["goal_tree"]) + len(mind["idle"]))
    for kind in ["shot", "pass"]:
        weighed = [kick for kick in mind["kicks"] if kick["kind"] == kind]
        assert weighed
        expect(page.locator(f"main > .pitch circle.kick.{kind}")).to_have_count(len(weighed))
    page.keyboard.press("2")
    expect(page.locator(".graph .link")).to_have_count(len(mind["links"]))
    expect(page.locator(f".graph .chosen[data-name={mind['winner']}]")).to_be_visible()
    page.keyboard.press("3")
    rows = page.locator("#truths tbody tr")
    expect(rows).to_have_count(len(mind["propositions"]) + len(mind["features"]))
    page.get_by_label("Filter").fill("ball.kickable")
    expect(rows.last).to_have_text("ball.kickable1.000")
    expect(page.locator(".notice")).to_have_count(0)


def test_a_belief_lies_over_the_truth_on_either_side(page: Page, url: str) -> None:
    page.goto(url)
    go_to_cycle(page, 45)
    for player in ["l1", "r1"]:
        click_on(page, player)
        await_mind(page, player, 45)
        own = page.locator("main > .pitch .ghost:not(.of-ball) circle").last
        believed = complex(*[float(own.get_attribute(name) or "") for name in ["cx", "cy"]])
        assert abs(believed - complex(*place_of(page, player))) < 1


def test_steering_maps_and_stoppages_show(page: Page, server: Starter, tmp_path: Path) -> None:
    steering = ["--team", "release-1", "--opponent", "standing", "--set", "half_time=20"]
    run("match", *steering, "--out", tmp_path)
    log = tmp_path / "game-0001.rcg"
    url = server("view", log)
    minds = (run("explain", log, "--cycle", cycle, "--player", "l7") for cycle in range(35, 99, 4))
    page.goto(f"{url}#player=l7&cycle={next(it['cycle'] for it in minds if it['steering'])}")
    expect(page.locator(".steering polygon")).to_have_count(2)
    goal = run("stats", log)["matches"][0]["events"]["goals"][0]["cycle"]
    page.goto(f"{url}#player=l7&cycle={goal}&stoppage=5")
    await_mind(page, "l7", goal, 5)


def test_the_page_says_from_which_cycle_it_would_decide_otherwise(
    page: Page, server: Starter
) -> None:
    recording = ROOT / "tests/fixtures/real-match.rec.gz"
    cycle = run("replay", recording, "--team", "4-4-2")["first_divergence"]["cycle"]
    server("view", recording, "--left", "4-4-2", "--cycle", 60)
    expect(page.locator(".notice")).to_contain_text("decides otherwise")
    expect(page.locator(".notice button")).to_have_text(f"cycle {cycle}")


def test_a_recording_without_its_log_shows_the_belief(
    page: Page, server: Starter, tmp_path: Path
) -> None:
    server("view", shutil.copy(ROOT / "tests/fixtures/real-match.rec.gz", tmp_path), "--cycle", 60)
    await_mind(page, "l7", 60)
    expect(page.locator(".notice")).to_contain_text("No game log")
    expect(page.locator(".actor:visible")).to_have_count(0)


def test_evaluators_and_a_failing_script_show(
    page: Page, server: Starter, log: Path, tmp_path: Path
) -> None:
    server("view", log, "--left", "evaluators", "--cycle", 50, "--player", "l7")
    expect(page.locator("#why .sentence")).to_contain_text("its desirability was")
    expect(page.locator(".ranking")).to_contain_text("Evaluator")
    page.keyboard.press("5")
    expect(page.get_by_label("File", exact=True)).to_have_value("evaluators")

    (tmp_path / "mine.lua").write_text("function goals.trip()\n  error('<b>oops')\nend")
    (tmp_path / "network.toml").write_text('module = [{ name = "mine.trip" }]')
    (tmp_path / "team.toml").write_text('network = "network.toml"\nscripts = ["mine.lua"]')
    page.goto("about:blank")
    server("view", log, "--left", tmp_path / "team.toml", "--cycle", 50, "--player", "l7")
    expect(page.locator("#why .notice")).to_contain_text("mine.lua:2: <b>oops")


def test_an_edit_shows_its_error_in_place_and_then_what_it_would_change(
    page: Page, url: str
) -> None:
    page.goto(f"{url}#tab=what-if")
    box, result = page.get_by_label("The file's text"), page.locator(".changed")
    network = box.input_value()
    page.get_by_role("button", name="Try it").click()
    expect(result).to_contain_text(", 0 would have another winner and 0 would send other commands")

    shoot = 'behavior = "shoot"'
    box.fill(network.replace(shoot, 'behavior = "shot"'))
    fault = page.locator(".faults .bad")
    expect(fault).to_contain_text("did you mean `shoot`")
    expect(fault).to_have_attribute("data-line", str(network.splitlines().index(shoot) + 1))

    box.fill(network.replace('name = "shoot"\nwhen = "', 'name = "shoot"\nwhen = "goalie & '))
    expect(fault).to_have_count(0)
    box.press("Control+Enter")
    result.get_by_role("button", name="shoot →").first.click()
    result.locator("section button").first.click()
    expect(page.locator(".barred")).to_contain_text("shootself.goalie is 0")
    page.get_by_role("button", name="Show them as in the match").click()
    expect(page.locator("#why .sentence")).to_contain_text("chose shoot")


def test_an_export_works_alone_from_disk(page: Page, log: Path, tmp_path: Path) -> None:
    file, requests = tmp_path / "match.html", []
    run("view", log, "--cycle", 30, "--player", "r5", "--export", file)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    await_mind(page, "r5", 30)
    go_to_cycle(page, 300)
    expect(page.locator("#why")).to_contain_text("carries only some decisions")
    player, cycle = first_shot(log)
    page.locator(".mark.shot").first.click()
    sentence = run("explain", log, "--cycle", cycle, "--player", player)["sentence"]
    expect(page.locator(".sentence")).to_contain_text(sentence)
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]
