"""The names of the actions, and of the parts of an observation. A name's index is its number."""

import json
from pathlib import Path

from ._protocol import shared_engine

# `npm run docs` writes this file from the engine's own tables.
TABLES = json.loads(Path(__file__).with_name("tables.json").read_text(encoding="utf-8"))

ACTIONS: tuple[str, ...] = tuple(TABLES["actions"])
"""Such as "discard m5", "riichi p3 drawn", "chi p4 p5" and "ron"."""

ACTION_COUNT = len(ACTIONS)

KINDS: tuple[str, ...] = tuple(TABLES["kinds"])
"""The 34 kinds of tile that a plane runs over, from "m1" to "z7"."""

PLANES: tuple[str, ...] = tuple(TABLES["planes"])
"""TensorObserver's planes."""

STATE_PLANES: tuple[str, ...] = tuple(TABLES["statePlanes"])
"""WholeStateObserver's planes."""

POLICY_TABLE_COLUMNS: tuple[str, ...] = tuple(TABLES["policyTableColumns"])
"""The columns of PolicyObserver's first row."""

POLICY_OPTION_COLUMNS: tuple[str, ...] = tuple(TABLES["policyOptionColumns"])
"""The columns of PolicyObserver's other rows."""


def compact_columns() -> tuple[list[str], list[str]]:
    """Requests CompactObserver's column names: those of the table row and of the action rows."""
    reply = shared_engine().request({"type": "columns"})
    return reply["tableColumns"], reply["actionColumns"]
