"""Plays games, and keeps what the networks learn from."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from bgio_riichi import ACTIONS, Step, VectorEnv
from judge import INPUTS, Decisions
from reader import TILES_LEFT, WIDTH, Tables

SEATS = 4
# A reward runs from 1 for first place to -1 for last, and so spans three places.
PLACES_PER_REWARD = 1.5
# NeuralObserver has these rows for the rivers. Each later row begins with these columns.
RIVER_ROWS = 12
ACTION, SCORE, IF_PASSED, RISK, STAKE, DOUBT, OFFERED, FEATURES = range(8)

# The chance that a seat tries other actions than its best during a round, and how readily.
EXPLORING = 0.75
BOLDNESS = 0.6
# Calls are on offer so often that, tried as readily, they would make every open hand look harmless.
BOLDNESS_BY_ACTION = np.array(
    [BOLDNESS / (3 if name.startswith(("chi", "pon")) else 1) for name in ACTIONS]
)


class TableSample:
    """Keeps some tables for the reader: few while the rivers are short, and more later."""

    def __init__(self, share: float, random: np.random.Generator) -> None:
        self.share, self.random = share, random
        self.parts: list[Tables] = []

    def add(self, step: Step, is_exploring: np.ndarray) -> None:
        assert step.states is not None
        rivers = step.observations[:, :RIVER_ROWS].reshape(-1, SEATS - 1, 4, WIDTH)
        chances = self.share * np.minimum(1, 2.3 - 2.15 * rivers[:, 0, 0, TILES_LEFT])
        kept = self.random.random(len(rivers)) < chances
        is_opponent = np.arange(SEATS) != step.seats[:, None]
        is_usual = ~is_exploring[is_opponent].reshape(-1, SEATS - 1)
        arrays = (rivers, step.states, is_usual)
        self.parts.append(Tables(*(torch.from_numpy(array[kept]).half() for array in arrays)))

    def tables(self) -> Tables:
        return Tables(*map(torch.cat, zip(*self.parts, strict=True)))


def watch(bot: str, games: int, seed: str, threads: int) -> Tables:
    """Tables of four of a bot, as the first seat sees them."""
    sample = TableSample(0.4, random_from(seed))
    with VectorEnv(
        size=8 * threads,
        seed=seed,
        bots=[None, bot, bot, bot],
        teacher=bot,
        observer="RiverObserver",
        state_observer="OpponentsObserver",
        threads=threads,
    ) as env:
        step = env.reset()
        while games > 0:
            sample.add(step, np.zeros((env.size, SEATS), bool))
            assert step.teacher_actions is not None
            step = env.step(step.teacher_actions)
            games -= int(step.dones.sum())
    return sample.tables()


@dataclass
class Choice:
    rivals: np.ndarray
    chances: np.ndarray
    chosen: int
    dealt_in: bool
    luck: float = 0
    is_last: bool = False
    outcome: float = 0


@dataclass
class Game:
    """What has happened in one row of the environment."""

    places: np.ndarray = field(default_factory=lambda: np.full(SEATS, (SEATS - 1) / 2))
    choices: defaultdict[int, list[Choice]] = field(default_factory=lambda: defaultdict(list))

    def hear(self, rewards: np.ndarray, luck: np.ndarray) -> None:
        self.places += PLACES_PER_REWARD * rewards
        for seat, choices in self.choices.items():
            choices[-1].luck += PLACES_PER_REWARD * luck[seat]

    def end_round(self) -> list[Choice]:
        ended: list[Choice] = []
        for seat, choices in self.choices.items():
            choices[-1].is_last, choices[-1].outcome = True, self.places[seat]
            ended += choices
        self.choices.clear()
        return ended


def self_play(
    weights: Path | None, games: int, seed: str, threads: int
) -> tuple[Tables, Decisions]:
    """Four seats play by ExpertBot's search, with the reader in `weights` if there is one."""
    random = random_from(seed)
    sample = TableSample(0.16, random)
    finished: list[Choice] = []
    with VectorEnv(
        size=6 * threads,
        seed=seed,
        observer=f'NeuralObserver(weights="{weights}")' if weights else "NeuralObserver",
        state_observer="OpponentsObserver",
        reward="expectedRank",
        luck=True,
        threads=threads,
    ) as env:
        rows = np.arange(env.size)
        playing = [Game() for _ in rows]
        is_exploring = random.random((env.size, SEATS)) < EXPLORING
        step = env.reset()
        while games > 0:
            sample.add(step, is_exploring)
            rivals = step.observations[:, RIVER_ROWS:, : FEATURES + INPUTS]
            chances = chances_of(rivals, is_exploring[rows, step.seats])
            chosen = (chances / random.exponential(size=chances.shape)).argmax(1)
            for row, game in enumerate(playing):
                # A win has no stake, and nothing to judge.
                if rivals[row, 0, STAKE] > 0:
                    is_deadly = deals_in(step, row, int(rivals[row, chosen[row], OFFERED]))
                    choice = Choice(rivals[row].copy(), chances[row], chosen[row], is_deadly)
                    game.choices[step.seats[row]].append(choice)

            step = env.step(rivals[rows, chosen, ACTION].astype(int))
            assert step.luck is not None
            for row, game in enumerate(playing):
                game.hear(step.rewards[row], step.luck[row])
                if step.round_ends[row]:
                    finished += game.end_round()
                    is_exploring[row] = random.random(SEATS) < EXPLORING
                if step.dones[row]:
                    playing[row] = Game()
                    games -= 1
    return sample.tables(), decisions_of(finished)


def deals_in(step: Step, row: int, kind: int) -> bool:
    assert step.states is not None
    ron_values = step.states[row, :, 2].reshape(SEATS - 1, -1)
    return kind >= 0 and bool(ron_values[:, kind].any())


def chances_of(rivals: np.ndarray, is_exploring: np.ndarray) -> np.ndarray:
    """A seat plays its first rival or, if it explores, draws one by how near each comes."""
    is_rival = rivals[..., STAKE] > 0
    is_best = np.arange(rivals.shape[1]) == 0
    trails = np.where(is_rival, rivals[:, :1, SCORE] - rivals[..., SCORE], 0)
    nearness = np.exp(-trails / np.maximum(rivals[..., DOUBT], 1e-6)).clip(0.1)
    boldness = BOLDNESS_BY_ACTION[rivals[..., ACTION].astype(int)] * is_exploring[:, None]
    weights = np.where(is_best, 1, boldness * nearness * is_rival)
    return np.asarray(weights / weights.sum(1, keepdims=True))


def decisions_of(choices: list[Choice]) -> Decisions:
    rivals = torch.from_numpy(np.stack([choice.rivals for choice in choices]))

    def column(name: str, dtype: torch.dtype) -> Tensor:
        return torch.tensor(np.array([getattr(choice, name) for choice in choices]), dtype=dtype)

    return Decisions(
        features=rivals[..., FEATURES:].half(),
        scores=rivals[..., SCORE].where(rivals[..., STAKE] > 0, -torch.inf),
        if_passed=rivals[..., IF_PASSED].clone(),
        risks=rivals[..., RISK].clone(),
        stakes=rivals[:, 0, STAKE].clone(),
        chances=column("chances", torch.float),
        chosen=column("chosen", torch.long),
        dealt_in=column("dealt_in", torch.bool),
        luck=column("luck", torch.float),
        is_last=column("is_last", torch.bool),
        outcomes=column("outcome", torch.float),
    )


def random_from(seed: str) -> np.random.Generator:
    return np.random.default_rng(list(seed.encode()))
