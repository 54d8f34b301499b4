"""What the environments promise beyond the APIs."""

import os
import pickle
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import reasm
from conftest import ROOT, SHORT, report

HIDDEN = """
cycles = 20
success.on = "goal_l"
ball.position = [10, 0]
left = [{{ unum = 9, position = [0, 0] }}]
right = [{{ unum = 5, position = [-20, {y}], standing = true }}]
"""


def play(batch: reasm.BatchEnv, steps: int) -> list[Any]:
    return [batch.step(batch.sample())[0].tolist() for _ in range(steps)]


def endings(batch: reasm.BatchEnv, order: list[str], steps: int) -> Counter[str]:
    """Count how episodes end if each seat takes the first action of `order` that it can."""
    scores = np.array([-order.index(it) if it in order else -99 for it in batch.action_names])
    counts: Counter[str] = Counter()
    batch.reset(1)
    for _ in range(steps):
        _, rewards, _, _, info = batch.step(np.where(batch.action_mask, scores, -999).argmax(-1))
        counts.update(filter(None, info["ending"]))
        counts["reward"] += int(rewards[:, 0].sum())
    return counts


@pytest.mark.parametrize("observations", ["belief", "senses", "features", "state"])
@pytest.mark.parametrize("actions", ["commands", "skills", "modules"])
def test_only_the_state_holds_what_the_player_cannot_know(observations: str, actions: str) -> None:
    def observed(y: int) -> list[Any]:
        # The opponent stands right behind the player's back, where no turn of the neck reaches.
        Path("hidden.toml").write_text(HIDDEN.format(y=y))
        batch = reasm.batch_env("hidden.toml", observations=observations, actions=actions)
        return [batch.reset(1).tolist(), batch.action_mask.tolist()]

    assert (observed(-3) != observed(3)) == (observations == "state")


def test_a_seed_repeats_on_any_number_of_threads() -> None:
    runs = []
    for threads, seed in [(1, 1), (3, 1), (3, 2)]:
        batch = reasm.batch_env("keepaway", 5, threads=threads)
        batch.reset(seed)
        runs.append(play(batch, 150))
        assert batch.seeds()[0] > seed
    assert runs[0] == runs[1] != runs[2]


def test_a_saved_or_pickled_game_goes_on_as_the_original() -> None:
    batch = reasm.batch_env("match", 2, seats=["l9", "r9"], keep_actions=True)
    batch.reset(1)
    play(batch, 20)
    saved, twin = batch.save(), pickle.loads(pickle.dumps(batch))
    later = play(batch, 20)
    assert play(twin, 20) == later
    intercept = np.ones(batch.action_shape)
    runs = []
    for _ in range(2):
        batch.restore(saved)
        runs.append([batch.step(intercept)[0].tolist() for _ in range(10)])
    assert runs[0] == runs[1]
    with pytest.raises(ValueError, match="another environment"):
        twin.restore(saved)
    assert pickle.loads(pickle.dumps(reasm.parallel_env("keepaway"))).reset(seed=1)


def test_half_field_has_hfos_endings_and_rewards_a_goal() -> None:
    alone = reasm.batch_env("half_field", 8, opponent="standing")
    shooting = endings(alone, ["shoot", "intercept"], 200)
    assert shooting["goal"] == shooting["reward"] > 0
    assert endings(alone, ["stand"], 100) == {"out_of_time": 8, "reward": 0}
    assert endings(alone, ["dribble_90", "intercept"], 200)["out_of_bounds"] > 0
    defended = reasm.batch_env("half_field", 8, players=(4, 5))
    assert endings(defended, ["stand"], 100)["captured"] >= 8


def test_keepers_who_pass_keep_the_ball_longer() -> None:
    batch = reasm.batch_env("keepaway", 4, seats=["l2"])
    idle = reasm.batch_env("keepaway", 4)
    with_help = endings(batch, ["pass_to_teammate1", "intercept"], 400)
    assert with_help["reward"] == 4 * 400
    assert 0 < with_help["lost"] < endings(idle, ["stand"], 400)["lost"]


def test_a_word_reaches_a_teammate() -> None:
    env = reasm.parallel_env("keepaway", observations="senses", actions="commands")
    env.reset(seed=1)
    actions = {seat: np.zeros(len(env.action_names)) for seat in env.agents}
    actions["l2"][env.action_names.index("say")] = 0.25
    heard = dict(zip(env.observation_names, env.step(actions)[0]["l3"], strict=True))
    assert (heard["heard.word"], heard["heard.number"]) == pytest.approx((0.25, 2 / 11), abs=1e-4)


