"""The Gymnasium environments. Importing this module requires `gymnasium`.

It registers "Riichi-v0" for `gymnasium.make` and `gymnasium.make_vec`.
"""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._protocol import Name
from .tables import ACTION_COUNT
from .vector_env import Step, VectorEnv, as_actions

Observation = NDArray[np.float32]
Info = dict[str, Any]

RENDER_METADATA: Info = {"render_modes": ["ansi", "human"], "render_fps": 2}

_OF_NEXT_GAME = ("action_mask", "teacher_action", "state", "view")
_DEFAULT_OPPONENT = "EfficiencyBot"
_FLOAT32_MAX = float(np.finfo(np.float32).max)


def observation_box(shape: Sequence[int]) -> Box:
    return Box(-_FLOAT32_MAX, _FLOAT32_MAX, shape, np.float32)


def check_render_mode(mode: str | None) -> str | None:
    if mode is None or mode in RENDER_METADATA["render_modes"]:
        return mode
    raise ValueError(f'render_mode is "ansi", "human" or None, not {mode!r}')


def render_row(env: VectorEnv, mode: str | None, row: int) -> str | None:
    """Returns the table as text in the mode "ansi", and prints it in the mode "human"."""
    if mode == "human":
        print(env.render(row), end="\n\n")
    elif mode is None:
        gymnasium.logger.warn('render() needs render_mode="ansi" or "human"')
    return str(env.render(row)) if mode == "ansi" else None


class MaskedActions(Discrete[np.int64]):
    """One game's action space. By default, `sample` draws one of the actions that are legal now."""

    legal: NDArray[Any] | None = None
    last_sample: np.int64 | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if mask is None and probability is None:
            mask = self.legal
        self.last_sample = super().sample(_as_int8(mask), probability)
        return self.last_sample


class _BatchActions(MultiDiscrete):
    """Like `MaskedActions`, with a row for each game."""

    legal: NDArray[Any] | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[np.int64]:
        if mask is None and probability is None:
            mask = self.legal
        rows = None if mask is None else tuple(map(_as_int8, mask))
        return np.asarray(super().sample(rows, probability), np.int64)


def _as_int8(mask: Any) -> Any:
    """Gymnasium accepts only this type, and `action_masks()` returns booleans."""
    return None if mask is None else np.asarray(mask, np.int8)


class _SingleSeatEnv:
    """Adapts a VectorEnv to Gymnasium, in which one seat learns."""

    def __init__(
        self, size: int, bots: Sequence[Name | None] | None, strict: bool, **settings: Any
    ) -> None:
        if bots is None:
            with VectorEnv(rules=settings.get("rules")) as trial:
                bots = [None, *[_DEFAULT_OPPONENT] * (trial.seats - 1)]
        if list(bots).count(None) != 1:
            raise ValueError("Gymnasium has one learner, so bots needs exactly one None")
        self.seat = list(bots).index(None)
        self.strict = strict
        self.env = VectorEnv(size, bots=bots, **settings)
        self.observation_space = observation_box(self.env.observation_shape)
        self._last: Step | None = None

    @property
    def last(self) -> Step:
        if self._last is None:
            raise gymnasium.error.ResetNeeded("there is no game yet: call reset")
        return self._last

    def reset(self, seed: Any, options: Info | None) -> Step:
        self._last = self.env.reset(seed, **(options or {}))
        return self._last

    def step(
        self, actions: Any, restarts: NDArray[np.bool_] | None = None
    ) -> tuple[Step, NDArray[np.bool_]]:
        """Returns the step, and which actions were illegal and therefore replaced."""
        chosen = np.array(as_actions(actions, self.env.size))
        illegal = ~(self.last.masks & (np.arange(ACTION_COUNT) == chosen[:, None])).any(axis=1)
        if restarts is not None:
            illegal &= ~restarts
            restarts = restarts if restarts.any() else None
        if not self.strict:
            chosen = np.where(illegal, self.last.masks.argmax(axis=1), chosen)
        self._last = self.env.step(chosen, restarts)
        return self._last, illegal

    def info(self) -> Info:
        step = self.last
        entries = {
            "action_mask": step.masks.astype(np.int8),
            "rank": step.ranks[:, self.seat],
            "round_ended": step.round_ends,
            "teacher_action": step.teacher_actions,
            "state": step.states,
            "view": step.views and np.array(step.views, object),
            "luck": None if step.luck is None else step.luck[:, self.seat],
        }
        return {name: values for name, values in entries.items() if values is not None}


