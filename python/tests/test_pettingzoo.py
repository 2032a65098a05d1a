from collections import Counter

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from bgio_riichi import read_records
from bgio_riichi.pettingzoo import env

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_pettingzoo_accepts_it():
    game = env(rules={"length": "one-round"}, render_mode="ansi")
    api_test(game, num_cycles=100)
    assert game.render().count("hand") == 4
    game.close()
    seed_test(lambda: env(rules={"preset": "tenhou-sanma", "length": "one-round"}), num_cycles=10)


def test_each_agent_collects_its_own_seats_rewards(tmp_path):
    bots = [None, "EfficiencyBot", None, None]
    game = env(bots, rules={"length": "east"}, reward="score", views=True, out=tmp_path)
    game.reset(seed=3)
    totals = Counter()
    for agent in game.agent_iter():
        _, reward, terminated, _, info = game.last(observe=False)
        totals[agent] += reward
        game.step(None if terminated else info["view"].action_of("EfficiencyBot"))
    game.close()
    (record,) = read_records(tmp_path)
    changes = [(score - 25000) / 1000 for score in record.outcome.scores]
    assert len(set(changes)) == 4
    assert totals == {
        f"player_{seat}": pytest.approx(changes[seat], abs=1e-4) for seat in (0, 2, 3)
    }


def test_an_agent_that_is_not_selected_observes_its_own_seat():
    game = env()
    game.reset(seed=1)
    selected, other = game.observe("player_0"), game.observe("player_1")
    assert np.array_equal(game.unwrapped._env.observe(0, 0), selected["observation"])
    assert not np.array_equal(selected["observation"], other["observation"])
    assert other["observation"].any() and not other["action_mask"].any()
    game.close()
