"""Train the team's models against a league of teams, on a GPU if there is one."""

import argparse
import math
import os
import signal
from pathlib import Path

from .league import League
from .report import report

LEAGUE = ["self=4", "release-1=1.5", "wings=1.5", "press=1", "block=1"]


def _pair(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    if not name or not 0 < float(number) < math.inf:
        raise ValueError(text)
    return name, float(number)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m reasm.training", description=__doc__)
    add = parser.add_argument
    add("out", type=Path, help="the run's folder, which gets models.toml; a run in it goes on")
    add("--team", default="default", help="the learner")
    add("--games", type=int, default=6000, help="games in the whole run")
    add("--minutes", type=float, default=math.inf, help="stop after so long, to go on later")
    add("--league", type=_pair, nargs="+", default=list(map(_pair, LEAGUE)), metavar="TEAM=SHARE")
    add("--vary", type=_pair, nargs="+", default=[], metavar="KEY=STEP", help="tuning to try")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a rule of the server")
    add("--jobs", type=int, default=max(1, (os.cpu_count() or 1) - 1), help="games at a time")
    add("--seed", type=int, default=5_000_001, help="the first game's")
    arguments = parser.parse_args()
    out: Path = arguments.out
    if out.is_file() or (out.is_dir() and any(out.iterdir()) and not (out / "games").is_dir()):
        parser.error(f"{out} holds something other than a run")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    try:
        league = League(arguments.team, dict(arguments.league), dict(arguments.vary), arguments.set)
    except ValueError as error:
        parser.error(str(error))

    # A run that is stopped saves its work first.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # PyTorch is slow to load, and is not needed to answer a mistake.
    from .trainer import Trainer

    Trainer(league, out, arguments.seed).run(
        arguments.games, arguments.jobs, arguments.minutes * 60
    )
    print(report(out))
    print(f"wrote {out / 'models.toml'}")


if __name__ == "__main__":
    main()
