"""Trains a network to imitate ExpertBot from raw tile planes, and exports it for OnnxBot.

NeuralBot contains ExpertBot's search, so it starts at ExpertBot's strength. This script is the
starting point for a network that plays without the search. It needs many games: see
examples/neural/README.md.
"""

import argparse
import os
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn

from bgio_riichi import ACTION_COUNT, ACTIONS, KINDS, PLANES, VectorEnv
from files import load_or_create, write_atomically
from fitting import Optimizer, batches, log

GAMES_PER_FILE = 25
WIDTH = 64


class Policy(nn.Module):
    """1D convolutions over the 34 kinds. An action's logit is read at the kind that it names."""

    kinds: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv1d(len(PLANES), WIDTH, 5, padding=2)
        self.blocks = nn.ModuleList(nn.Conv1d(WIDTH, WIDTH, 3, padding=1) for _ in range(3))
        self.places = nn.Parameter(torch.zeros(WIDTH, len(KINDS)))
        self.of_kind = nn.Parameter(torch.zeros(WIDTH, ACTION_COUNT))
        self.of_table = nn.Linear(WIDTH, ACTION_COUNT)
        self.register_buffer("kinds", torch.tensor([kind_of(text) for text in ACTIONS]))

    def forward(self, observation: Tensor) -> Tensor:
        planes = (self.first(observation) + self.places).relu()
        for block in self.blocks:
            planes = planes + block(planes).relu()
        return (planes[:, :, self.kinds] * self.of_kind).sum(1) + self.of_table(planes.mean(2))


def kind_of(action: str) -> int:
    """The kind of the first tile in an action such as "discard m5", or 0 if it has none."""
    tile = action.partition(" ")[2][:2].replace("0", "5")
    return KINDS.index(tile) if tile else 0


def demonstrations(games: int, seed: str, threads: int) -> list[Tensor]:
    """The observations, masks and choices of four ExpertBots."""
    steps = []
    with VectorEnv(size=2 * threads, seed=seed, teacher="ExpertBot", threads=threads) as env:
        step = env.reset()
        while games > 0:
            assert step.teacher_actions is not None
            arrays = (step.observations.astype("float16"), step.masks, step.teacher_actions)
            steps.append([torch.from_numpy(array) for array in arrays])
            step = env.step(step.teacher_actions)
            games -= int(step.dones.sum())
    return [torch.cat(column) for column in zip(*steps, strict=True)]


def fit(observations: Tensor, masks: Tensor, choices: Tensor, epochs: int) -> Policy:
    torch.manual_seed(0)
    policy, rows, size = Policy(), torch.arange(len(choices)), 128
    optimizer = Optimizer(policy, epochs * len(rows.split(size)), rate=4e-3, decay=0.05)
    for epoch in range(epochs):
        agreed = 0
        for batch in batches(rows, size):
            scores = policy(observations[batch].float()).masked_fill(~masks[batch], -torch.inf)
            agreed += int((scores.argmax(1) == choices[batch]).sum())
            optimizer.step(nn.functional.cross_entropy(scores, choices[batch].long()))
        log(f"Epoch {epoch + 1} of {epochs}: training accuracy {agreed / len(rows):.1%}")
    return policy


def export(policy: Policy, path: Path) -> None:
    torch.onnx.export(
        policy.eval(),
        (torch.zeros(1, len(PLANES), len(KINDS)),),
        path,
        input_names=["observation"],
        output_names=["scores"],
        dynamic_axes={"observation": {0: "batch"}, "scores": {0: "batch"}},
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="output folder for the games and policy.onnx")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--threads", type=int, default=min(8, os.cpu_count() or 1))
    flags = parser.parse_args()
    if min(flags.games, flags.epochs, flags.threads) < 1:
        parser.error("games, epochs and threads must be 1 or more")
    torch.set_num_threads(flags.threads)
    flags.folder.mkdir(parents=True, exist_ok=True)

    parts = []
    for first in range(0, flags.games, GAMES_PER_FILE):
        count = min(GAMES_PER_FILE, flags.games - first)
        make = partial(demonstrations, count, f"imitate/{first}", flags.threads)
        parts.append(load_or_create(flags.folder / f"lessons-{first}-{count}.pt", make))
        log(f"{first + count:,} of {flags.games:,} games")
    observations, masks, choices = map(torch.cat, zip(*parts, strict=True))
    policy = fit(observations, masks, choices, flags.epochs)
    model = flags.folder / "policy.onnx"
    write_atomically(model, partial(export, policy))
    print(f"OnnxBot(model={model.as_posix()})")


if __name__ == "__main__":
    main()
