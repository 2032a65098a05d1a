"""What one seat can see.

A view is a row of integers that bots/python/view-codec.ts writes. Each attribute is decoded when it
is read, and each helper is computed by the engine when it is first used.
"""

from array import array
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple, TypeVar, overload

from ._protocol import Rules, Words, query, shared
from .choice import Choice, to_choice
from .hands import Score, to_score
from .tables import TABLES
from .tiles import (
    ACTION_BY_NAME,
    ACTION_OR_NONE,
    ALL_ACTIONS,
    TILE_BY_NAME,
    TILE_OR_NONE,
    TILES,
    Action,
    Meld,
    Tile,
    TilesInput,
    to_meld,
    to_notation,
    to_tiles,
)

Step = Literal["turn", "callWindow", "deal", "settlement", "over"]
Furiten = Literal["discard", "missed", "riichi"]

_NAMES = TABLES["viewNames"]
_STEPS: list[Step] = _NAMES["steps"]

# The row: fixed fields, then some for each player, then lists that each begin with their length.
(
    _SEAT, _STEP, _DEFAULT, _WINNING, _DRAWN, _MISSED_WIN, _DECISION, _WIND, _DEALER, _HONBA,
    _STICKS, _TURN, _TURN_BEGAN, _OFFER, _OFFER_SOURCE, _TILES_LEFT, _DISCARDS, _KANS,
    _REPLACEMENTS, _INTERRUPTED, _SEATS, _PLAYERS,
) = range(22)  # fmt: skip
_SCORE, _RIICHI, _IPPATSU, _NORTHS, _SEAT_WIND, _PLAYER_WORDS = range(6)
_LEGAL, _HAND, _WAITS, _INDICATORS, _, _, _PLAYER_LISTS = range(7)
_RIVER, _MELDS, _LIABILITIES, _LISTS_PER_PLAYER = range(4)

_Value = TypeVar("_Value")


class _Cached(Generic[_Value]):
    """Like `functools.cached_property`, without the slow lock that it has before Python 3.12."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self.compute, self.name, self.__doc__ = compute, compute.__name__, compute.__doc__

    @overload
    def __get__(self, owner: None, _: type) -> "_Cached[_Value]": ...
    @overload
    def __get__(self, owner: object, _: type) -> _Value: ...
    def __get__(self, owner: object, _: type) -> object:
        if owner is None:
            return self
        value = self.compute(owner)
        setattr(owner, self.name, value)
        return value


class RiverTile(NamedTuple):
    """A tile that a player has discarded."""

    tile: Tile
    drawn: bool
    """Whether it was discarded as soon as it was drawn (tsumogiri)."""
    riichi: bool
    called: bool
    order: int
    """How many discards, by anyone, came before it in the round."""


class LegalDiscard(NamedTuple):
    """A legal discard, with the shanten and ukeire of the hand that it leaves."""

    action: Action
    tile: Tile
    shanten: int
    ukeire: int
    """The unseen copies of the kinds that would lower that shanten."""


class Wait(NamedTuple):
    """A kind that completes the hand. A score is None if furiten or no yaku prevents that win."""

    tile: Tile
    unseen: int
    ron: Score | None
    tsumo: Score | None


class Waits(NamedTuple):
    waits: list[Wait]
    furiten: Furiten | None


class OwnTiles(NamedTuple):
    tiles: tuple[Tile, ...]
    melds: tuple[Meld, ...]


class OpponentEstimate(NamedTuple):
    """ExpertBot's estimates for one opponent."""

    seat: int
    tenpai: float
    """The probability that the opponent is tenpai."""
    danger: dict[Tile, float]
    """By tile, the probability that the opponent can ron on it, if it is tenpai."""
    points: int
    """The expected cost of that ron on a tile that is not dora."""


class _Interned(dict[Any, _Value]):
    """Decodes each different key once."""

    def __init__(self, decode: Callable[[Any], _Value]) -> None:
        self.decode = decode

    def __missing__(self, key: Any) -> _Value:
        value = self[key] = self.decode(key)
        return value


def _to_river_tile(word: int) -> RiverTile:
    drawn, riichi, called = (bool(word >> bit & 1) for bit in (6, 7, 8))
    return RiverTile(TILES[word & 63], drawn, riichi, called, word >> 9)


