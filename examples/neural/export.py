"""Serialises the networks in the format that NeuralBot(weights=FILE) loads."""

import json

import torch
from torch import Tensor

from opponent_model import OpponentModel
from value_network import ValueNetwork

DECIMALS = 4


def layer_rows(weight: Tensor, bias: Tensor) -> list[list[float]]:
    """A row of biases, then a row for each input."""
    rows = torch.cat([bias[None], weight.T]).tolist()
    return [[round(value, DECIMALS) or 0 for value in row] for row in rows]


@torch.no_grad()
def weights_json(opponent_model: OpponentModel, value_network: ValueNetwork) -> str:
    networks = {
        "numbers": opponent_model.numbers,
        "honours": opponent_model.honours,
        "ownNumbers": value_network.numbers,
        "ownHonours": value_network.honours,
        "judge": value_network,
    }
    layers = {name: [layer_rows(*one) for one in part.layers()] for name, part in networks.items()}
    weights = {"format": "bgio-riichi-neural-weights", "version": 1, **layers}
    return json.dumps(weights, separators=(",", ":"), allow_nan=False) + "\n"
