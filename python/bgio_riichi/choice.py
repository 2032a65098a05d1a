"""An action with its explanation."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .tiles import ALL_ACTIONS, Action


class Option(NamedTuple):
    """An action that a bot considered. A higher score is better, on any scale."""

    action: Action
    score: float
    note: str | None = None


class Choice(NamedTuple):
    """An action with an explanation, which records save and replays show."""

    action: Action
    note: str | None = None
    options: Mapping[Action, float] | Iterable[Option] = ()
    """The score of each action that the bot considered."""


Answer = Action | Choice | str | int
"""What `Bot.choose` returns: an action, its text or its id, or a `Choice`."""


def to_choice(action: int, explanation: Any) -> Choice:
    options = [
        Option(ALL_ACTIONS[option["action"]], option["score"], option.get("note"))
        for option in explanation.get("options") or ()
    ]
    return Choice(ALL_ACTIONS[action], explanation.get("note"), options)
