"""Game logs in any format that `riichi` reads, as events and as decisions."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from html import escape
from typing import Any, NamedTuple

from ._protocol import Name, Rules, shared_engine
from .choice import Choice, to_choice
from .display import Table
from .events import Deal, Event, Outcome, Result, RoundStart, to_event, to_outcome
from .tiles import ALL_ACTIONS, Action
from .view import View, views_in


class Round(NamedTuple):
    """One deal of a game."""

    start: RoundStart
    events: list[Event]
    """From the deal to the result. No tile is hidden, unless the record is one seat's log."""
    result: Result | None
    """None if the record stops within the round."""


class Decision(NamedTuple):
    """A turn, or a call window in which the seat could do more than pass."""

    round: int
    """An index into the game's `rounds`."""
    seat: int
    view: View
    action: Action | None
    """None if it is unknown, because another seat's claim would have taken priority."""
    choice: Choice | None
    """The bot's note and scores, if the record has them."""
    is_fault: bool
    """Whether the bot failed, so that `action` is the default action."""


class Game:
    """A game that the engine has replayed and checked. Jupyter draws its rounds."""

    def __init__(self, name: str, transcript: Any) -> None:
        self._transcript = transcript
        self.name = name
        """Its file, with its place in an archive."""
        self.players: tuple[str, ...] = tuple(transcript["players"])
        self.rules: Mapping[str, Any] = dict(transcript["rules"])
        self.seed: str | None = transcript.get("seed")
        self.warnings: list[str] = list(transcript["warnings"])
        self.outcome: Outcome | None = transcript["outcome"] and to_outcome(transcript["outcome"])
        """None if the game is not known to be over."""

    @cached_property
    def rounds(self) -> list[Round]:
        rounds = []
        for recorded in self._transcript["rounds"]:
            events = [to_event(event) for event in recorded["events"]]
            deal, last = events[0], events[-1]
            assert isinstance(deal, Deal)
            rounds.append(Round(deal.start, events, last if isinstance(last, Result) else None))
        return rounds

    @property
    def events(self) -> list[Event]:
        """The events of all the rounds."""
        return [event for one in self.rounds for event in one.events]

    def decisions(self, seat: int | None = None) -> list[Decision]:
        """Every seat's decisions in order, or those of one seat."""
        if seat is not None and seat not in range(self.rules["seats"]):
            raise ValueError(f"seats are 0 to {self.rules['seats'] - 1}, not {seat!r}")
        reply = self._request("decisions", seat=seat)
        decisions = []
        for view, (index, played, explanation, is_fault) in zip(
            views_in(reply), reply["decisions"], strict=True
        ):
            action = None if played is None else ALL_ACTIONS[played]
            choice = to_choice(played, explanation) if action and explanation else None
            decisions.append(Decision(index, view.seat, view, action, choice, is_fault))
        return decisions

    def tables(self) -> list[Table]:
        """For each round, the table just before its result, with every known hand shown."""
        views = views_in(self._request("tables"))
        seats = len(views) // max(1, len(self.rounds))
        return [
            Table(views[at : at + seats], self.players) for at in range(0, len(views), seats or 1)
        ]

    def to_text(self, format: str = "riichi") -> str:
        """The record in a format of `riichi convert`, such as "mjai" or "tenhou-url"."""
        return str(self._request("write", format=format)["text"])

    def save(self, path: Name, format: str = "riichi", *, replace: bool = False) -> None:
        """Writes the record. It overwrites a file that has other contents only with `replace`."""
        self._request("write", format=format, path=os.path.abspath(path), replace=replace)

    def __repr__(self) -> str:
        rounds = len(self._transcript["rounds"])
        return f"<Game {self.name}: {', '.join(self.players)}; {rounds} round{'s' * (rounds != 1)}>"

    def _repr_html_(self) -> str:
        rows: list[Iterable[object]] = [("Seat", "Player", "Rank", "Score", "Result")]
        final = zip(*self.outcome[:3], strict=True) if self.outcome else []
        for seat, (score, rank, result) in enumerate(final):
            rows.append((seat, self._name_of(seat), rank, f"{score:,}", f"{result:+.1f}"))
        cells = ["".join(f"<td>{escape(str(cell))}</td>" for cell in row) for row in rows]
        parts = [f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>"] if self.outcome else []
        for one, table in zip(self.rounds, self.tables(), strict=True):
            summary = escape(f"{one.start.name}: {self._describe(one.result)}")
            state = " open" if one is self.rounds[-1] else ""
            parts.append(
                f"<details{state}><summary>{summary}</summary>{table._repr_html_()}</details>"
            )
        return "".join(parts)

    def _name_of(self, seat: int) -> str:
        return self.players[seat] if seat < len(self.players) else ""

    def _describe(self, result: Result | None) -> str:
        if not result or not result.winners:
            return f"draw ({result.reason})" if result else "unfinished"
        return "; ".join(
            f"{result.reason} by {winner.seat} {self._name_of(winner.seat)}"
            f"{f' from seat {winner.from_seat}' * (winner.from_seat != winner.seat)} for "
            f"{winner.score.points:,} ({', '.join(yaku.english for yaku in winner.score.yaku)})"
            for winner in result.winners
        )

    def _request(self, name: str, **fields: Any) -> Any:
        request = {"type": "records", "name": name, "game": self._transcript, **fields}
        return shared_engine().request(request)


def rule_flags(rules: Rules | None) -> dict[str, Any]:
    """The values of a command's `--rules` and `--rule`."""
    options = {"preset": rules} if isinstance(rules, str) else dict(rules or {})
    preset = {"rules": options.pop("preset")} if "preset" in options else {}
    return {**preset, "rule": [f"{name}={format_value(one)}" for name, one in options.items()]}


def format_value(value: object) -> str:
    """A value as a command line takes it."""
    if isinstance(value, list | tuple):
        return ",".join(map(format_value, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_records(paths: Name | Iterable[Name], rules: Rules | None = None) -> Iterator[Game]:
    """Reads the games in files, archives, folders or tenhou.net/6 URLs, one at a time.

    As the commands do, it skips copies of a game, and skips a bad file with a warning unless that
    is the only path. `rules` sets the rules that the records omit or state wrongly.
    """
    names = [os.fspath(one) for one in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    # The engine may have started in another working directory.
    located = [name if "://" in name else os.path.abspath(name) for name in names]
    return _read(located, rule_flags(rules))


def _read(paths: list[str], flags: Mapping[str, Any]) -> Iterator[Game]:
    engine = shared_engine()
    opened = engine.request({"type": "records", "name": "open", "paths": paths, **flags})
    reader = {"type": "records", "reader": opened["reader"]}
    try:
        while "game" in (found := engine.request({**reader, "name": "next"})):
            yield Game(found["name"], found["game"])
    finally:
        engine.request_later({**reader, "name": "close"})
