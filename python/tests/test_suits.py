import numpy as np
import pytest

from bgio_riichi import ACTIONS, KINDS, VectorEnv, compact_columns, suit_permutations


@pytest.fixture(scope="module")
def rotation():
    every = suit_permutations(ignore_all_green=True)
    assert len(every) == 6
    return next(one for one in every if one.suits == "psm")


def test_the_rules_decide_which_suits_are_alike():
    assert [one.suits for one in suit_permutations()] == ["mps", "pms"]
    three = suit_permutations("tenhou-sanma", ignore_all_green=True)
    assert [one.suits for one in three] == ["mps", "msp"]


def test_planes_masks_and_actions_move_together(rotation):
    planes = np.zeros((2, 79, 34), np.float32)
    planes[1, 3, [KINDS.index("m2"), KINDS.index("z6")]] = 1
    assert [KINDS[at] for at in rotation.observations(planes)[1, 3].nonzero()[0]] == ["p2", "z6"]

    chi = ACTIONS.index("chi s4 s0")
    assert ACTIONS[rotation.actions(chi)] == "chi m4 m0"
    assert rotation.masks(np.arange(len(ACTIONS)) == chi).argmax() == rotation.actions(chi)
    with pytest.raises(ValueError, match="can be permuted"):
        rotation.observations(np.zeros((2, 5)))


def test_a_compact_observation_names_the_permuted_actions(rotation):
    with VectorEnv(seed=1, observer="CompactObserver") as env:
        step = env.reset()
    column = compact_columns()[1].index("action")
    rows = rotation.observations(step.observations)[0, 1:]
    legal = rotation.masks(step.masks)[0].nonzero()[0].tolist()
    assert sorted(rows[: len(legal), column]) == legal
    assert not rows[len(legal) :].any()
