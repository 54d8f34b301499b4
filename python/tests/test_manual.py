"""The manual's Python runs, and so do the examples that need no trainer."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from conftest import ROOT, report, write_linear

PAGES = [
    it for it in [ROOT / "README.md", *ROOT.glob("docs/*/*.md")] if "```python" in it.read_text()
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_code_runs(page: Path) -> None:
    report("match --record --out . --set half_time=1 --set kick_off_wait=2")
    exec("".join(re.findall("```python\n(.*?)```", page.read_text(), re.DOTALL)), {})


def test_the_comparison_tells_a_simple_player_from_an_idle_one() -> None:
    write_linear("idle.onnx", np.zeros((193, 40)), np.zeros(40))
    example = [
        sys.executable,
        str(ROOT / "python/examples/compare.py"),
        "idle.onnx",
        "--episodes=20",
    ]
    rates = dict(re.findall(r"(\w+): ([\d.]+)%", subprocess.check_output(example, text=True)))
    assert float(rates["simple"]) > 50 > float(rates["learnt"])
