"""The network that corrects the search's scores. bots/neural/neural-adviser.ts runs it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

INPUTS = 130
# What each later decision leaves of a surprise's part in a decision's target: TD's lambda.
TRACE = 0.75
# Luck and the surprise of a deal-in both average to zero, and overlap. Taking out this much of
# each leaves the least noise.
LUCK_REMOVED, SURPRISE_REMOVED = 0.86, 0.65


class Decisions(NamedTuple):
    """A seat's decisions in a round follow one another. Values are in places; more is better."""

    features: Tensor
    """[decisions, rivals, INPUTS]"""
    scores: Tensor
    """[decisions, rivals]: the search's score, or minus infinity where there is no rival."""
    if_passed: Tensor
    """[decisions, rivals]: its score once the discard has not dealt in."""
    risks: Tensor
    """[decisions, rivals]: the chance that it does."""
    stakes: Tensor
    chances: Tensor
    """[decisions, rivals]: how likely the seat was to play each."""
    chosen: Tensor
    dealt_in: Tensor
    luck: Tensor
    """Of the tiles that came between this decision and the seat's next."""
    is_last: Tensor
    outcomes: Tensor
    """The seat's expected places when the round ended."""

    def of_chosen(self, by_rival: Tensor) -> Tensor:
        return by_rival[torch.arange(len(self.chosen)), self.chosen]


class Judge(nn.Module):
    """Says by how many stakes the search misjudges the hand that an action leaves."""

    def __init__(self, width: int = 64) -> None:
        super().__init__()
        self.hidden = nn.Linear(INPUTS, width)
        self.last = nn.Linear(width, 1)
        nn.init.zeros_(self.last.weight)
        nn.init.zeros_(self.last.bias)

    def layers(self) -> list[tuple[Tensor, Tensor]]:
        """The weight and bias of each. NeuralBot needs widths that are multiples of 4."""
        last = (self.last.weight.repeat(4, 1), self.last.bias.repeat(4))
        return [(self.hidden.weight, self.hidden.bias), last]

    def forward(self, features: Tensor) -> Tensor:
        return self.last(self.hidden(features).relu()).squeeze(-1)


def targets(decisions: Decisions, corrections: Tensor) -> Tensor:
    """What the judge should have said of each chosen action, given what it says of every rival."""
    in_places = corrections * decisions.stakes[:, None]
    scores = decisions.scores + (1 - decisions.risks) * in_places
    if_passed = decisions.of_chosen(decisions.if_passed + in_places)

    # Valuing the next decision by its best action keeps exploration out of the targets.
    following = torch.where(decisions.is_last, decisions.outcomes, scores.amax(1).roll(-1))
    errors = (following - if_passed - LUCK_REMOVED * decisions.luck) * ~decisions.dealt_in
    surprises = torch.where(decisions.dealt_in, decisions.outcomes, if_passed)
    surprises = (1 - SURPRISE_REMOVED) * (surprises - decisions.of_chosen(scores))

    total = errors
    carried = TRACE * ~decisions.is_last
    for _ in range(30):
        total = errors + carried * (surprises + total).roll(-1)
    return decisions.of_chosen(corrections) + total / decisions.stakes
