"""The PettingZoo environment. Importing this module requires `pettingzoo`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._protocol import Name
from .gym import RENDER_METADATA, MaskedActions, check_render_mode, observation_box, render_row
from .tables import ACTION_COUNT
from .vector_env import Step, VectorEnv

Observation = dict[str, NDArray[Any]]


class RiichiAECEnv(AECEnv):  # type: ignore[misc]
    """One game, in which the agent "player_N" plays seat N. An episode is a game.

    An agent is selected only when it has more than one legal action. Its reward in `last()` is all
    that it has earned since its previous action. The arguments are those of `VectorEnv`, and a seat
    that `bots` fills has no agent.
    """

    metadata = {**RENDER_METADATA, "name": "riichi_v0", "is_parallelizable": False}

    def __init__(
        self,
        bots: Sequence[Name | None] | None = None,
        *,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        super().__init__()
        self.render_mode = check_render_mode(render_mode)
        self._env = VectorEnv(1, bots=bots, autoreset="next_step", **settings)
        self._seats = {
            f"player_{seat}": seat for seat in range(self._env.seats) if not (bots and bots[seat])
        }
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: MaskedActions(ACTION_COUNT) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_box(self._env.observation_shape),
                action_mask=spaces.Box(0, 1, (ACTION_COUNT,), np.int8),
            )
            for agent in self._seats
        }
        if self._env.state_shape:
            self.state_space = observation_box(self._env.state_shape)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> MaskedActions:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may hold `positions`. PettingZoo requires that other keys are ignored."""
        step = self._env.reset(seed, (options or {}).get("positions", ()))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self._advance(step)

    def step(self, action: Any) -> None:
        """An illegal action raises and changes nothing. After the game, each agent steps None."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        step = self._env.step(np.reshape(action, 1))
        self._cumulative_rewards[agent] = 0.0
        self._advance(step)

    def observe(self, agent: str) -> Observation:
        step, seat = self._step, self._seats[agent]
        if seat == step.seats[0] and not step.dones[0]:
            mask = step.masks[0].astype(np.int8)
            return {"observation": step.observations[0].copy(), "action_mask": mask}
        mask = np.zeros(ACTION_COUNT, np.int8)
        return {"observation": self._env.observe(0, seat), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """The `state_observer`'s observation of the full state."""
        if self._step.states is None:
            raise NotImplementedError('state() needs state_observer="WholeStateObserver"')
        return np.array(self._step.states[0])

    def render(self) -> str | None:
        return render_row(self._env, self.render_mode, 0)

    def close(self) -> None:
        self._env.close()

    def _advance(self, step: Step) -> None:
        self._step = step
        self.agent_selection = selected = f"player_{step.seats[0]}"
        self.rewards = {agent: float(step.rewards[0, seat]) for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, bool(step.dones[0]))
        self.infos: dict[str, dict[str, Any]] = {
            agent: {"rank": int(step.ranks[0, seat])} if step.dones[0] else {}
            for agent, seat in self._seats.items()
        }
        if not step.dones[0]:
            self.action_spaces[selected].legal = step.masks[0]
            if step.views:
                self.infos[selected]["view"] = step.views[0]
            if step.teacher_actions is not None:
                self.infos[selected]["teacher_action"] = int(step.teacher_actions[0])
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


raw_env = RiichiAECEnv


def env(bots: Sequence[Name | None] | None = None, **settings: Any) -> AECEnv:
    """A `RiichiAECEnv` in PettingZoo's wrapper that requires `reset` to come first."""
    return OrderEnforcingWrapper(RiichiAECEnv(bots, **settings))
