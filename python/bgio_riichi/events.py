"""What happens in a game. A tile that the receiver may not see is None.

Tell the events apart with `match` or `isinstance`, or by `type`, which is the name in records.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from .hands import Score, to_score
from .tiles import TILES, Meld, Tile, to_meld, to_tile, to_tiles

EndReason = Literal[
    "tsumo", "ron", "exhaustive", "nagashi", "nineTerminals", "fourWinds", "fourRiichi",
    "fourKans", "tripleRon",
]  # fmt: skip
Hands = tuple[tuple[Tile, ...] | None, ...]


class RoundStart(NamedTuple):
    """A round's wind, from 0 for East, its dealer's seat, its counters and the scores."""

    wind: int
    dealer: int
    honba: int
    sticks: int
    scores: tuple[int, ...]

    @property
    def name(self) -> str:
        """Such as "E2-1", for East 2 with one honba."""
        return f"{'ESWN'[self.wind]}{self.dealer + 1}-{self.honba}"


class Winner(NamedTuple):
    """One win of a round."""

    seat: int
    from_seat: int
    """The seat that dealt in, or the winner's own for a tsumo."""
    liable: int | None
    tiles: tuple[Tile, ...]
    """The concealed tiles, with the winning tile last."""
    melds: tuple[Meld, ...]
    ura_indicators: tuple[Tile, ...]
    score: Score
    deltas: tuple[int, ...]


class Outcome(NamedTuple):
    """By seat: the final scores, the ranks from 1, and the results after uma and oka."""

    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    results: tuple[float, ...]
    winner: int


@dataclass(frozen=True)
class Deal:
    type: ClassVar = "deal"
    start: RoundStart
    hands: Hands
    indicator: Tile


@dataclass(frozen=True)
class Draw:
    type: ClassVar = "draw"
    seat: int
    tile: Tile | None
    replacement: bool


@dataclass(frozen=True)
class Discard:
    type: ClassVar = "discard"
    seat: int
    tile: Tile
    drawn: bool
    riichi: bool


@dataclass(frozen=True)
class Deposit:
    """Nobody won on a riichi's tile, so its deposit is paid."""

    type: ClassVar = "deposit"
    seat: int


@dataclass(frozen=True)
class Call:
    """A chi, pon or kan."""

    type: ClassVar = "meld"
    seat: int
    meld: Meld


@dataclass(frozen=True)
class North:
    type: ClassVar = "north"
    seat: int


@dataclass(frozen=True)
class Indicator:
    type: ClassVar = "indicator"
    tile: Tile


@dataclass(frozen=True)
class Result:
    """The end of a round. `next` is None if the game ends too."""

    type: ClassVar = "result"
    reason: EndReason
    winners: tuple[Winner, ...]
    shown: Hands
    deltas: tuple[int, ...]
    scores: tuple[int, ...]
    next: RoundStart | None


@dataclass(frozen=True)
class NextRound:
    type: ClassVar = "nextRound"
    start: RoundStart


@dataclass(frozen=True)
class GameOver:
    type: ClassVar = "gameOver"
    outcome: Outcome


Event = Deal | Draw | Discard | Deposit | Call | North | Indicator | Result | NextRound | GameOver


def _to_start(start: Any) -> RoundStart:
    scores = tuple(start["scores"])
    return RoundStart(start["wind"], start["dealer"], start["honba"], start["sticks"], scores)


def _to_hands(hands: Any) -> Hands:
    return tuple(None if tiles is None else to_tiles(tiles) for tiles in hands)


def _to_winner(winner: Any) -> Winner:
    hand, score = winner["hand"], to_score(winner["score"])
    assert score
    return Winner(
        winner["seat"],
        winner["from"],
        winner["liable"],
        to_tiles(hand["tiles"]),
        tuple(map(to_meld, hand["melds"])),
        to_tiles(hand["uraIndicators"]),
        score,
        tuple(winner["deltas"]),
    )


def to_outcome(outcome: Any) -> Outcome:
    scores, ranks, results = (tuple(outcome[name]) for name in ("scores", "ranks", "results"))
    return Outcome(scores, ranks, results, outcome["winner"])


def to_event(event: Any) -> Event:
    match event["type"]:
        case "draw":
            return Draw(event["seat"], to_tile(event["tile"]), event["replacement"])
        case "discard":
            return Discard(event["seat"], TILES[event["tile"]], event["drawn"], event["riichi"])
        case "meld":
            return Call(event["seat"], to_meld(event["meld"]))
        case "deal":
            hands = _to_hands(event["hands"])
            return Deal(_to_start(event["start"]), hands, TILES[event["indicator"]])
        case "deposit":
            return Deposit(event["seat"])
        case "north":
            return North(event["seat"])
        case "indicator":
            return Indicator(TILES[event["tile"]])
        case "result":
            result = event["result"]
            return Result(
                result["reason"],
                tuple(map(_to_winner, result["winners"])),
                _to_hands(result["shown"]),
                tuple(result["deltas"]),
                tuple(result["scores"]),
                result["next"] and _to_start(result["next"]),
            )
        case "nextRound":
            return NextRound(_to_start(event["start"]))
        case _:
            return GameOver(to_outcome(event["outcome"]))
