"""Riichi mahjong on the bgio-riichi engine: bots, hands, records and training environments."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from . import events
from ._protocol import EngineStopped, RiichiError
from .bot import Bot
from .choice import Answer, Choice, Option
from .events import Event
from .hands import (
    Score,
    rank_discards,
    rank_discards_batch,
    score_hand,
    score_hand_batch,
    shanten,
    shanten_batch,
    ukeire,
    ukeire_batch,
    waits,
    waits_batch,
)
from .tables import (
    ACTION_COUNT,
    ACTIONS,
    KINDS,
    PLANES,
    POLICY_OPTION_COLUMNS,
    POLICY_TABLE_COLUMNS,
    STATE_PLANES,
    compact_columns,
)
from .tiles import PASS, TILES, Action, Meld, Tile
from .view import LegalDiscard, Player, View, parse_position

if TYPE_CHECKING:
    from ._engine import find_command
    from .records import Decision, Game, Round, read_records
    from .runs import ask, league, play, simulate
    from .serving import serve
    from .suits import SuitPermutation, suit_permutations
    from .vector_env import Step, VectorEnv

# These are imported on first use, so that a bot starts quickly and does not need NumPy.
_MODULES = {
    "_engine": ["find_command"],
    "records": ["Decision", "Game", "Round", "read_records"],
    "runs": ["ask", "league", "play", "simulate"],
    "serving": ["serve"],
    "suits": ["SuitPermutation", "suit_permutations"],
    "vector_env": ["Step", "VectorEnv"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


__all__ = [
    "ACTIONS", "ACTION_COUNT", "KINDS", "PASS", "PLANES", "POLICY_OPTION_COLUMNS",
    "POLICY_TABLE_COLUMNS", "STATE_PLANES", "TILES", "Action", "Answer", "Bot", "Choice",
    "Decision", "EngineStopped", "Event", "Game", "LegalDiscard", "Meld", "Option", "Player",
    "RiichiError", "Round", "Score", "Step", "SuitPermutation", "Tile", "VectorEnv", "View", "ask",
    "compact_columns", "events", "find_command", "league", "parse_position", "play",
    "rank_discards", "rank_discards_batch", "read_records", "score_hand", "score_hand_batch",
    "serve", "shanten", "shanten_batch", "simulate", "suit_permutations", "ukeire", "ukeire_batch",
    "waits", "waits_batch",
]  # fmt: skip

if not TYPE_CHECKING and not find_spec("numpy"):
    _NEED_NUMPY = _MODULES["serving"] + _MODULES["suits"] + _MODULES["vector_env"]
    __all__ = [name for name in __all__ if name not in _NEED_NUMPY]