class RiichiEnv(gymnasium.Env[Observation, np.int64]):
    """One seat among bots. An episode is a game.

    An illegal action raises and changes nothing. With `strict=False`, the first legal action is
    played instead, and `info["illegal"]` is set. The other arguments are those of `VectorEnv`.
    """

    metadata = RENDER_METADATA

    def __init__(
        self,
        bots: Sequence[Name | None] | None = None,
        *,
        strict: bool = True,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._games = _SingleSeatEnv(1, bots, strict, autoreset="next_step", **settings)
        self.observation_space = self._games.observation_space
        self.action_space = self._actions = MaskedActions(ACTION_COUNT)
        self._sampled_before_reset: np.int64 | None = None

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """`options` may hold `positions`."""
        super().reset(seed=seed)
        self._sampled_before_reset = self._actions.last_sample
        step = self._games.reset(seed, options)
        self._show()
        return step.observations[0], self._info()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        last = self._games.last
        if last.dones[0]:
            raise gymnasium.error.ResetNeeded("the game has ended: call reset")
        # Gymnasium's checker samples an action, resets, and requires a step that does not raise.
        is_stale, self._sampled_before_reset = action is self._sampled_before_reset, None
        if is_stale and self._games.strict and not last.masks[0, action]:
            return last.observations[0].copy(), 0.0, False, False, {**self._info(), "illegal": True}
        step, illegal = self._games.step(np.reshape(action, 1))
        self._show()
        reward = float(step.rewards[0, self._games.seat])
        info = {**self._info(), "illegal": bool(illegal[0])}
        return step.observations[0], reward, bool(step.dones[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, under the name that MaskablePPO looks for."""
        return np.array(self._games.last.masks[0])

    def render(self) -> Any:
        """The table as text, with every hand shown."""
        return render_row(self._games.env, self.render_mode, 0)

    def close(self) -> None:
        self._games.env.close()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _info(self) -> Info:
        info = {name: values[0] for name, values in self._games.info().items()}
        self._actions.legal = info["action_mask"].copy()
        return info


class RiichiVectorEnv(gymnasium.vector.VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Many games of a `RiichiEnv` in one process, with any of Gymnasium's autoreset modes.

    A game is truncated after `max_episode_steps`, if that is given.
    """

    metadata = {**RENDER_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        bots: Sequence[Name | None] | None = None,
        *,
        strict: bool = True,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **settings: Any,
    ) -> None:
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps is at least 1, not {max_episode_steps}")
        self.render_mode = check_render_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self._is_same_step = self.autoreset_mode is AutoresetMode.SAME_STEP
        autoreset = "same_step" if self._is_same_step else "next_step"
        self._games = _SingleSeatEnv(num_envs, bots, strict, autoreset=autoreset, **settings)
        self.num_envs = num_envs
        self.max_episode_steps = max_episode_steps
        self.single_observation_space = self._games.observation_space
        self.single_action_space = MaskedActions(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = self._actions = _BatchActions([ACTION_COUNT] * num_envs)
        self._steps = np.zeros(num_envs, np.int64)
        self._needs_reset = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """`options` may hold `positions` and `reset_mask`."""
        super().reset(seed=seed if isinstance(seed, int) else None)
        step = self._games.reset(seed, options)
        rows = (options or {}).get("reset_mask", slice(None))
        self._steps[rows], self._needs_reset[rows] = 0, False
        return step.observations, self._info()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        restarts = self._needs_reset
        if self.autoreset_mode is AutoresetMode.DISABLED and restarts.any():
            raise gymnasium.error.ResetNeeded("a game has ended: call reset with its reset_mask")
        step, illegal = self._games.step(actions, restarts)
        self._steps = np.where(restarts, 0, self._steps + 1)
        truncated = (self._steps >= (self.max_episode_steps or np.inf)) & ~step.dones
        ended = step.dones | truncated
        rewards, info = step.rewards[:, self._games.seat], self._info(illegal=illegal)
        if not self._is_same_step:
            self._needs_reset = ended
            return step.observations, rewards, step.dones, truncated, info
        if ended.any():
            # A finished game has no observation, but Gymnasium's wrappers require these keys.
            final = np.full(self.num_envs, None, dtype=object)
            for row in np.flatnonzero(ended):
                final[row] = step.observations[row] * truncated[row]
            info |= {"final_obs": final, "_final_obs": ended, "_final_info": ended}
            info["final_info"] = {"rank": info["rank"], "_rank": step.dones}
            self._steps[ended] = 0
        if truncated.any():
            self._games.reset(None, {"reset_mask": truncated})
            info |= {name: value for name, value in self._info().items() if name in _OF_NEXT_GAME}
        return self._games.last.observations, rewards, step.dones, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action of each game."""
        return self._games.last.masks

    def render(self) -> Any:
        """Each game as text, in the mode "ansi"."""
        rows = range(self.num_envs)
        frames = tuple(render_row(self._games.env, self.render_mode, row) for row in rows)
        return frames if self.render_mode == "ansi" else None

    def close_extras(self, **_: Any) -> None:
        self._games.env.close()

    def _info(self, **more: Any) -> Info:
        """Includes Gymnasium's `_name` masks, which mark the rows that have each entry."""
        info = self._games.info() | more
        self._actions.legal = info["action_mask"].copy()
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}


gymnasium.register(
    "Riichi-v0",
    entry_point=f"{__name__}:RiichiEnv",
    vector_entry_point=f"{__name__}:RiichiVectorEnv",
)
