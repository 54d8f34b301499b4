"""RoboCup 2D soccer for learners: environments, and matches as tables."""

import gymnasium

from .batch import BatchEnv, Saved
from .parallel import ParallelEnv
from .single import SingleEnv
from .tables import Log, read_log, read_recording
from .vector import VectorEnv

batch_env = BatchEnv
parallel_env = ParallelEnv

for _name, _task in {"Keepaway": "keepaway", "HalfField": "half_field", "Match": "match"}.items():
    gymnasium.register(
        f"reasm/{_name}-v0",
        entry_point="reasm:SingleEnv",
        vector_entry_point="reasm:VectorEnv",
        kwargs={"task": _task},
    )
gymnasium.register(
    "reasm/Scenario-v0",
    "reasm:SingleEnv",
    vector_entry_point="reasm:VectorEnv",
    kwargs={"task": "one-on-one"},
)

__all__ = [
    "BatchEnv",
    "Log",
    "ParallelEnv",
    "Saved",
    "SingleEnv",
    "VectorEnv",
    "batch_env",
    "parallel_env",
    "read_log",
    "read_recording",
]
