"""Shanten, ukeire, waits and scores, from the engine's hand library.

Each call is a round trip to the engine, so use the `_batch` functions for many hands.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeVar

from ._protocol import Rules, query
from .tables import TABLES
from .tiles import TILES, Tile, TilesInput, to_notation, to_tiles

_HANDS_PER_REQUEST = 50_000
_Result = TypeVar("_Result")


class Ukeire(NamedTuple):
    """A hand's shanten, and the draws that lower it."""

    shanten: int
    useful: dict[Tile, int]
    """The kinds that lower shanten, each with its number of copies outside the hand."""
    total: int


class DiscardOption(NamedTuple):
    """A discard, with the ukeire of the hand that it leaves."""

    tile: Tile
    shanten: int
    useful: dict[Tile, int]
    total: int


class Yaku(NamedTuple):
    """A yaku, or a kind of dora, and what it adds to a score."""

    id: str
    han: int
    yakuman: int

    @property
    def english(self) -> str:
        return str(TABLES["yakuNames"][self.id][0])

    @property
    def japanese(self) -> str:
        return str(TABLES["yakuNames"][self.id][1])


class Payment(NamedTuple):
    """Who pays what, without honba or sticks. Amounts that do not apply are 0."""

    from_discarder: int
    from_dealer: int
    from_each_non_dealer: int


class Score(NamedTuple):
    """The value of a winning hand. `han` and `fu` are 0 for a true yakuman."""

    points: int
    han: int
    fu: int
    yakuman: int
    limit: Literal["mangan", "haneman", "baiman", "sanbaiman", "yakuman"] | None
    yaku: tuple[Yaku, ...]
    payment: Payment


def to_score(score: Any) -> Score | None:
    if score is None:
        return None
    paid = score["payment"]
    return Score(
        score["points"],
        score["han"],
        score["fu"],
        score["yakuman"],
        score["limit"],
        tuple([Yaku(yaku["id"], yaku["han"], yaku["yakuman"]) for yaku in score["yaku"]]),
        Payment(paid["fromDiscarder"], paid["fromDealer"], paid["fromEachNonDealer"]),
    )


def _to_ukeire(value: Any) -> Ukeire:
    useful = {TILES[draw["kind"]]: draw["unseen"] for draw in value["useful"]}
    return Ukeire(value["shanten"], useful, value["total"])


def _to_discards(options: Any) -> list[DiscardOption]:
    return [DiscardOption(TILES[option["tile"]], *_to_ukeire(option)) for option in options]


def _convert(reply: Any, convert: Callable[[Any], _Result]) -> Iterator[_Result]:
    if "distinct" not in reply:
        return map(convert, reply["values"])
    return map([convert(value) for value in reply["distinct"]].__getitem__, reply["values"])


def _for_one(
    name: str, convert: Callable[[Any], _Result], hand: TilesInput, rules: Rules | None = None
) -> _Result:
    reply = query({"type": "hands", "name": name, "hands": [to_notation(hand)], "rules": rules})
    return next(_convert(reply, convert))


def _for_each(
    name: str,
    convert: Callable[[Any], _Result],
    hands: Iterable[TilesInput],
    rules: Rules | None = None,
) -> list[_Result]:
    if isinstance(hands, str):
        raise TypeError("a batch is a list of hands, not one hand's text")
    results: list[_Result] = []
    texts = map(to_notation, hands)
    while part := list(islice(texts, _HANDS_PER_REQUEST)):
        request = {"type": "hands", "name": name, "hands": part, "rules": rules}
        results += _convert(query({**request, "first": len(results)}), convert)
    return results


def shanten(hand: TilesInput) -> int:
    """The number of tile exchanges until the concealed tiles are tenpai. -1 is a complete hand."""
    return _for_one("shanten", int, hand)


def shanten_batch(hands: Iterable[TilesInput]) -> list[int]:
    """`shanten` of each hand."""
    return _for_each("shanten", int, hands)


def waits(hand: TilesInput) -> tuple[Tile, ...]:
    """The kinds that complete a hand of 13 tiles; none unless it is tenpai."""
    return _for_one("waits", to_tiles, hand)


def waits_batch(hands: Iterable[TilesInput]) -> list[tuple[Tile, ...]]:
    """`waits` of each hand."""
    return _for_each("waits", to_tiles, hands)


def ukeire(hand: TilesInput) -> Ukeire:
    """The draws that improve a hand of 13 tiles."""
    return _for_one("ukeire", _to_ukeire, hand)


def ukeire_batch(hands: Iterable[TilesInput]) -> list[Ukeire]:
    """`ukeire` of each hand."""
    return _for_each("ukeire", _to_ukeire, hands)


def rank_discards(hand: TilesInput) -> list[DiscardOption]:
    """Each different discard from a hand of 14 tiles: lowest shanten first, then most ukeire."""
    return _for_one("rankDiscards", _to_discards, hand)


def rank_discards_batch(hands: Iterable[TilesInput]) -> list[list[DiscardOption]]:
    """`rank_discards` of each hand."""
    return _for_each("rankDiscards", _to_discards, hands)


def score_hand(hand: TilesInput, rules: Rules | None = None) -> Score | None:
    """Scores a line of `riichi calc`, such as "m123p456789s23z33s4+ / ES / riichi".

    Returns None if the hand is not complete or has no yaku.
    """
    return _for_one("scoreHand", to_score, hand, rules)


def score_hand_batch(hands: Iterable[TilesInput], rules: Rules | None = None) -> list[Score | None]:
    """`score_hand` of each hand."""
    return _for_each("scoreHand", to_score, hands, rules)