def _to_legal_discard(word: int) -> LegalDiscard:
    action = ALL_ACTIONS[word & 511]
    return LegalDiscard(action, action.tiles[0], word >> 9 & 15, word >> 13)


def _safe_bit(name: str) -> int:
    tile = TILE_BY_NAME[name]
    return 1 << 18 * "mpsz".index(tile.suit) + tile.rank - 1


_RIVER_TILES = _Interned(_to_river_tile)
_LEGAL_DISCARDS = _Interned(_to_legal_discard)
_SAFE_BITS = _Interned(_safe_bit)
_SUJI_BITS = _Interned(lambda name: _safe_bit(name) << 9)


class ViewBatch(dict[str, Words]):
    """Views that arrived together. By name, it holds the rows of each bulk helper they have used.

    A round trip costs more than these helpers, so the first use gets the rows of every view.
    """

    def __init__(
        self, words: Words, rules: Mapping[str, Any], unused: Mapping[str, Words] | None = None
    ) -> None:
        self.words, self.rules, self.unused = words, rules, unused or {}

    def __missing__(self, name: str) -> Words:
        rows = self.unused.get(name) or self.query({"type": "bulk", "name": name})["blocks"][0]
        self[name] = rows
        return rows

    def query(self, request: dict[str, Any]) -> Any:
        if shared.deciding is not self:
            request |= {"views": b64encode(self.words).decode(), "rules": self.rules}
        return query(request)

    def views(self) -> list["View"]:
        words = self.words
        return [View(self, row, words[words[row] : words[row + 1]]) for row in range(words[0] - 1)]


def views_in(reply: Any) -> list["View"]:
    """The views of a reply that has a block for each of its `rules`."""
    groups = zip(reply["blocks"], reply["rules"], strict=True)
    return [view for words, rules in groups for view in ViewBatch(words, rules).views()]


def parse_position(line: str, rules: Rules | None = None) -> "View":
    """Reads a one-line position, such as "m123p456789s23m99z3 / EW,s1 / turn 7 / E: riichi"."""
    return views_in(query({"type": "position", "line": line, "rules": rules}))[0]


def _lone_view(words: Words, rules: Mapping[str, Any]) -> "View":
    return View(ViewBatch(array("i", [2, 2 + len(words)]) + words, rules), 0, words)


def _list_at(words: Words, index: int) -> Words:
    start = _PLAYERS + _PLAYER_WORDS * words[_SEATS]
    for _ in range(index):
        start += 1 + words[start]
    return words[start + 1 : start + 1 + words[start]]


class Player:
    """The public state of one seat."""

    __slots__ = ("_start", "_words", "seat")

    def __init__(self, words: Words, seat: int) -> None:
        self._words = words
        self._start = _PLAYERS + _PLAYER_WORDS * seat
        self.seat = seat

    @property
    def score(self) -> int:
        return self._words[self._start + _SCORE]

    @property
    def wind(self) -> int:
        """From 0 for East, the dealer, to 3 for North."""
        return self._words[self._start + _SEAT_WIND]

    @property
    def riichi(self) -> bool:
        return self._words[self._start + _RIICHI] > 0

    @property
    def double_riichi(self) -> bool:
        return self._words[self._start + _RIICHI] == 2

    @property
    def ippatsu(self) -> bool:
        """Whether ippatsu is still possible."""
        return self._words[self._start + _IPPATSU] > 0

    @property
    def norths(self) -> int:
        """The number of Norths set aside (kita)."""
        return self._words[self._start + _NORTHS]

    @property
    def river(self) -> tuple[RiverTile, ...]:
        """The discards, oldest first."""
        return tuple([_RIVER_TILES[word] for word in self._list(_RIVER)])

    @property
    def melds(self) -> tuple[Meld, ...]:
        words, melds = self._list(_MELDS), []
        for start in range(0, len(words), 8):
            kind, called, seat, added, *ids = words[start : start + 8]
            tiles = to_tiles(index for index in ids if index >= 0)
            source = (TILE_OR_NONE[called], None if seat < 0 else seat, TILE_OR_NONE[added])
            melds.append(Meld(_NAMES["meldTypes"][kind], tiles, *source))
        return tuple(melds)

    @property
    def liabilities(self) -> dict[str, int]:
        """Pao: by the id of a yakuman of this player's, the seat that is liable for it."""
        words = self._list(_LIABILITIES)
        return {_NAMES["yaku"][words[at + 1]]: words[at] for at in range(0, len(words), 2)}

    def _list(self, index: int) -> Words:
        return _list_at(self._words, _PLAYER_LISTS + _LISTS_PER_PLAYER * self.seat + index)

    def __repr__(self) -> str:
        river = " ".join(discard.tile for discard in self.river)
        return f"<Player {self.seat}: {self.score}{', riichi' * self.riichi}, river [{river}]>"


