"""Many games of mahjong, stepped together."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._engine import PROTOCOL_VERSION, Engine
from ._protocol import UNGUARDED_RUN, Name, RiichiError, Rules, shared
from .display import Table
from .tiles import Action
from .view import View, views_in

Seed = int | str


@dataclass(frozen=True)
class Step:
    """The result of `reset` or `step`: new arrays, which you may keep, with one row per game."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    """True for each legal action."""
    seats: NDArray[np.uint8]
    """The seat to act."""
    rewards: NDArray[np.float32]
    """By seat, the reward since the previous step."""
    dones: NDArray[np.bool_]
    """True where a game ended. Rewards and ranks are from that game, the rest from the next."""
    round_ends: NDArray[np.bool_]
    """True where a round ended."""
    ranks: NDArray[np.uint8]
    """By seat, the final ranks where a game ended, and otherwise 0."""
    luck: NDArray[np.float32] | None = None
    """With `luck`: by seat, the luck of the tiles since the action, within its round."""
    teacher_actions: NDArray[np.int16] | None = None
    """With a `teacher`: its actions."""
    states: NDArray[np.float32] | None = None
    """With a `state_observer`: its observation of the full state, hidden tiles included."""
    views: list[View] | None = None
    """With `views`: what the seat to act can see."""

    def __iter__(self) -> Iterator[NDArray[Any]]:
        """Unpacks as `observations, masks, seats, rewards, dones`."""
        return iter((self.observations, self.masks, self.seats, self.rewards, self.dones))


class VectorEnv:
    """Plays `size` games side by side in one `riichi env` process.

    Each game stops wherever a learner has more than one legal action, and is reset automatically
    when it ends. The same seed and actions give the same arrays, on any number of threads.

    Args:
        size: The number of games.
        seed: The seed of the first `reset`. Random by default.
        bots: By seat, an actor such as "ExpertBot", or None for a seat that you play. By default
            you play them all.
        rules: Tenhou's four-player rules by default.
        observer: "TensorObserver", "PolicyObserver", "CompactObserver", or a .ts or .js file.
        state_observer: "WholeStateObserver" or a file, to get `Step.states` for a critic.
        reward: "rank", "result", "score", "expectedRank" or "adjustedRank".
        luck: Whether to get `Step.luck`.
        teacher: An actor, to get `Step.teacher_actions`.
        views: Whether to get `Step.views`.
        out: A folder, in which to save the record of each game that ends.
        format: The format of those records.
        autoreset: With "next_step", a game that ends stays for one step, with zeros for its
            observation. The next step ignores its action and starts a new game.
        threads: The number of threads that share the games.
        decision_timeout: The time limit for one call of a bot or observer file, in seconds.
    """

    def __init__(
        self,
        size: int = 1,
        seed: Seed | None = None,
        bots: Sequence[Name | None] | None = None,
        *,
        rules: Rules | None = None,
        observer: Name = "TensorObserver",
        state_observer: Name | None = None,
        reward: str = "rank",
        luck: bool = False,
        teacher: Name | None = None,
        views: bool = False,
        out: Name | None = None,
        format: str | None = None,
        autoreset: Literal["same_step", "next_step"] = "same_step",
        threads: int = 1,
        decision_timeout: float | None = None,
    ) -> None:
        settings = {
            "size": size,
            "threads": threads,
            "rules": rules,
            "bots": bots,
            "teacher": teacher,
            "observer": observer,
            "stateObserver": state_observer,
            "reward": reward,
            "luck": luck,
            "views": views,
            "out": out,
            "format": format,
            "autoreset": autoreset,
            "decisionTimeout": decision_timeout,
        }
        if shared.is_importing and any(".py" in str(bot) for bot in [*(bots or ()), teacher]):
            raise RiichiError(UNGUARDED_RUN)
        given = {name: value for name, value in settings.items() if value is not None}
        self._engine = Engine()
        try:
            reply = self._engine.request(
                {"type": "open", "version": PROTOCOL_VERSION, "settings": given}
            )
        except BaseException:
            self.close()
            raise
        self._layout: dict[str, tuple[tuple[int, ...], np.dtype[Any]]] = {
            _snake_case(array["name"]): (tuple(array["shape"]), np.dtype(array["type"]))
            for array in reply["arrays"]
        }
        self._seed: Seed | Sequence[Seed | None] | None = seed
        self._resets = 0
        self.size = size
        self.seats = self._layout["rewards"][0][1]
        self.observation_shape = self._layout["observations"][0][1:]
        self.state_shape = self._layout["states"][0][1:] if state_observer else None

    @property
    def pid(self) -> int:
        """The id of the engine's process."""
        return self._engine.process.pid

    def reset(
        self,
        seed: Seed | Sequence[Seed | None] | None = None,
        positions: str | Sequence[str] = (),
        reset_mask: ArrayLike | None = None,
    ) -> Step:
        """Starts new games, from a fresh deal or from `positions` in a cycle.

        Without a seed, it deals new games that are derived from the previous seed. With a list of
        seeds, each row plays the games that an environment of size 1 plays with its seed.
        `reset_mask` is True for the rows to reset; the others keep their games.
        """
        request: dict[str, Any] = {
            "type": "reset",
            "positions": [positions] if isinstance(positions, str) else list(positions),
        }
        if reset_mask is not None:
            request["rows"] = self._as_mask(reset_mask)
        base, resets = (self._seed, self._resets) if seed is None else (seed, 0)

        def derive(one: object) -> str | None:
            # As text, since JavaScript would round a large number.
            return None if one is None else f"{one}/{resets}" if resets else str(one)

        # With only a mask, each of its rows starts the next game of its own sequence.
        if seed is None and reset_mask is not None and not request["positions"]:
            return self._request_step(request)
        if np.ndim(base) > 0:  # type: ignore[arg-type]
            request["rowSeeds"] = [derive(one) for one in base]  # type: ignore[union-attr]
        elif base is not None:
            request["seed"] = derive(base)
        step = self._request_step(request)
        self._seed, self._resets = base, resets + 1
        return step

    def step(self, actions: ArrayLike, restart: ArrayLike | None = None) -> Step:
        """Plays one action in each game. If any is illegal, it raises and no game changes.

        An action is a number, an `Action` or its text. `restart` is True for each row that should
        abandon its game and start the next, instead of playing its action.
        """
        request = {"type": "step", "actions": as_actions(actions, self.size)}
        if restart is not None:
            request["restart"] = self._as_mask(restart)
        return self._request_step(request)

    def render(self, row: int = 0) -> Table:
        """One game with every hand shown. It prints as text, and Jupyter draws it."""
        return Table(views_in(self._engine.request({"type": "table", "row": row})))

    def observe(self, row: int, seat: int) -> NDArray[np.float32]:
        """The observation of any seat in one game, whether or not it is to act."""
        (words,) = self._engine.request({"type": "observe", "row": row, "seat": seat})["blocks"]
        return np.frombuffer(words, np.float32).reshape(self.observation_shape)

    def close(self) -> None:
        """Ends the engine's process."""
        self._engine.close()

    def __enter__(self) -> "VectorEnv":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request_step(self, request: Mapping[str, Any]) -> Step:
        arrays: dict[str, Any] = {name: np.empty(*form) for name, form in self._layout.items()}
        reply = self._engine.request(request, list(arrays.values()))
        return Step(**arrays, views=views_in(reply) if "rules" in reply else None)

    def _as_mask(self, rows: ArrayLike) -> Any:
        mask = np.asarray(rows)
        if mask.shape != (self.size,) or mask.dtype != np.bool_:
            raise ValueError(
                f"expected {self.size} booleans, not {mask.dtype} in the shape {mask.shape}"
            )
        return mask.tolist()


def as_actions(actions: ArrayLike, count: int) -> list[int]:
    if isinstance(actions, list | tuple):
        actions = [Action(one).id if isinstance(one, str) else one for one in actions]
    array = np.asarray(actions)
    if array.dtype.kind == "U" and array.ndim == 1:
        array = np.array([Action(text).id for text in array.tolist()])
    if array.shape != (count,) or array.dtype.kind not in "iu":
        raise ValueError(
            f"expected {count} whole numbers, one action for each row, "
            f"not {array.dtype} in the shape {array.shape}"
        )
    return list(array.tolist())


def _snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)
