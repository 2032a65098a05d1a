"""Fits the two networks to the games that were kept."""

import sys
from collections.abc import Iterator

import torch
from torch import Tensor, nn

from judge import FEATURES, Decisions, Judge
from reader import Losses, Reader, Tables

# A hand's thirteen tiles tell far more than its waits, and would otherwise crowd them out.
OF_SELF_PLAY = Losses(*torch.tensor([1.0, 1.0, 0.5, 0.3]))
# EfficiencyBot never folds or hides a tenpai, so its games would mislead about who is tenpai.
OF_WATCHING = Losses(*torch.tensor([1.0, 0.0, 0.3, 0.3]))
# Only the differences between one decision's rivals change a choice. What the rivals have in common
# varies far more, and would take up the whole network unless it counted for this little.
OF_COMMON_PART = 0.04
# A rival that trails by this many stakes seldom turns out best, and counts half.
TRAIL_FOR_HALF = 0.05
# Beyond so many times a decision's usual noise, a miss counts by its size and not by its square.
OUTLYING = 4
# A judge that has seen few decisions says mostly noise. With so many, its answers are halved.
DECISIONS_FOR_HALF_TRUST = 20_000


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


def parts_of(values: Tensor, shares: Tensor) -> tuple[Tensor, Tensor]:
    """What each decision's rivals have in common, and how each differs from that."""
    common = (values * shares).sum(1) / shares.sum(1)
    return common, (values - common[:, None]) * (shares > 0)


def noise_of(decisions: Decisions, errors: Tensor) -> Tensor:
    """How far each decision's playouts tend to differ in stakes, as a small network learns it."""
    counts = decisions.is_rival.sum(1)
    sizes = (parts_of(errors, decisions.is_rival)[1].square().sum(1) / (counts - 1)).sqrt()
    usual = sizes.mean()
    gauge = nn.Sequential(nn.Linear(2 * FEATURES, 32), nn.ReLU(), nn.Linear(32, 1))

    def log_sizes(rows: Tensor) -> Tensor:
        features, is_rival = decisions.features[rows].float(), decisions.is_rival[rows, :, None]
        contrasts = ((features - features[:, :1]).abs() * is_rival).amax(1)
        return gauge(torch.cat([features[:, 0], contrasts], dim=1)).flatten()

    rows, size = torch.arange(len(sizes)), 512
    descent = Descent(gauge, len(rows.split(size)), rate=3e-3, decay=0.1)
    for batch in batches(rows, size):
        guesses = log_sizes(batch)
        descent.step((guesses + (sizes[batch] / usual + 0.01) * (-guesses).exp()).mean())
    with torch.no_grad():
        return usual * torch.cat([log_sizes(part) for part in rows.split(4096)]).exp()


def fit_judge(judge: Judge, decisions: Decisions, epochs: int = 4) -> None:
    errors = decisions.errors()
    noise = noise_of(decisions, errors)
    weights = decisions.stakes / (0.3 + noise / noise.mean()) ** 1.5
    weights /= weights.mean()
    trails = (decisions.scores[:, :1] - decisions.scores) * decisions.is_rival
    shares = decisions.is_rival / (1 + trails / TRAIL_FOR_HALF)

    def loss_of(rows: Tensor, mirrors: bool) -> Tensor:
        misses = judge.corrections(decisions, rows, mirrors) - errors[rows]
        common, own = parts_of(misses, shares[rows])
        far = OUTLYING * noise[rows, None]
        of_rivals = 2 * far * (own.hypot(far) - far) * shares[rows]
        return (weights[rows] * (of_rivals.sum(1) + OF_COMMON_PART * common.square())).mean()

    rows, size = torch.arange(len(errors)), 1024
    descent = Descent(judge, epochs * len(rows.split(size)), rate=8e-3, decay=0.2)
    for epoch in range(epochs):
        for index, batch in enumerate(batches(rows, size)):
            descent.step(loss_of(batch, mirrors=index % 2 == 1))
        show(f"  judge: pass {epoch + 1} of {epochs} over {len(rows):,} decisions")
    with torch.no_grad():
        judge.last.weight *= len(rows) / (len(rows) + DECISIONS_FOR_HALF_TRUST)
