"""Fits the two networks to the games that were kept."""

import sys
from collections.abc import Callable, Iterator

import torch
from torch import Tensor, nn

from judge import Decisions, Judge, targets
from reader import Losses, Reader, Tables

# A hand's thirteen tiles tell far more than its waits, and would otherwise crowd them out.
OF_SELF_PLAY = Losses(*torch.tensor([1.0, 1.0, 0.5, 0.3]))
# EfficiencyBot never folds or hides a tenpai, so its games would mislead about who is tenpai.
OF_WATCHING = Losses(*torch.tensor([1.0, 0.0, 0.3, 0.3]))
# Only the differences between one decision's rivals change a choice. What the rivals have in common
# varies far more, and would take up the whole network unless it counted for this little.
OF_COMMON_PART = 0.04
# A judge that has seen few decisions says mostly noise. With so many, its answers are halved.
DECISIONS_FOR_HALF_TRUST = 300_000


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
def answers_of(network: Judge, features: Tensor) -> Tensor:
    return torch.cat([network(part.float()) for part in features.split(2048)])


class Passes:
    """Takes a network through the decisions whose discard did not deal in, so many times."""

    BATCH = 1024

    def __init__(self, name: str, network: Judge, decisions: Decisions, count: int) -> None:
        self.name, self.count, self.made = name, count, 0
        self.rows = (~decisions.dealt_in).nonzero().flatten()
        steps = count * len(self.rows.split(self.BATCH))
        self.descent = Descent(network, steps, rate=2e-3, decay=0.1)

    def make(self, losses_of: Callable[[Tensor], Tensor]) -> None:
        for batch in batches(self.rows, self.BATCH):
            self.descent.step(losses_of(batch).mean())
        self.made += 1
        show(f"  {self.name}: pass {self.made} of {self.count} over {len(self.rows):,} decisions")


def fit_critic(decisions: Decisions, played: Tensor) -> tuple[Tensor, Tensor]:
    """Gives the targets and its own errors. Each pass takes its targets from the pass before."""
    critic = Judge(width=32)
    passes = Passes("critic", critic, decisions, count=3)
    importance = (decisions.stakes / (decisions.stakes + 0.1)).square()
    wanted = targets(decisions, torch.zeros_like(decisions.scores))

    def losses_of(rows: Tensor) -> Tensor:
        return importance[rows] * (critic(played[rows].float()) - wanted[rows]).square()

    for _ in range(passes.count):
        passes.make(losses_of)
        wanted.copy_(targets(decisions, answers_of(critic, decisions.features)))
    return wanted, wanted - answers_of(critic, played)


def weights_of(decisions: Decisions, errors: Tensor) -> Tensor:
    """A far hand's target is much less noisy than a riichi's, and so should count for more."""
    gauge, best = Judge(width=16), decisions.features[:, 0]
    sizes = errors.abs() / errors.abs().mean()

    def losses_of(rows: Tensor) -> Tensor:
        log_sizes = gauge(best[rows].float())
        return log_sizes + sizes[rows] * (-log_sizes).exp()

    Passes("noise", gauge, decisions, count=1).make(losses_of)
    return (0.5 + answers_of(gauge, best).exp()) ** -1.5


def fit_judge(judge: Judge, decisions: Decisions) -> None:
    """Seats drew their rivals by known chances, so each decision is a small randomised trial."""
    wanted, errors = fit_critic(decisions, decisions.of_chosen(decisions.features))
    weights = weights_of(decisions, errors)

    def losses_of(rows: Tensor) -> Tensor:
        answers = judge(decisions.features[rows].float())
        common = (answers * decisions.chances[rows]).sum(1)
        chosen = answers.gather(1, decisions.chosen[rows, None])[:, 0]
        # This leaves the value as it is, and weakens only the common part's gradient.
        chosen = chosen - (1 - OF_COMMON_PART) * (common - common.detach())
        return weights[rows] * (chosen - wanted[rows]).square()

    passes = Passes("judge", judge, decisions, count=3)
    for _ in range(passes.count):
        passes.make(losses_of)
    with torch.no_grad():
        judge.last.weight *= len(wanted) / (len(wanted) + DECISIONS_FOR_HALF_TRUST)
