"""Logs and recordings as Arrow tables."""

import io
import json
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.json

from _reasm import _native

from .batch import Named

_Fields = list[tuple[str, pa.DataType]]


def _fields(kind: pa.DataType, names: str) -> _Fields:
    return [(name, kind) for name in names.split()]


def _whole(names: str) -> _Fields:
    return _fields(pa.int64(), names)


def _real(names: str) -> _Fields:
    return _fields(pa.float64(), names)


def _text(names: str) -> _Fields:
    return _fields(pa.string(), names)


def _many(fields: _Fields) -> pa.DataType:
    return pa.list_(pa.struct(fields))


_TIME = _whole("cycle stoppage")
_FRAMES = (
    _TIME
    + _text("mode left_team right_team")
    + _whole("left_goals right_goals")
    + _real("ball_x ball_y ball_vx ball_vy")
)
_PLAYERS = _TIME + _text("player") + _whole("type") + _real("x y vx vy body neck stamina")
_EVENTS = _whole("cycle") + _text("kind name player") + _real("x y")
_COMMANDS = _TIME + _text("sender team") + _whole("number") + _text("name arguments")

_LATER_KICK = _text("kind") + _whole("receiver") + _real("x y success")
_KICK = [*_LATER_KICK, *_real("gain risk worth"), ("then", _many(_LATER_KICK))]
_BELIEF: _Fields = [
    ("self", pa.struct(_real("x y body face view stamina"))),
    ("ball", pa.struct(_real("x y vx vy") + _whole("age"))),
    ("players", _many(_text("player") + _real("x y") + _whole("age"))),
    ("offside_x", pa.float64()),
    ("home", pa.struct(_real("x y"))),
]
_TRUTH: _Fields = [
    ("ball", pa.struct(_real("x y vx vy"))),
    ("players", _many(_text("player") + _real("x y"))),
]
_OUTCOME = (
    _text("next_touch_by")
    + _fields(pa.bool_(), "next_touch_is_ours next_goal_is_ours")
    + _whole("cycles_to_next_touch cycles_to_next_goal")
)


@dataclass(frozen=True)
class Log:
    """The tables of a match. `commands` is None if there is no command log."""

    frames: pa.Table
    players: pa.Table
    events: pa.Table
    commands: pa.Table | None


def read_log(path: Named, commands: Named | None = None) -> Log:
    """Read a game log of any team and server, with the `.rcl` beside it unless another is named."""
    rcg = Path(path)
    frames, players, events = _native.log_rows(rcg)
    stem = rcg.name.removesuffix(".gz").removesuffix(".rcg")
    beside = (rcg.with_name(stem + end) for end in (".rcl", ".rcl.gz"))
    rcl = Path(commands) if commands else next(filter(Path.exists, beside), None)
    return Log(
        _table(frames, _FRAMES),
        _table(players, _PLAYERS),
        _table(events, _EVENTS).sort_by("cycle"),
        None if rcl is None else _table(_native.command_rows(rcl), _COMMANDS),
    )


def read_recording(path: Named, truth: Named | None = None) -> pa.Table:
    """A row for each decision of a player. `truth` is the game log of its match."""
    rows = _native.decision_rows(Path(path), None if truth is None else Path(truth))
    features = json.loads(io.BytesIO(rows).readline() or '{"features": []}')["features"]
    return _table(
        rows,
        [
            *_whole("cycle"),
            *_text("player choice commands recorded_commands"),
            ("options", _many(_text("name") + _real("score"))),
            ("kicks", _many([*_KICK, ("best", pa.bool_())])),
            ("features", pa.struct([(name, pa.float64()) for name in features])),
            ("belief", pa.struct(_BELIEF)),
            ("truth", pa.struct(_TRUTH)),
            ("outcome", pa.struct(_OUTCOME)),
        ],
    )


def _table(rows: bytes, fields: _Fields) -> pa.Table:
    schema = pa.schema(fields)
    if not rows:
        return schema.empty_table()
    options = pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error")
    return pyarrow.json.read_json(io.BytesIO(rows), parse_options=options)
