"""Layers over one suit's inputs: planes of nine ranks, followed by scalar features."""

import torch
from torch import Tensor, nn
from torch.nn import functional

RANKS = 9

Layer = tuple[Tensor, Tensor]
"""The weight and bias of a dense layer."""


def mirror_columns(planes: int, width: int) -> Tensor:
    """The column order that reverses a suit from 9 to 1, a symmetry used for augmentation."""
    plane_part = torch.arange(planes * RANKS).view(planes, RANKS).flip(1).flatten()
    return torch.cat([plane_part, torch.arange(planes * RANKS, width)])


def mirrored(rows: Tensor, columns: Tensor) -> Tensor:
    """Reorders the number suits' columns in rows of shape [..., suits, width]."""
    return torch.cat([rows[..., :3, columns], rows[..., 3:, :]], dim=-2)


def run_layers(layers: list[Layer], rows: Tensor) -> Tensor:
    """Applies dense layers with ReLU between them, as analysis/models/network.ts does."""
    *hidden, last = layers
    for layer in hidden:
        rows = functional.linear(rows, *layer).relu()
    return functional.linear(rows, *last)


class RankLayer(nn.Module):
    """A linear layer between planes of ranks, with weights shared across ranks.

    `links[k, to, from]` is nonzero where a pair of ranks uses the kth weight. The scalar inputs
    after the planes reach all ranks equally.
    """

    links: Tensor

    def __init__(self, links: Tensor, planes: int, outputs: int, scalars: int = 0) -> None:
        super().__init__()
        self.register_buffer("links", links, persistent=False)
        spread = (3 * planes + scalars) ** -0.5
        self.kernel = nn.Parameter(0.5 * spread * torch.randn(outputs, planes, len(links)))
        self.of_facts = nn.Parameter(spread * torch.randn(outputs, 1, scalars))
        self.bias = nn.Parameter(torch.zeros(outputs, RANKS))

    def dense(self) -> Layer:
        """The weight and bias of the equivalent dense layer."""
        plane_part = torch.einsum("opk,ktf->otpf", self.kernel, self.links).flatten(2)
        weight = torch.cat([plane_part, self.of_facts.expand(-1, RANKS, -1)], dim=2)
        return weight.flatten(0, 1), self.bias.flatten()


def links_among(ranks: int, reach: int) -> Tensor:
    """A convolution's links: one per offset within `reach`, and one between all pairs of ranks."""
    steps = torch.arange(RANKS) - torch.arange(RANKS)[:, None]
    links = [(steps == step).float() for step in range(-reach, reach + 1)]
    return torch.stack([*links, torch.full((RANKS, RANKS), 1 / 3)]) * (torch.arange(RANKS) < ranks)