def test_both_teams_observe_the_state_as_if_they_attacked_to_the_right() -> None:
    env = reasm.parallel_env("match", seats="all", observations="state", actions="commands")
    seen = env.reset(seed=1)[0]
    left, right = (dict(zip(env.observation_names, seen[it], strict=True)) for it in ["l1", "r1"])
    assert left["self.x"] == left["ours1.x"] == -right["theirs1.x"] < -0.8
    assert right["self.x"] < -0.8
    assert (seen["l1"][-len(env.state()) :] == env.state()).all()


def test_an_episode_is_drawn_and_written_as_a_log() -> None:
    env = reasm.parallel_env("match", rules=SHORT, render_mode="rgb_array")
    env.reset(seed=3)
    while env.agents:
        info = env.step(dict.fromkeys(env.agents, 1))[4]["l1"]
    picture = env.render()
    assert picture.dtype == np.uint8
    assert (picture == (255, 214, 10)).all(-1).any()
    env.write_log("episode.rcg")
    frames = reasm.read_log("episode.rcg").frames.to_pylist()
    assert [frames[-1]["ball_x"], frames[-1]["ball_y"]] == pytest.approx(info["ball"], abs=1e-3)
    report("view episode.rcg --export page.html")
    Path("mine.rcg").write_text("precious")
    with pytest.raises(ValueError, match="mine.rcg"):
        env.write_log("mine.rcg")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"task": "keepawy"}, "did you mean `keepaway`"),
        ({"observations": "beleif"}, "did you mean `belief`"),
        ({"actions": "moves"}, "unknown actions"),
        ({"seats": ["l9"]}, "seat l9 is not in this task"),
        ({"seats": ["l2", "left"]}, "seat l2 is named twice"),
        ({"seats": "x1"}, "unknown seat `x1`"),
        ({"seats": []}, "no seat"),
        ({"players": (1, 1)}, "2 to 10 keepers"),
        ({"opponent": "nobody"}, "nobody"),
        ({"rules": {"ball_decai": 1}}, "did you mean `ball_decay`"),
    ],
)
def test_an_unknown_name_is_refused(arguments: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        reasm.batch_env(**{"task": "keepaway", **arguments})


def test_a_bad_action_names_its_seat_and_moves_nothing() -> None:
    env = reasm.parallel_env("keepaway")
    with pytest.raises(ValueError, match="call reset"):
        env.step({})
    env.reset(seed=1)
    before, fine = env.state(), {"l2": 0, "l3": 0}
    bad: list[tuple[Any, str]] = [
        ({"l4": 99}, "seat l4: the action 99"),
        ({"l4": 0.5}, "seat l4: the action 0.5"),
        ({"l4": [0, 0]}, "seat l4: the action's shape"),
        ({"l4": "hold"}, "seat l4: the action 'hold'"),
        ({}, "seat l4 has no action"),
        ({"l4": 0, "l9": 0}, "seat l9 is not the caller's"),
    ]
    for actions, cause in bad:
        with pytest.raises(ValueError, match=cause):
            env.step(fine | actions)
    assert (env.state() == before).all()

    batch = reasm.batch_env("keepaway", 2, actions="commands")
    batch.reset(1)
    numbers = batch.sample()
    numbers[1, 2, batch.action_names.index("power")] = np.nan
    with pytest.raises(ValueError, match="game 1: seat l4: the action's `power` is NaN"):
        batch.step(numbers)
    with pytest.raises(ValueError, match=r"need \(2, 3, 13\)"):
        batch.step(numbers[0])


def test_ctrl_c_interrupts_a_loop_of_steps() -> None:
    code = "import reasm\nb = reasm.batch_env('match', 4)\nb.reset()\nprint(flush=True)\n"
    code += "while True: b.step(b.sample())"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        assert child.stdout
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in child.communicate(timeout=120)[1]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_steps_its_parents_batch() -> None:
    batch = reasm.batch_env("keepaway", 4, threads=2)
    batch.reset(1)
    if (child := os.fork()) == 0:
        signal.alarm(120)
        play(batch, 5)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0


def test_the_numbers_keep_the_names_and_order_that_stored_policies_depend_on() -> None:
    names = [
        f"{kind}: {name}"
        for kind in ["belief", "senses", "features"]
        for name in reasm.batch_env("match", observations=kind).observation_names
    ] + [
        f"{kind}: {name}"
        for kind in ["commands", "skills"]
        for name in reasm.batch_env("match", actions=kind).action_names
    ]
    assert names == (ROOT / "tests/formats/policy/v1-names.txt").read_text().splitlines()
