"""How quickly the viewer opens a match and jumps into a mind. docs/results.md has the command."""

import argparse
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, expect

from harness import LAPTOP, chromium, run, serving

OPENINGS, JUMPS = 5, 200
# From the change of the link until the frame after the one that draws the mind.
JUMP = """([player, cycle]) => new Promise((done) => {
  const [start, mind] = [performance.now(), document.querySelector(".mind")];
  const look = () => mind.dataset.shows.startsWith(`${player} ${cycle} `)
    ? requestAnimationFrame(() => done(performance.now() - start))
    : requestAnimationFrame(look);
  location.hash = `cycle=${cycle}&player=${player}`;
  look();
})"""


def report(name: str, milliseconds: list[float]) -> None:
    middle, most = statistics.median(milliseconds), max(milliseconds)
    print(f"  {name:<44} median {middle:6.0f} ms, most {most:6.0f} ms, of {len(milliseconds)}")


def jump(page: Page, dice: random.Random, cycles: list[int], shirts: list[str]) -> float:
    return float(page.evaluate(JUMP, [dice.choice(shirts), dice.choice(cycles)]))


def measure(browser: Browser, log: Path) -> None:
    dice, openings, first_jumps = random.Random(1), [], []
    last = run("stats", log)["matches"][0]["cycles"]
    print(f"{last} cycles, {log.stat().st_size / 1e6:.0f} MB")
    for opening in range(OPENINGS):
        page = browser.new_page(viewport=LAPTOP)
        start = time.perf_counter()
        with serving("view", log) as url:
            page.goto(url)
            page.wait_for_selector(".actor:not(.absent)")
            openings.append(1000 * (time.perf_counter() - start))
            known = page.request.get(f"{url}api/start").json()["Ok"]
            # The players do not decide after the final whistle.
            cycles, shirts = known["footage"]["cycles"][:-1], known["minds"]
            first_jumps.append(jump(page, dice, cycles, shirts))
            if opening == OPENINGS - 1:
                for shirt in shirts:
                    page.request.get(f"{url}api/band?player={shirt}", timeout=0)
                prepared = 1000 * (time.perf_counter() - start)
                jumps = [jump(page, dice, cycles, shirts) for _ in range(JUMPS)]
                page.keyboard.press("End")
                expect(page.locator("#cycle")).to_have_value(str(last))
            page.close()
    report("from the command to the drawn pitch", openings)
    report("a jump at once, while minds are prepared", first_jumps)
    report("from the command until all are prepared", [prepared])
    report("a jump after that", jumps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*", type=Path, help="instead of two simulated matches")
    logs: list[Path] = parser.parse_args().logs
    with tempfile.TemporaryDirectory() as directory, chromium() as browser:
        for half_time in [] if logs else [300, 3000]:
            out = Path(directory, str(half_time))
            run("match", "--set", f"half_time={half_time}", "--out", out)
            logs.append(out / "game-0001.rcg")
        for log in logs:
            measure(browser, log)
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