class View:
    """What one seat can see at one moment. It never changes, so you may keep it or pickle it."""

    _safety: Mapping[int, int] = {}

    def __init__(self, batch: ViewBatch, row: int, words: Words) -> None:
        self._batch = batch
        self._row = row
        self._words = words

    # The seat

    @property
    def seat(self) -> int:
        """Seat 0 deals first, and turns go in ascending order."""
        return self._words[_SEAT]

    @_Cached
    def hand(self) -> tuple[Tile, ...]:
        """The concealed tiles, sorted, with the drawn tile last."""
        return to_tiles(_list_at(self._words, _HAND))

    @property
    def drawn(self) -> Tile | None:
        return TILE_OR_NONE[self._words[_DRAWN]]

    @property
    def waits(self) -> tuple[Tile, ...]:
        """The kinds that complete the hand, not counting its drawn tile."""
        return to_tiles(_list_at(self._words, _WAITS))

    @property
    def missed_win(self) -> bool:
        """Whether a winning tile has passed since the seat's last discard or its riichi."""
        return self._words[_MISSED_WIN] > 0

    @property
    def shanten(self) -> int:
        """Of the hand as it is, with any drawn tile. 0 is tenpai, and -1 is complete."""
        return self._bulk("shanten")[0]

    @property
    def furiten(self) -> Furiten | None:
        """Why the seat cannot win by ron, or None."""
        reason: Furiten | None = self._query("furiten") if self.waits else None
        return reason

    # The table

    @property
    def step(self) -> Step:
        """In `choose`, "turn" or "callWindow"."""
        return _STEPS[self._words[_STEP]]

    @property
    def is_turn(self) -> bool:
        """Whether it is this seat's turn."""
        return self._words[_STEP] == 0 and self._words[_DEFAULT] >= 0

    @property
    def turn(self) -> int:
        """The seat to play or, in a call window, the seat whose tile is on offer."""
        return self._words[_TURN]

    @property
    def turn_began(self) -> Literal["draw", "replacement", "call"]:
        return _NAMES["turnStarts"][self._words[_TURN_BEGAN]]  # type: ignore[no-any-return]

    @property
    def offer(self) -> Tile | None:
        """In a call window, the tile that can be claimed."""
        return TILE_OR_NONE[self._words[_OFFER]]

    @property
    def offer_source(self) -> Literal["discard", "addedKan", "closedKan", "north"] | None:
        return _NAMES["offerSources"][self._words[_OFFER_SOURCE]] if self.offer else None

    @property
    def players(self) -> list[Player]:
        """By seat."""
        words = self._words
        return [Player(words, seat) for seat in range(words[_SEATS])]

    @property
    def me(self) -> Player:
        return Player(self._words, self._words[_SEAT])

    @property
    def opponents(self) -> list[Player]:
        """The other players, in the order of their seats."""
        words = self._words
        own = words[_SEAT]
        return [Player(words, seat) for seat in range(words[_SEATS]) if seat != own]

    @property
    def round_wind(self) -> int:
        """0 for East, 1 for South, and so on."""
        return self._words[_WIND]

    @property
    def dealer(self) -> int:
        return self._words[_DEALER]

    @property
    def honba(self) -> int:
        return self._words[_HONBA]

    @property
    def sticks(self) -> int:
        """The riichi deposits on the table."""
        return self._words[_STICKS]

    @property
    def tiles_left(self) -> int:
        return self._words[_TILES_LEFT]

    @property
    def kans(self) -> int:
        return self._words[_KANS]

    @property
    def interrupted(self) -> bool:
        """Whether anyone has called, declared a kan or set a North aside in this round."""
        return self._words[_INTERRUPTED] > 0

    @property
    def dora_indicators(self) -> tuple[Tile, ...]:
        return to_tiles(_list_at(self._words, _INDICATORS))

    @property
    def dora(self) -> tuple[Tile, ...]:
        """The kind that each indicator points at."""
        return to_tiles(self._bulk("dora"))

    @property
    def rules(self) -> Mapping[str, Any]:
        """Every rule option, under its name on the command line."""
        return MappingProxyType(self._batch.rules)

    # Actions

    @_Cached
    def legal_actions(self) -> tuple[Action, ...]:
        return tuple([ALL_ACTIONS[word] for word in _list_at(self._words, _LEGAL)])

    @property
    def default_action(self) -> Action:
        """The action that discards the drawn tile, or `PASS`."""
        action = ACTION_OR_NONE[self._words[_DEFAULT]]
        if action is None:
            raise ValueError(f"the game is not waiting for seat {self.seat}")
        return action

    @property
    def winning_action(self) -> Action | None:
        """The tsumo or ron, if the seat can win now."""
        return ACTION_OR_NONE[self._words[_WINNING]]

    def discard_of(self, tile: Tile | str) -> Action:
        """The action that discards a tile, as drawn if the seat has just drawn such a tile."""
        return self._with_tile("discard", tile)

    def riichi_of(self, tile: Tile | str) -> Action | None:
        """The riichi that discards a tile, or None if that is illegal."""
        action = self._with_tile("riichi", tile)
        return action if action.id in _list_at(self._words, _LEGAL) else None

    def call_of(self, tiles: TilesInput) -> Action | None:
        """The chi, pon or kan that uses these tiles from the hand, or None if that is illegal."""
        action = self._query("callOf", to_notation(tiles))
        return None if action is None else ALL_ACTIONS[action]

    def why_illegal(self, action: Action | str) -> str | None:
        """The reason that the seat may not play an action, or None if it may."""
        reason: str | None = self._query("whyIllegal", action)
        return reason

    def hand_after(self, action: Action | str) -> OwnTiles:
        """The seat's tiles after a legal action, before any draw or discard that follows it."""
        own = self._query("handAfter", action)
        return OwnTiles(to_tiles(own["tiles"]), tuple(map(to_meld, own["melds"])))

    # Efficiency and value

    @property
    def ranked_discards(self) -> list[LegalDiscard]:
        """Each legal discard: lowest shanten first, then most ukeire. Empty in a call window."""
        return [_LEGAL_DISCARDS[word] for word in self._bulk("discards")]

    @property
    def best_discards(self) -> list[LegalDiscard]:
        """The first of `ranked_discards`: those with the lowest shanten."""
        discards = self.ranked_discards
        return [discard for discard in discards if discard.shanten == discards[0].shanten]

    def unseen(self, tile: Tile | str) -> int:
        """How many copies of the tile's kind the seat cannot see."""
        rows = self._batch["unseen"]
        return rows[rows[self._row] + TILE_BY_NAME[tile].kind.id]

    def score_waits(self, discard: Action | str | None = None) -> Waits:
        """The score of each wait, after a legal discard or riichi if one is given.

        Ippatsu and ura dora are not counted.
        """
        found = self._query("scoreWaits", discard)
        waits = [
            Wait(
                TILES[wait["kind"]], wait["unseen"], to_score(wait["ron"]), to_score(wait["tsumo"])
            )
            for wait in found["waits"]
        ]
        return Waits(waits, found["furiten"])

    def count_dora(self, tiles: Tile | str | Iterable[str]) -> int:
        """The han that a tile or several add as dora and red fives."""
        han = self._bulk("doraHan")
        names = [tiles] if isinstance(tiles, str) else tiles
        return sum([han[TILE_BY_NAME[name].id] for name in names])

    def is_value_honour(self, tile: Tile | str, seat: int | None = None) -> bool:
        """Whether a triplet of the tile is yakuhai, for this seat or for another."""
        known, owner = TILE_BY_NAME[tile], self._checked(self.seat if seat is None else seat)
        return known.is_honour and self._bulk("valueHonours")[7 * owner + known.rank - 1] > 0

    # Defence

    def is_safe(self, seat: int, tile: Tile | str) -> bool:
        """Whether furiten prevents a seat from winning by ron on the tile (genbutsu)."""
        ranks = self._safety.get(seat) or self._read_safety(seat)
        return ranks & _SAFE_BITS[tile] > 0

    def is_suji(self, seat: int, tile: Tile | str) -> bool:
        """Whether every two-sided wait on the tile would make that seat furiten."""
        ranks = self._safety.get(seat) or self._read_safety(seat)
        return ranks & _SUJI_BITS[tile] > 0

    def is_kabe(self, tile: Tile | str) -> bool:
        """Whether every two-sided wait on the tile needs a kind that has no unseen copy."""
        return self._bulk("kabe")[TILE_BY_NAME[tile].kind.id] > 0

    def safe_tiles(self, seat: int) -> list[Tile]:
        """The different tiles in the hand that are safe against a seat, in order."""
        return sorted({tile for tile in self.hand if self.is_safe(seat, tile)})

    def estimate_opponents(self) -> list[OpponentEstimate]:
        """Each opponent's chance of tenpai, waits and hand value, by ExpertBot's models."""
        return [
            OpponentEstimate(
                one["seat"],
                one["tenpai"],
                dict(zip(TILES, one["danger"], strict=True)),
                one["points"],
            )
            for one in self._query("opponents")
        ]

    def deal_in_chance(self, tile: Tile | str) -> float:
        """ExpertBot's estimate of the probability that anyone wins on a discard of the tile."""
        return self._deal_in_chances[TILE_BY_NAME[tile].kind.id]

    @_Cached
    def _deal_in_chances(self) -> list[float]:
        return list(map(float, self._query("dealInChances")))

    # Other bots

    def action_of(self, bot: str) -> Action:
        """What a built-in bot, such as "EfficiencyBot", would play here."""
        if bot == "EfficiencyBot":
            rows = self._batch[bot]
            if action := ACTION_OR_NONE[rows[rows[self._row]]]:
                return action
        return self.ask(bot).action

    def ask(self, bot: str) -> Choice:
        """A built-in bot's action, with its note and its scored options if it gives any."""
        answer = self._query("ask", bot)
        return to_choice(answer["action"], answer)

    def format_position(self) -> str:
        """This decision as one line, which `parse_position` and `riichi ask` read."""
        return str(self._query("position"))

    def __str__(self) -> str:
        from .display import Table

        return str(Table([self]))

    def __repr__(self) -> str:
        offer = f" on {self.offer}" if self.offer else ""
        return f"<View of seat {self.seat}: {' '.join(self.hand)}{offer}>"

    def _repr_html_(self) -> str:
        from .display import Table

        return Table([self])._repr_html_()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._words == other._words and self._batch.rules == other._batch.rules

    def __hash__(self) -> int:
        return hash(self._words.tobytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return _lone_view, (self._words, self._batch.rules)

    def _checked(self, seat: int) -> int:
        if seat in range(self._words[_SEATS]):
            return seat
        raise ValueError(f"seats are 0 to {self._words[_SEATS] - 1}, not {seat!r}")

    def _read_safety(self, seat: int) -> int:
        """The engine's word for each suit, joined into one integer."""
        is_in_riichi = Player(self._words, self._checked(seat)).riichi
        rows = self._batch["riichiSafety" if is_in_riichi else "otherSafety"]
        start = rows[self._row] + 4 * seat
        man, pin, sou, honours = rows[start : start + 4]
        ranks = man | pin << 18 | sou << 36 | honours << 54
        self._safety = {**self._safety, seat: ranks}
        return ranks

    def _with_tile(self, verb: str, tile: Tile | str) -> Action:
        known = TILE_BY_NAME[tile]
        return ACTION_BY_NAME[f"{verb} {known} drawn" if known is self.drawn else f"{verb} {known}"]

    def _bulk(self, name: str) -> Words:
        rows = self._batch[name]
        return rows[rows[self._row] : rows[self._row + 1]]

    def _query(self, name: str, argument: object = None) -> Any:
        is_waiting = shared.deciding is self._batch
        view = self if is_waiting else _lone_view(self._words, self._batch.rules)
        request = {"type": "view", "name": name, "argument": argument, "row": view._row}
        return view._batch.query(request)["value"]
