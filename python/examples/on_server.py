"""Play half-field offence, one forward against the goalie, on a running rcssserver.

A trainer sets up the environment's own starting places. Start the server for it with
    rcssserver server::coach_w_referee=true server::synch_mode=true server::half_time=-1 \\
        player::player_types=1 player::allow_mult_default_type=true
"""

import argparse
import math
import re
import socket
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack

import reasm

FIRST_SEED = 10**9
FORWARD = 11
# As in the environment.
LOOKING_STEPS, UNTOUCHED_STEPS, MOST_STEPS = 6, 100, 1000
# In which the players forget the last episode, and find the ball.
SETTLING_STEPS = 10


class Client:
    def __init__(self, host: str, port: int, init: str) -> None:
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.settimeout(30)
        self.socket.sendto(f"{init}\0".encode(), (host, port))
        self.socket.connect(self.socket.recvfrom(8192)[1])

    def send(self, text: str) -> None:
        self.socket.send(f"{text}\0".encode())

    def until(self, start: str) -> Iterator[str]:
        while not (text := self.socket.recv(8192).decode()).startswith(start):
            yield text

    def step(self) -> str:
        """End this cycle, and give what the next one opens with."""
        self.send("(done)")
        return "".join(self.until("(think)"))


def episode(trainer: Client, state: dict[str, float]) -> str:
    def place(name: str) -> str:
        return f"{50 * state[f'{name}.x']:.3f} {50 * state[f'{name}.y']:.3f}"

    trainer.send("(recover)")
    for _ in range(SETTLING_STEPS + LOOKING_STEPS):
        for name, player in [(f"ours{FORWARD}", f"Forward {FORWARD}"), ("theirs1", "Goalie 1")]:
            body = math.degrees(math.atan2(state[f"{name}.body_sin"], state[f"{name}.body_cos"]))
            trainer.send(f"(move (player {player}) {place(name)} {body:.1f} 0 0)")
        trainer.send(f"(move (ball) {place('ball')} 0 0 0)")
        trainer.send("(change_mode play_on)")
        trainer.step()
    untouched = 0
    for _ in range(MOST_STEPS):
        told = trainer.step()
        kickers = re.findall(r'\(\(p "(\w+)"[^)]*\)[^)]* [kt]\)', told)
        untouched = 0 if kickers else untouched + 1
        if call := re.search(r"\(hear[ \d]+referee[ \d]+(?!play_on)([a-z_]+[a-z])", told):
            return call[1]
        if "Goalie" in kickers:
            return "kick_r"
        if untouched == UNTOUCHED_STEPS:
            break
    return "out_of_time"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("team", help="the forward's team file")
    parser.add_argument("--episodes", type=int, default=500)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=6000)
    parser.add_argument("--trainer-port", type=int, default=6001)
    arguments = parser.parse_args()
    host, port = arguments.host, arguments.port

    # The server numbers players as they come, so ten come and go before the forward.
    for _ in range(1, FORWARD):
        Client(host, port, "(init Forward (version 19))").send("(bye)")
    with ExitStack() as players:
        for flags in [
            ["--name=Forward", f"--team={arguments.team}"],
            ["--name=Goalie", "--goalie"],
        ]:
            command = ["reasm", "player", f"--host={host}", f"--port={port}", *flags]
            player = players.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
            players.callback(player.terminate)
        trainer = Client(host, arguments.trainer_port, "(init (version 19))")
        trainer.send("(ear on)")
        trainer.send("(eye on)")
        while "".join(trainer.until("(think)")).count("((p ") < 2:
            trainer.send("(done)")
        trainer.send("(start)")
        starts = reasm.batch_env("half_field")
        endings: Counter[str] = Counter()
        for seed in range(FIRST_SEED, FIRST_SEED + arguments.episodes):
            starts.reset(seed)
            state = dict(zip(starts.state_names, starts.state()[0].tolist(), strict=True))
            endings[episode(trainer, state)] += 1
        trainer.send("(bye)")
    rate = endings["goal_l"] / arguments.episodes
    print(
        f"goals: {rate:.1%} ± {1.96 * (rate * (1 - rate) / arguments.episodes) ** 0.5:.1%}",
        dict(endings),
    )


if __name__ == "__main__":
    main()
