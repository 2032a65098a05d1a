"""Plays games, and keeps what the networks learn from."""

from pathlib import Path

import numpy as np
import torch

from bgio_riichi import VectorEnv
from judge import FEATURES, HAND_WIDTH, TURNS, Decisions
from ranks import RANKS
from reader import TILES_LEFT, WIDTH, Tables

OPPONENTS, SUITS = 3, 4
ANSWERS = (OPPONENTS, 3, SUITS, RANKS)
# The first columns of a PlayoutObserver's row for a rival, and where its other parts end.
ACTION, SCORE, RISK, STAKE, RESULTS = range(5)
RESULTS_END = RESULTS + 2 * TURNS
FEATURES_END = RESULTS_END + FEATURES


class TableSample:
    """Keeps some tables for the reader: few while the rivers are short, and more later."""

    def __init__(self, share: float, seed: str) -> None:
        self.share, self.random = share, np.random.default_rng(list(seed.encode()))
        self.rivers: list[np.ndarray] = []
        self.answers: list[np.ndarray] = []

    def add(self, rivers: np.ndarray, answers: np.ndarray) -> None:
        chances = self.share * np.minimum(1, 2.3 - 2.15 * rivers[:, 0, TILES_LEFT])
        kept = self.random.random(len(rivers)) < chances
        self.rivers.append(rivers[kept].reshape(-1, OPPONENTS, SUITS, WIDTH))
        self.answers.append(answers[kept].reshape(-1, *ANSWERS))

    def tables(self) -> Tables:
        parts = (self.rivers, self.answers)
        return Tables(*(torch.from_numpy(np.concatenate(part)).half() for part in parts))


def watch(bot: str, games: int, seed: str) -> Tables:
    """Tables of four of a bot, as the first seat sees them."""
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
    """Four NeuralBots play, and compare the rivals of their decisions in playouts."""
    sample = TableSample(0.25, seed)
    compared: list[np.ndarray] = []
    with VectorEnv(
        size=2,
        seed=seed,
        observer="RiverObserver",
        state_observer=f'PlayoutObserver(weights="{weights}")',
    ) as env:
        step = env.reset()
        while games > 0:
            assert step.states is not None
            table, rivals = step.states[:, 0], step.states[:, 1:]
            sample.add(step.observations, table[:, 1 : 1 + np.prod(ANSWERS)])
            compared.append(rivals[rivals[:, 0, STAKE] > 0])
            step = env.step(table[:, ACTION].astype(int))
            games -= int(step.dones.sum())
    return sample.tables(), decisions_of(torch.from_numpy(np.concatenate(compared)))


def decisions_of(rivals: torch.Tensor) -> Decisions:
    stakes = rivals[:, :1, STAKE, None]
    worths, surprises = rivals[..., RESULTS:RESULTS_END].split(TURNS, dim=2)
    return Decisions(
        features=rivals[..., RESULTS_END:FEATURES_END].half(),
        hands=rivals[..., FEATURES_END:].unflatten(2, (SUITS, HAND_WIDTH)).half(),
        is_rival=rivals[..., STAKE] > 0,
        risks=rivals[..., RISK].clone(),
        stakes=stakes.flatten().clone(),
        scores=rivals[..., SCORE] / stakes[..., 0],
        worths=worths / stakes,
        surprises=surprises / stakes,
    )
