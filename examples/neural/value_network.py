"""The value network, which corrects the search's scores. analysis/neural runs it in TypeScript."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ranks import RANKS, Layer, RankLayer, links_among, mirror_columns, mirrored, run_layers

# The layout of the inputs, which must match analysis/neural.
FEATURES, PLANES, HAND_WIDTH, SUMMARY = 131, 11, 104, 16
SCALARS = HAND_WIDTH - PLANES * RANKS
MIRRORED = mirror_columns(PLANES, HAND_WIDTH)

# The turns of a playout and their weights. Later turns have less bias and more variance.
TURNS = 5
TURN_WEIGHTS = torch.tensor([0.3, 0.24, 0.17, 0.12, 0.17])
# Deal-in luck has zero mean only if the opponent model is calibrated, so only part is removed.
DEAL_IN_LUCK_WEIGHT = 0.8


class Decisions(NamedTuple):
    """Decisions with up to four candidate actions each. Higher values are better.

    Scores, values and luck are in stakes. A stake is about the current value of a mangan.
    """

    features: Tensor
    """[decisions, candidates, FEATURES]"""
    hands: Tensor
    """[decisions, candidates, suits, HAND_WIDTH]"""
    is_candidate: Tensor
    risks: Tensor
    """[decisions, candidates]: the probability of dealing in."""
    stakes: Tensor
    scores: Tensor
    """[decisions, candidates]: the search's scores."""
    values: Tensor
    """[decisions, candidates, TURNS]: the seat's value at each playout turn, minus draw luck."""
    deal_in_luck: Tensor
    """[decisions, candidates, TURNS]: expected minus actual deal-in loss so far."""

    def errors(self) -> Tensor:
        """The regression targets: each candidate's playout result minus its score."""
        results = (self.values - DEAL_IN_LUCK_WEIGHT * self.deal_in_luck) @ TURN_WEIGHTS
        return (results - self.scores) * self.is_candidate


class HandNetwork(nn.Module):
    """Embeds one suit of the hand that an action leaves."""

    def __init__(self, ranks: int, reach: int, planes: int) -> None:
        super().__init__()
        self.first = RankLayer(links_among(ranks, reach), PLANES, planes, SCALARS)
        self.last = nn.Linear(planes * RANKS, SUMMARY)

    def layers(self) -> list[Layer]:
        return [self.first.dense(), (self.last.weight, self.last.bias)]


class ValueNetwork(nn.Module):
    """Predicts the search's error, in stakes, for the hand that an action leaves."""

    def __init__(self) -> None:
        super().__init__()
        self.numbers = HandNetwork(ranks=9, reach=3, planes=8)
        self.honours = HandNetwork(ranks=7, reach=0, planes=4)
        # A feature's value depends on the table. Gated units learn that far faster than ReLU.
        self.first = nn.Linear(FEATURES + SUMMARY, 2 * 48)
        self.second = nn.Linear(48, 2 * 24)
        self.last = nn.Linear(24, 1)
        nn.init.zeros_(self.last.weight)
        nn.init.zeros_(self.last.bias)

    def layers(self) -> list[Layer]:
        """Repeats the output, since NeuralBot needs layer widths that are multiples of 4."""
        last = (self.last.weight.repeat(4, 1), self.last.bias.repeat(4))
        return [(self.first.weight, self.first.bias), (self.second.weight, self.second.bias), last]

    def forward(self, features: Tensor, hands: Tensor) -> Tensor:
        numbers, honours = hands.split(3, dim=-2)
        summary = run_layers(self.numbers.layers(), numbers).sum(-2)
        summary = summary + run_layers(self.honours.layers(), honours).sum(-2)
        hidden = functional.glu(self.first(torch.cat([features, summary], -1)))
        return self.last(functional.glu(self.second(hidden))).squeeze(-1)

    def corrections(self, decisions: Decisions, rows: Tensor, mirrors: bool = False) -> Tensor:
        """[rows, candidates]: the amount to add to each score."""
        is_candidate = decisions.is_candidate[rows]
        hands = decisions.hands[rows][is_candidate].float()
        if mirrors:
            hands = mirrored(hands, MIRRORED)
        outputs = self(decisions.features[rows][is_candidate].float(), hands)
        by_candidate = torch.zeros(is_candidate.shape).masked_scatter(is_candidate, outputs)
        return (1 - decisions.risks[rows]) * by_candidate
