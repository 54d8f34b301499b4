"""The schemas that `init` writes pass every sound file, and refuse what the program refuses."""

import json
from pathlib import Path
from typing import Any

import pytest
import tomllib
from jsonschema import Draft7Validator

from harness import ROOT, run

KINDS = {
    "teams": "team",
    "networks": "network",
    "formations": "formation",
    "evaluators": "evaluators",
    "scenarios": "scenario",
    "plays": "play",
}


@pytest.fixture(scope="module")
def written(tmp_path_factory: pytest.TempPathFactory) -> Path:
    directory = tmp_path_factory.mktemp("init")
    run("init", directory)
    return directory


def faults(schema: Path, text: str) -> list[str]:
    content: dict[str, Any] = json.loads(schema.read_text())
    Draft7Validator.check_schema(content)
    return [fault.message for fault in Draft7Validator(content).iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("folder", KINDS)
def test_every_shipped_file_and_frozen_sample_passes(written: Path, folder: str) -> None:
    schema = written / f"schemas/{KINDS[folder]}.json"
    files = list((written / folder).iterdir())
    for file in files:
        named = file.read_text().splitlines()[0].removeprefix("#:schema ")
        assert (file.parent / named).resolve() == schema.resolve()
    samples = list((ROOT / "tests/formats" / KINDS[folder]).glob("*.toml"))
    assert files
    assert samples
    for file in files + samples:
        assert faults(schema, file.read_text()) == [], file


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("team", "tuning.shot.rang_m = 20", "rang_m"),
        ("team", "tuning.shot.range_m = 500", "maximum"),
        ("team", "formations.a = { file = 'b', wen = 'c' }", "wen"),
        ("network", "parameters.gamma = 'high'", "number"),
        ("network", "module = [{ name = 'a', efects = {} }]", "efects"),
        ("formation", "roles = ['keeper']", "keeper"),
        ("play", "role = [{ steps = [{ goto = [0, 0] }] }]", "goto"),
    ],
)
def test_a_slip_is_refused(written: Path, kind: str, text: str, cause: str) -> None:
    assert cause in " ".join(faults(written / f"schemas/{kind}.json", text))
