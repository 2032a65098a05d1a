"""Layers over one suit's row of inputs: planes of nine ranks, and then facts."""

import torch
from torch import Tensor, nn
from torch.nn import functional

RANKS = 9

Layer = tuple[Tensor, Tensor]
"""The weight and bias of a plain layer."""


def mirror_columns(planes: int, width: int) -> Tensor:
    """The columns of a row in which a suit runs from nine to one, which plays just the same."""
    of_planes = torch.arange(planes * RANKS).view(planes, RANKS).flip(1).flatten()
    return torch.cat([of_planes, torch.arange(planes * RANKS, width)])


def mirrored(rows: Tensor, columns: Tensor) -> Tensor:
    """Rows of [..., suits, width], with the number suits' columns in that order."""
    return torch.cat([rows[..., :3, columns], rows[..., 3:, :]], dim=-2)


def through(layers: list[Layer], rows: Tensor) -> Tensor:
    """With ReLU between the layers, as in analysis/network.ts."""
    *hidden, last = layers
    for layer in hidden:
        rows = functional.linear(rows, *layer).relu()
    return functional.linear(rows, *last)


class RankLayer(nn.Module):
    """A linear layer from planes of ranks to planes of ranks, whose weights ranks share.

    `links[k, to, from]` is 1 where two ranks use the kth weight. Inputs after the planes are facts,
    which reach all ranks alike.
    """

    links: Tensor

    def __init__(self, links: Tensor, planes: int, outputs: int, facts: int = 0) -> None:
        super().__init__()
        self.register_buffer("links", links, persistent=False)
        spread = (3 * planes + facts) ** -0.5
        self.kernel = nn.Parameter(0.5 * spread * torch.randn(outputs, planes, len(links)))
        self.of_facts = nn.Parameter(spread * torch.randn(outputs, 1, facts))
        self.bias = nn.Parameter(torch.zeros(outputs, RANKS))

    def dense(self) -> Layer:
        """The weight and bias of the plain layer that does the same."""
        of_planes = torch.einsum("opk,ktf->otpf", self.kernel, self.links).flatten(2)
        weight = torch.cat([of_planes, self.of_facts.expand(-1, RANKS, -1)], dim=2)
        return weight.flatten(0, 1), self.bias.flatten()


def links_among(ranks: int, reach: int) -> Tensor:
    """A link for each step from a rank to one within reach, and one between any two ranks."""
    steps = torch.arange(RANKS) - torch.arange(RANKS)[:, None]
    links = [(steps == step).float() for step in range(-reach, reach + 1)]
    return torch.stack([*links, torch.full((RANKS, RANKS), 1 / 3)]) * (torch.arange(RANKS) < ranks)
