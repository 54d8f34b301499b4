"""What the tests of the package share."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import pytest
from numpy.typing import NDArray

ROOT = Path(__file__).parents[2]
TASKS = ["keepaway", "half_field", "match", "corner"]
SHORT = {"half_time": 4}


@pytest.fixture(autouse=True)
def empty_directory(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def rules_of(task: str) -> dict[str, int]:
    return SHORT if task == "match" else {}


def command(line: str) -> subprocess.CompletedProcess[str]:
    """Run the `reasm` command that the package has installed."""
    program = Path(sys.executable).with_name("reasm")
    return subprocess.run([program, *line.split()], capture_output=True, text=True, check=False)


def report(line: str) -> Any:
    run = command(f"{line} --json")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def write_linear(path: str, weights: NDArray[Any], biases: NDArray[Any]) -> None:
    """Write the model `observation @ weights + biases`."""
    sizes = zip(["observation", "scores"], weights.shape, strict=True)
    ends = [
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, n])
        for name, n in sizes
    ]
    constants = [
        onnx.numpy_helper.from_array(values.astype(np.float32), name)
        for name, values in [("weights", weights), ("biases", biases)]
    ]
    node = onnx.helper.make_node("Gemm", ["observation", "weights", "biases"], ["scores"])
    graph = onnx.helper.make_graph([node], "linear", ends[:1], ends[1:], constants)
    onnx.save(onnx.helper.make_model(graph), path)
