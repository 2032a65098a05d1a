"""The opponent model, which predicts hands from rivers. analysis/neural runs it in TypeScript."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ranks import RANKS, Layer, RankLayer, links_among, mirror_columns, mirrored, run_layers

# The layout of a suit's row, which must match RiverObserver.
PLANES, WIDTH = 14, 160
SCALARS = WIDTH - PLANES * RANKS
DANGER, UNSEEN, DORA = (slice(plane * RANKS, (plane + 1) * RANKS) for plane in (0, 1, 3))
TENPAI, VALUE, VALUE_ON_DORA, RIICHI, _, TILES_LEFT = range(PLANES * RANKS, PLANES * RANKS + 6)

IS_KIND = (torch.arange(4 * RANKS) < 34).view(4, RANKS)
MIRRORED = mirror_columns(PLANES, WIDTH)


class Tables(NamedTuple):
    rivers: Tensor
    """[tables, opponents, suits, WIDTH], from a RiverObserver."""
    targets: Tensor
    """From an OpponentsObserver: each hand's tiles, waits and ron values."""

    def rows(self, indices: Tensor) -> "Tables":
        return Tables(*(part[indices].float() for part in self))

    def mirrored(self) -> "Tables":
        rivers, targets = self
        return Tables(
            mirrored(rivers, MIRRORED),
            torch.cat([targets[:, :, :, :3].flip(-1), targets[:, :, :, 3:]], dim=3),
        )


class Losses(NamedTuple):
    """Negative log likelihoods for one table, up to constants."""

    waits: Tensor
    tenpai: Tensor
    value: Tensor
    held: Tensor


class SuitNetwork(nn.Module):
    def __init__(self, ranks: int, reaches: tuple[int, int], planes: tuple[int, int]) -> None:
        super().__init__()
        self.ranks = ranks
        self.first = RankLayer(links_among(ranks, reaches[0]), PLANES, planes[0], SCALARS)
        self.second = RankLayer(links_among(ranks, reaches[1]), *planes)
        self.last = RankLayer(links_among(ranks, 0), planes[1], 5)
        nn.init.zeros_(self.last.kernel)

    def layers(self) -> list[Layer]:
        """The dense layers. Two output planes are kept, three are averaged, and zeros pad to 24."""
        weight, bias = self.last.dense()
        mean = (torch.arange(RANKS) < self.ranks)[None] / self.ranks
        pool = torch.block_diag(torch.eye(2 * RANKS), mean, mean, mean, torch.zeros(3, 0))
        return [self.first.dense(), self.second.dense(), (pool @ weight, pool @ bias)]

    def forward(self, rows: Tensor) -> Tensor:
        return run_layers(self.layers(), rows)


class OpponentModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.numbers = SuitNetwork(ranks=9, reaches=(5, 3), planes=(12, 8))
        self.honours = SuitNetwork(ranks=7, reaches=(0, 0), planes=(8, 8))

    def forward(self, rivers: Tensor) -> Tensor:
        """From [tables, opponents, suits, WIDTH] to [tables, opponents, suits, 24]."""
        numbers, honours = (part.contiguous() for part in rivers.split(3, dim=2))
        return torch.cat([self.numbers(numbers), self.honours(honours)], dim=2)

    def losses(self, tables: Tables) -> Losses:
        rivers, targets = tables
        outputs = self(rivers)
        held, waits, ron_values = targets.unbind(2)
        tenpai_shift, value_shift, width_shift = outputs[..., 18:21].sum(2).unbind(-1)
        scalars = rivers[:, :, 0]
        is_tenpai = waits.sum((2, 3)) > 0
        can_ron = (ron_values > 0).float()

        danger = (rivers[..., DANGER] / 5).clamp_max(0.99)
        first = danger / (1 - danger)
        odds = first * outputs[..., :RANKS].exp()
        scale = width_shift.exp() * first.sum((2, 3)) / odds.sum((2, 3)).clamp_min(1e-9)
        odds = (odds * scale[..., None, None]).clamp_min(1e-9)
        wait_loss = (odds.log1p() - can_ron * odds.log()) * (first > 0)

        tenpai_loss = functional.binary_cross_entropy_with_logits(
            4 * scalars[..., TENPAI] + tenpai_shift, is_tenpai.float(), reduction="none"
        )

        # Values are in thousands of points, which are four times the base.
        on_dora = rivers[..., DORA] > 0
        log_base = torch.where(on_dora, rivers[..., VALUE_ON_DORA, None], rivers[..., VALUE, None])
        log_base = log_base + value_shift[..., None, None]
        value_loss = can_ron * (log_base.exp() - ron_values / 4 * log_base)

        return Losses(
            waits=(wait_loss.sum((2, 3)) * is_tenpai).sum(1).mean(),
            tenpai=(tenpai_loss * (1 - scalars[..., RIICHI])).sum(1).mean(),
            value=(value_loss.sum((2, 3)) * is_tenpai).sum(1).mean(),
            held=held_loss(outputs[..., RANKS : 2 * RANKS], rivers, held),
        )


def held_loss(log_factors: Tensor, rivers: Tensor, held: Tensor) -> Tensor:
    """Each unseen copy is in the wall or a hand, with odds of its size times the hand's factor."""
    unseen = 4 * (1 - rivers[:, 0, :, UNSEEN]) * IS_KIND
    sizes = held.sum((2, 3), keepdim=True)
    wall = unseen.sum((1, 2), keepdim=True) - sizes.sum(1)
    places = wall + (sizes * log_factors.exp()).sum(1)
    by_chance = wall + sizes.sum(1)
    return (unseen * (places / by_chance).log() - (held * log_factors).sum(1)).sum((1, 2)).mean()
