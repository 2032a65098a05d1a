"""Suit permutations, for data augmentation."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._protocol import Rules, shared_engine

Value = TypeVar("Value", bound=np.generic)


class SuitPermutation:
    """A permutation of the suits. Its methods return new arrays, and accept one row or many."""

    def __init__(
        self, suits: str, kinds: Sequence[int], actions: Sequence[int], compact_shape: Sequence[int]
    ) -> None:
        self.suits = suits
        """The images of man, pin and sou: "pms" swaps the first two."""
        self._actions = np.array(actions)
        self._kind_sources = np.argsort(kinds)
        self._action_sources = np.argsort(actions)
        self._compact_shape = tuple(compact_shape)

    def __repr__(self) -> str:
        return f"<SuitPermutation {self.suits}>"

    def actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        """Permutes action numbers."""
        return np.asarray(self._actions[np.asarray(actions)], dtype=np.int64)

    def masks(self, masks: NDArray[Value]) -> NDArray[Value]:
        """Permutes masks, or any other array with one value per action."""
        if masks.shape[-1:] != self._actions.shape:
            raise ValueError(f"expected {len(self._actions)} values in a row, not {masks.shape}")
        return masks.take(self._action_sources, axis=-1)

    def observations(self, observations: NDArray[Value]) -> NDArray[Value]:
        """Permutes planes over the 34 kinds, or compact observations."""
        if observations.shape[-1:] == self._kind_sources.shape:
            return observations.take(self._kind_sources, axis=-1)
        if observations.shape[-2:] != self._compact_shape:
            raise ValueError(
                "only planes over the 34 kinds and compact observations can be permuted, "
                f"not the shape {observations.shape}"
            )
        # The features do not depend on the suit, so only each row's action changes.
        result: NDArray[Any] = observations.copy()
        rows = result[..., 1:, :]
        rows[..., 0] = np.where(rows.any(axis=-1), self.actions(rows[..., 0].astype(int)), 0)
        return result


def suit_permutations(
    rules: Rules | None = None, *, ignore_all_green: bool = False
) -> list[SuitPermutation]:
    """Lists the suit permutations under which the rules are invariant, identity first.

    Only sou can make all green, so sou stays fixed unless `ignore_all_green` is set. This function
    starts the engine, so call it once.
    """
    request = {"type": "suits", "ignoreAllGreen": ignore_all_green}
    reply = shared_engine().request(request if rules is None else {**request, "rules": rules})
    return [
        SuitPermutation(**permutation, compact_shape=reply["compactShape"])
        for permutation in reply["permutations"]
    ]
