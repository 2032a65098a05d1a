"""Fits the two networks to the games that were kept."""

import sys
from collections.abc import Iterator

import torch
from torch import Tensor, nn

from judge import Decisions, Judge, dissent, targets
from reader import Losses, Reader, Tables

# A hand's thirteen tiles tell far more than its waits, and would otherwise crowd them out.
OF_SELF_PLAY = Losses(*torch.tensor([1.0, 1.0, 0.5, 0.3]))
# EfficiencyBot never folds or hides a tenpai, so its games would mislead about who is tenpai.
OF_WATCHING = Losses(*torch.tensor([1.0, 0.0, 0.3, 0.3]))
# How firmly the judge is held to imitating the search. The more decisions there are, the less.
IMITATION = 3.0


class Descent:
    """AdamW, with a rate that rises and then falls to nothing over so many steps."""

    def __init__(self, model: nn.Module, steps: int, rate: float, decay: float) -> None:
        self.optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=decay, fused=True)
        self.schedule = torch.optim.lr_scheduler.LambdaLR(
            self.optimiser, lambda step: min(10 * (step + 1) / steps, 1 - step / steps)
        )

    def step(self, loss: Tensor) -> None:
        self.optimiser.zero_grad()
        loss.backward()
        self.optimiser.step()
        self.schedule.step()


def batches(rows: Tensor, size: int) -> Iterator[Tensor]:
    return iter(rows[torch.randperm(len(rows))].split(size))


def show(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def fit_reader(
    reader: Reader, tables: Tables, epochs: int, rate: float, weights: Losses = OF_SELF_PLAY
) -> None:
    rows, size = torch.arange(len(tables.rivers)), 128
    descent = Descent(reader, epochs * len(rows.split(size)), rate, decay=0.05)
    for epoch in range(epochs):
        for index, batch in enumerate(batches(rows, size)):
            some = tables.rows(batch)
            losses = reader.losses(some.mirrored() if index % 2 else some)
            descent.step(torch.stack(losses) @ torch.stack(weights))
        show(f"  reader: pass {epoch + 1} of {epochs} over {len(rows):,} tables")


@torch.no_grad()
def reader_losses(reader: Reader, tables: Tables) -> Tensor:
    parts = torch.arange(len(tables.rivers)).split(512)
    sums = [torch.stack(reader.losses(tables.rows(part))) * len(part) for part in parts]
    return torch.stack(sums).sum(0) / len(tables.rivers)


@torch.no_grad()
def corrections_of(judge: Judge, decisions: Decisions) -> Tensor:
    return torch.cat([judge(part.float()) for part in decisions.features.split(1024)])


def fit_judge(judge: Judge, decisions: Decisions, epochs: int) -> None:
    """Each pass takes its targets from the judge as the pass before left it."""
    rows, size = (~decisions.dealt_in).nonzero().flatten(), 1024
    features = decisions.of_chosen(decisions.features)
    descent = Descent(judge, epochs * len(rows.split(size)), rate=2e-3, decay=1.0)
    for epoch in range(epochs):
        wanted = targets(decisions, corrections_of(judge, decisions))
        for batch in batches(rows, size):
            errors = judge(features[batch].float()) - wanted[batch]
            misfit = (decisions.stakes[batch] * errors.square()).mean()
            descent.step(misfit + IMITATION / len(rows) * dissent(judge, decisions, batch[:128]))
        show(f"  judge: pass {epoch + 1} of {epochs} over {len(rows):,} decisions")
