"""Draws a table as text, and as HTML for Jupyter."""

from collections.abc import Iterable, Sequence
from html import escape

from .tiles import Meld, Tile
from .view import Player, RiverTile, View

WIND_NAMES = ("East", "South", "West", "North")
_DISCARDS_PER_LINE = 12
_LEGEND = "' discarded as drawn   * riichi   ^ called"

_SUIT_FACES = {"m": ("萬", "#9b1c1c"), "p": ("筒", "#1d4ed8"), "s": ("索", "#15703a")}
_HONOUR_FACES = [*((wind, "#111") for wind in "東南西北白"), ("發", "#15703a"), ("中", "#c81e1e")]

# Styles are inline, because notebooks remove style sheets from output that they do not trust.
_TILE_STYLE = (
    "display:inline-flex;flex-direction:column;justify-content:center;box-sizing:border-box;"
    "width:22px;height:31px;margin:1px;border-radius:3px;text-align:center;vertical-align:bottom;"
    "font:600 13px/13px sans-serif;box-shadow:0 1px 0 #0006;"
)
_FELT_STYLE = (
    "display:inline-block;max-width:100%;padding:10px 14px;border-radius:8px;background:#1f5c45;"
    "color:#fff;font:13px/1.5 sans-serif;text-align:left"
)


def _tile_html(tile: Tile, style: str = "", title: str = "") -> str:
    if tile.is_honour:
        face, colour = _HONOUR_FACES[tile.rank - 1]
    else:
        suit, colour = _SUIT_FACES[tile.suit]
        face = f"{tile.rank}<br>{suit}"
    colours = (
        "color:#fff;background:#d62828" if tile.is_red else f"color:{colour};background:#fdfbf4"
    )
    return f'<span title="{tile}{title}" style="{_TILE_STYLE}{colours};{style}">{face}</span>'


def _tiles_html(tiles: Iterable[Tile]) -> str:
    return "".join(map(_tile_html, tiles))


def _discard_html(discard: RiverTile) -> str:
    marks = [
        (discard.drawn, "filter:brightness(.85);", ", discarded as drawn"),
        (discard.riichi, "transform:rotate(-90deg);margin:1px 6px;", ", riichi"),
        (discard.called, "opacity:.4;", ", called"),
    ]
    shown = [mark for mark in marks if mark[0]]
    return _tile_html(discard.tile, *("".join(mark[at] for mark in shown) for at in (1, 2)))  # type: ignore[misc]


def _discard_text(discard: RiverTile) -> str:
    marks = ("*" if discard.riichi else "'" * discard.drawn) + "^" * discard.called
    return f"{discard.tile}{marks:2}"


def _meld_source(meld: Meld) -> str:
    return f"{meld.called} from {meld.from_seat}" if meld.called else "closed"


class Table:
    """One moment of a game, with the hand of each of `views`."""

    def __init__(self, views: Sequence[View], names: Sequence[str] = ()) -> None:
        self.views = views
        self._names = names

    def __str__(self) -> str:
        first = self.views[0]
        lines = [f"{self._title()}   Indicators: {' '.join(first.dora_indicators)}"]
        for player in first.players:
            lines.append(f"{'>' if player.seat == first.turn else ' '} {self._heading(player)}")
            if view := self._view_of(player):
                tiles = [*view.hand[:-1], "+", view.drawn] if view.drawn else view.hand
                lines.append(f"    hand   {' '.join(tiles)}")
            if melds := [f"[{' '.join(one.tiles)} ({_meld_source(one)})]" for one in player.melds]:
                lines.append(f"    melds  {' '.join(melds)}")
            river = [_discard_text(discard) for discard in player.river]
            for start in range(0, len(river), _DISCARDS_PER_LINE):
                discards = " ".join(river[start : start + _DISCARDS_PER_LINE])
                lines.append(f"    {'' if start else 'river':7}{discards}".rstrip())
        return "\n".join([*lines, f"    {_LEGEND}"])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        first = self.views[0]
        parts = [f"<b>{self._title()}</b> &emsp; Indicators {_tiles_html(first.dora_indicators)}"]
        for player in first.players:
            groups = []
            if view := self._view_of(player):
                held = view.hand[:-1] if view.drawn else view.hand
                groups += [_tiles_html(held), _tiles_html(view.hand[len(held) :])]
            groups += [
                f'<span title="{_meld_source(meld)}">&emsp;{_tiles_html(meld.tiles)}</span>'
                for meld in player.melds
            ]
            marker = "▶ " if player.seat == first.turn else ""
            river = "".join(map(_discard_html, player.river))
            parts.append(
                '<div style="margin-top:6px;padding-top:4px;border-top:1px solid #fff3">'
                f"<b>{marker}{escape(self._heading(player, ' · '))}</b>"
                f"<div>{'&ensp;'.join(groups)}</div>"
                f'<div style="margin-top:4px;zoom:.85;opacity:.9">{river}</div></div>'
            )
        return f'<div style="{_FELT_STYLE}">{"".join(parts)}</div>'

    def _title(self) -> str:
        view = self.views[0]
        facts = [
            f"{WIND_NAMES[view.round_wind]} {view.dealer + 1}",
            f"{view.honba} honba",
            f"{view.sticks} stick{'s' * (view.sticks != 1)}",
            f"{view.tiles_left} tile{'s' * (view.tiles_left != 1)} left",
        ]
        return ", ".join([*facts, f"{view.offer} on offer"] if view.offer else facts)

    def _heading(self, player: Player, separator: str = "  ") -> str:
        name = self._names[player.seat] if self._names else ""
        facts = [f"{player.seat} {name}".rstrip(), WIND_NAMES[player.wind], str(player.score)]
        facts += ["riichi"] * player.riichi + [f"{player.norths} kita"] * (player.norths > 0)
        return separator.join(facts)

    def _view_of(self, player: Player) -> View | None:
        return next((view for view in self.views if view.seat == player.seat), None)
