"""Logs and recordings as tables."""

import pyarrow.parquet
import pytest

import reasm
from conftest import ROOT, report

MATCH = ROOT / "tests/fixtures/real-match"


def test_a_real_log_gives_what_stats_does() -> None:
    log, stats = reasm.read_log(f"{MATCH}.rcg.gz"), report(f"stats {MATCH}.rcg.gz")
    last, events = log.frames.to_pylist()[-1], log.events.to_pylist()
    assert [last["left_goals"], last["right_goals"]] == stats["score"]
    assert sum(event["kind"] == "goal" for event in events) == sum(stats["score"])
    assert log.players.num_rows == 22 * log.frames.num_rows
    assert log.commands
    sent = {(it["cycle"], it["number"]) for it in log.commands.to_pylist() if it["name"] == "kick"}
    kicks = {(it["cycle"], int(it["player"][1:])) for it in events if it["name"] == "kick"}
    assert kicks and kicks <= sent


@pytest.mark.parametrize("version", ["v1", "v2", "v3", "v4", "v5", "json"])
def test_every_version_has_the_same_columns(version: str) -> None:
    log = reasm.read_log(ROOT / f"tests/formats/logs/{version}.rcg.gz")
    assert log.players.num_rows > 0
    assert log.players.schema == reasm.read_log(f"{MATCH}.rcg.gz").players.schema
    assert log.commands is None
    assert (log.players["vx"].null_count > 0) == (version in ("v1", "v2"))


def test_a_recording_gives_each_decision_with_the_truth_and_its_outcome() -> None:
    table = reasm.read_recording(f"{MATCH}.rec.gz", truth=f"{MATCH}.rcg.gz")
    row = next(it for it in table.to_pylist() if it["cycle"] == 60)
    mind = report(f"explain {MATCH}.rcg.gz --cycle 60")
    assert (row["choice"], row["belief"], row["features"]) == (
        mind["winner"],
        mind["belief"],
        mind["features"],
    )
    assert row["commands"].startswith(mind["commands"].removesuffix("(done)"))
    me = next(it for it in row["truth"]["players"] if it["player"] == row["player"])
    assert row["belief"]["self"]["x"] == pytest.approx(me["x"], abs=0.3)
    events = reasm.read_log(f"{MATCH}.rcg.gz").events.to_pylist()
    touch = next(it for it in events if it["kind"] == "touch" and it["cycle"] > 60)
    assert row["outcome"]["next_touch_by"] == touch["player"]
    pyarrow.parquet.write_table(table, "decisions.parquet")
    assert reasm.read_recording(f"{MATCH}.rec.gz")["truth"].null_count == table.num_rows


def test_a_missing_file_and_another_matchs_log_are_refused() -> None:
    with pytest.raises(ValueError, match="missing.rcg"):
        reasm.read_log("missing.rcg")
    with pytest.raises(ValueError, match="another match"):
        reasm.read_recording(f"{MATCH}.rec.gz", truth=ROOT / "tests/formats/logs/v6.rcg.gz")
