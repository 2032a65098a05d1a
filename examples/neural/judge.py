"""The network that corrects the search's scores. analysis/neural/judge.ts runs the same sums."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ranks import RANKS, Layer, RankLayer, links_among, mirror_columns, mirrored, through

# The layout of the inputs, as in analysis/neural/judge.ts and hand-features.ts.
FEATURES, PLANES, HAND_WIDTH, SUMMARY = 131, 11, 104, 16
FACTS = HAND_WIDTH - PLANES * RANKS
MIRRORED = mirror_columns(PLANES, HAND_WIDTH)

# A playout's turns, and what each counts for. Later ones show more of the truth, and more noise.
TURNS = 5
OF_TURN = torch.tensor([0.3, 0.24, 0.17, 0.12, 0.17])
# A deal-in's surprise averages to zero only if the reader is right, so some of it is left in.
SURPRISE_REMOVED = 0.8


class Decisions(NamedTuple):
    """Each has up to four rivals. Scores, worths and surprises are in stakes; more is better."""

    features: Tensor
    """[decisions, rivals, FEATURES]"""
    hands: Tensor
    """[decisions, rivals, suits, HAND_WIDTH]"""
    is_rival: Tensor
    risks: Tensor
    """[decisions, rivals]: the chance that it deals in."""
    stakes: Tensor
    scores: Tensor
    """[decisions, rivals]: the search's."""
    worths: Tensor
    """[decisions, rivals, TURNS]: the seat's at each turn of the playout, less the draws' luck."""
    surprises: Tensor
    """The same shape: how much less its discards have cost by then than their risks promised."""

    def errors(self) -> Tensor:
        """By how much each rival's playout went better than its score."""
        results = (self.worths - SURPRISE_REMOVED * self.surprises) @ OF_TURN
        return (results - self.scores) * self.is_rival


class HandNetwork(nn.Module):
    """Sums up one suit of the hand that an action leaves."""

    def __init__(self, ranks: int, reach: int, planes: int) -> None:
        super().__init__()
        self.first = RankLayer(links_among(ranks, reach), PLANES, planes, FACTS)
        self.last = nn.Linear(planes * RANKS, SUMMARY)

    def layers(self) -> list[Layer]:
        return [self.first.dense(), (self.last.weight, self.last.bias)]


class Judge(nn.Module):
    """Says by how many stakes the search misjudges the hand that an action leaves."""

    def __init__(self) -> None:
        super().__init__()
        self.numbers = HandNetwork(ranks=9, reach=3, planes=8)
        self.honours = HandNetwork(ranks=7, reach=0, planes=4)
        # What a feature is worth depends on the table, which gates learn far sooner than ReLU.
        self.first = nn.Linear(FEATURES + SUMMARY, 2 * 48)
        self.second = nn.Linear(48, 2 * 24)
        self.last = nn.Linear(24, 1)
        nn.init.zeros_(self.last.weight)
        nn.init.zeros_(self.last.bias)

    def layers(self) -> list[Layer]:
        """NeuralBot needs widths that are multiples of 4."""
        last = (self.last.weight.repeat(4, 1), self.last.bias.repeat(4))
        return [(self.first.weight, self.first.bias), (self.second.weight, self.second.bias), last]

    def forward(self, features: Tensor, hands: Tensor) -> Tensor:
        numbers, honours = hands.split(3, dim=-2)
        summary = through(self.numbers.layers(), numbers).sum(-2)
        summary = summary + through(self.honours.layers(), honours).sum(-2)
        hidden = functional.glu(self.first(torch.cat([features, summary], -1)))
        return self.last(functional.glu(self.second(hidden))).squeeze(-1)

    def corrections(self, decisions: Decisions, rows: Tensor, mirrors: bool = False) -> Tensor:
        """[rows, rivals]: what it adds to each score."""
        is_rival = decisions.is_rival[rows]
        hands = decisions.hands[rows][is_rival].float()
        if mirrors:
            hands = mirrored(hands, MIRRORED)
        answers = self(decisions.features[rows][is_rival].float(), hands)
        by_rival = torch.zeros(is_rival.shape).masked_scatter(is_rival, answers)
        return (1 - decisions.risks[rows]) * by_rival
