"""The base class of a bot file."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar

from .choice import Answer
from .events import Event
from .view import View


class Bot:
    """A player. Define a subclass in a file, and seat it with `riichi simulate -0 my_bot.py`.

    Each seat of each game gets a new instance. The parameters of `__init__` are the actor's
    arguments, as in "my_bot.py(depth=3)". The attributes below are set before it runs, so it need
    not call `super().__init__`.
    """

    timeout: ClassVar[float] = 10
    """A call that takes more seconds than this stops the bot, unless the host sets a limit."""

    seat: int = 0
    seed: str | None = None
    """Derived from the game's seed. It is the same for every seat, and reveals no tiles."""
    rules: Mapping[str, Any] = MappingProxyType({})

    @cached_property
    def random(self) -> Random:
        """A generator that is seeded by the game and the seat, so that games can be reproduced."""
        return Random(None if self.seed is None else f"{self.seed}/{self.seat}")

    def choose(self, view: View) -> Answer:
        """Called on each turn, and in each call window where the seat can do more than pass."""
        raise NotImplementedError(f"{type(self).__name__} has no choose(self, view) method")

    @classmethod
    def choose_batch(cls, views: Sequence[View], bots: Sequence[Any]) -> Sequence[Answer]:
        """Override it to decide for many games at once. `bots[n]` is the bot for `views[n]`."""
        return [bot.choose(view) for view, bot in zip(views, bots, strict=True)]

    @classmethod
    def load(cls) -> None:
        """Called before any game, once in each process for each different set of arguments.

        An override receives those of the actor's arguments that it has parameters for.
        """

    def observe(self, event: Event) -> None:
        """Override it to receive every event, as the seat sees it, before its next decision."""

    def dispose(self) -> None:
        """Called when the game has ended or been abandoned."""
