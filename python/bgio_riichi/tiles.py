"""Tiles and actions. Each is its own text, such as "m5" or "discard m5", with more attributes."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeVar

from .tables import TABLES

ActionType = Literal[
    "discard", "riichi", "closedKan", "addedKan", "north", "tsumo", "nineTerminals",
    "pass", "chi", "pon", "openKan", "ron", "ready",
]  # fmt: skip
MeldType = Literal["chi", "pon", "openKan", "addedKan", "closedKan"]


class _Named(str):
    """One of a fixed set of values. There is one object for each, and it is always truthy."""

    id: int

    def __repr__(self) -> str:
        return str(self)

    def __index__(self) -> int:
        return self.id

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),)


class Tile(_Named):
    """A tile: "m1" to "s9", "z1" to "z7" for the winds and dragons, or "m0" for a red five."""

    id: int
    """From 0 to 33 in the order of `KINDS`, and 34 to 36 for the red fives."""
    kind: "Tile"
    """The same tile, or the plain five for a red one."""
    suit: Literal["m", "p", "s", "z"]
    rank: int
    """From 1 to 9. A red five has 5."""
    is_red: bool
    is_honour: bool
    is_terminal: bool
    """Whether it is a one or a nine of a number suit."""
    _order: int

    def __new__(cls, name: str | int) -> "Tile":
        """Finds a tile by its text or its id."""
        return TILE_BY_NAME[name]

    # As text, a red five would sort before the ones.
    def __lt__(self, other: str) -> bool:
        return self._order < TILE_BY_NAME[other]._order

    def __gt__(self, other: str) -> bool:
        return self._order > TILE_BY_NAME[other]._order

    def __le__(self, other: str) -> bool:
        return not self > other

    def __ge__(self, other: str) -> bool:
        return not self < other


class Action(_Named):
    """An action, such as "discard m5", "riichi p3 drawn", "chi p4 p5" or "pass"."""

    id: int
    """Its index in `ACTIONS` and in a mask."""
    type: ActionType
    tiles: tuple[Tile, ...]
    """The tile to discard, the two tiles from the hand of a chi or pon, or the kind of a kan."""
    tile: Tile | None
    """The first of `tiles`."""
    drawn: bool
    """Whether it discards the tile just drawn."""

    def __new__(cls, name: str | int) -> "Action":
        """Finds an action by its text or its id."""
        return ACTION_BY_NAME[name]


class Meld(NamedTuple):
    """A chi, pon or kan."""

    type: MeldType
    tiles: tuple[Tile, ...]
    called: Tile | None = None
    """The tile that came from `from_seat`. None for a closed kan."""
    from_seat: int | None = None
    added: Tile | None = None
    """The tile that turned a pon into a kan."""


_Value = TypeVar("_Value", bound=_Named)


class _Index(dict[str | int, _Value]):
    """Values by their text and by their ids."""

    def __init__(self, values: Iterable[_Value], what: str) -> None:
        super().__init__((key, value) for value in values for key in (value, value.id))
        self.what = what

    def __missing__(self, name: object) -> _Value:
        raise ValueError(f"{name!r} is not {self.what}")


def _create(cls: type[_Value], name: str, **attributes: Any) -> _Value:
    value = str.__new__(cls, name)
    for attribute, setting in attributes.items():
        setattr(value, attribute, setting)
    return value


def _create_tile(index: int, name: str) -> Tile:
    suit, rank, is_red = name[0], int(name[1]) or 5, name[1] == "0"
    return _create(
        Tile,
        name,
        id=index,
        suit=suit,
        rank=rank,
        is_red=is_red,
        is_honour=suit == "z",
        is_terminal=suit != "z" and rank in (1, 9),
        _order=20 * "mpsz".index(suit) + 2 * rank + is_red,
    )


def _create_action(index: int, name: str) -> Action:
    kind, *words = name.split()
    tiles = tuple(Tile(word) for word in words if word != "drawn")
    tile = tiles[0] if tiles else None
    return _create(
        Action, name, id=index, type=kind, tiles=tiles, tile=tile, drawn="drawn" in words
    )


TILES = tuple(_create_tile(*entry) for entry in enumerate(TABLES["tiles"]))
"""Every tile, by its id."""
TILE_BY_NAME = _Index(TILES, 'a tile such as "m5", "z1", or "p0" for a red five')
for _tile in TILES:
    _tile.kind = Tile(f"{_tile.suit}{_tile.rank}")

ALL_ACTIONS = tuple(_create_action(*entry) for entry in enumerate(TABLES["actions"]))
ACTION_BY_NAME = _Index(ALL_ACTIONS, 'an action such as "discard m5", "chi p4 p5" or "pass"')

# The engine writes -1 for an absent value, which is the last index of these.
TILE_OR_NONE: tuple[Tile | None, ...] = (*TILES, None)
ACTION_OR_NONE: tuple[Action | None, ...] = (*ALL_ACTIONS, None)

PASS = Action("pass")
"""Declines to call or win on the offered tile."""

TilesInput = str | Iterable[str]
"""Notation such as "m123p406z77", or tiles."""


def to_notation(tiles: TilesInput) -> str:
    return tiles if isinstance(tiles, str) else "".join([TILE_BY_NAME[tile] for tile in tiles])


def to_tiles(ids: Iterable[int]) -> tuple[Tile, ...]:
    return tuple([TILES[index] for index in ids])


def to_tile(index: int | None) -> Tile | None:
    return None if index is None else TILES[index]


def to_meld(meld: Any) -> Meld:
    called, added = to_tile(meld.get("called")), to_tile(meld.get("added"))
    return Meld(meld["type"], to_tiles(meld["tiles"]), called, meld.get("from"), added)
