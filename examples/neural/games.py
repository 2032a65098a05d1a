"""Plays games and collects the networks' training data."""

from pathlib import Path

import numpy as np
import torch

from bgio_riichi import VectorEnv
from opponent_model import TILES_LEFT, WIDTH, Tables
from ranks import RANKS
from value_network import FEATURES, HAND_WIDTH, TURNS, Decisions

OPPONENTS, SUITS = 3, 4
TARGET_SHAPE = (OPPONENTS, 3, SUITS, RANKS)
# The layout of a PlayoutObserver's row for one candidate action.
ACTION, SCORE, RISK, STAKE, RESULTS = range(5)
RESULTS_END = RESULTS + 2 * TURNS
FEATURES_END = RESULTS_END + FEATURES


class TableSample:
    """Samples positions for the opponent model, at a rate that rises as the rivers grow."""

    def __init__(self, share: float, seed: str) -> None:
        self.share, self.random = share, np.random.default_rng(list(seed.encode()))
        self.rivers: list[np.ndarray] = []
        self.targets: list[np.ndarray] = []

    def add(self, rivers: np.ndarray, targets: np.ndarray) -> None:
        chances = self.share * np.minimum(1, 2.3 - 2.15 * rivers[:, 0, TILES_LEFT])
        sampled = self.random.random(len(rivers)) < chances
        self.rivers.append(rivers[sampled].reshape(-1, OPPONENTS, SUITS, WIDTH))
        self.targets.append(targets[sampled].reshape(-1, *TARGET_SHAPE))

    def tables(self) -> Tables:
        parts = (self.rivers, self.targets)
        return Tables(*(torch.from_numpy(np.concatenate(part)).half() for part in parts))


def watch(bot: str, games: int, seed: str) -> Tables:
    """Samples positions from games between four copies of a bot, as the first seat sees them."""
    sample = TableSample(0.4, seed)
    with VectorEnv(
        size=8,
        seed=seed,
        bots=[None, bot, bot, bot],
        teacher=bot,
        observer="RiverObserver",
        state_observer="OpponentsObserver",
    ) as env:
        step = env.reset()
        while games > 0:
            assert step.states is not None and step.teacher_actions is not None
            sample.add(step.observations, step.states)
            step = env.step(step.teacher_actions)
            games -= int(step.dones.sum())
    return sample.tables()


def self_play(weights: Path, games: int, seed: str) -> tuple[Tables, Decisions]:
    """Plays games between four NeuralBots, with a playout for each candidate action."""
    sample = TableSample(0.25, seed)
    compared: list[np.ndarray] = []
    with VectorEnv(
        size=2,
        seed=seed,
        observer="RiverObserver",
        state_observer=f'PlayoutObserver(weights="{weights.as_posix()}")',
    ) as env:
        step = env.reset()
        while games > 0:
            assert step.states is not None
            table, candidates = step.states[:, 0], step.states[:, 1:]
            sample.add(step.observations, table[:, 1 : 1 + np.prod(TARGET_SHAPE)])
            compared.append(candidates[candidates[:, 0, STAKE] > 0])
            step = env.step(table[:, ACTION].astype(int))
            games -= int(step.dones.sum())
    return sample.tables(), parse_decisions(torch.from_numpy(np.concatenate(compared)))


def parse_decisions(candidates: torch.Tensor) -> Decisions:
    stakes = candidates[:, :1, STAKE, None]
    values, deal_in_luck = candidates[..., RESULTS:RESULTS_END].split(TURNS, dim=2)
    return Decisions(
        features=candidates[..., RESULTS_END:FEATURES_END].half(),
        hands=candidates[..., FEATURES_END:].unflatten(2, (SUITS, HAND_WIDTH)).half(),
        is_candidate=candidates[..., STAKE] > 0,
        risks=candidates[..., RISK].clone(),
        stakes=stakes.flatten().clone(),
        scores=candidates[..., SCORE] / stakes[..., 0],
        values=values / stakes,
        deal_in_luck=deal_in_luck / stakes,
    )
