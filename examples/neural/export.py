"""Writes the networks as the file that NeuralBot(weights=FILE) loads."""

import json

import torch
from torch import Tensor

from judge import Judge
from reader import Reader

DECIMALS = 4


def rows_of(weight: Tensor, bias: Tensor) -> list[list[float]]:
    """A row of biases, then a row for each input."""
    rows = torch.cat([bias[None], weight.T]).tolist()
    return [[round(value, DECIMALS) or 0 for value in row] for row in rows]


@torch.no_grad()
def weights_text(reader: Reader, judge: Judge) -> str:
    networks = {
        "numbers": reader.numbers,
        "honours": reader.honours,
        "ownNumbers": judge.numbers,
        "ownHonours": judge.honours,
        "judge": judge,
    }
    layers = {name: [rows_of(*one) for one in part.layers()] for name, part in networks.items()}
    weights = {"format": "bgio-riichi-neural-weights", "version": 1, **layers}
    return json.dumps(weights, separators=(",", ":"), allow_nan=False) + "\n"
