import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from bgio_riichi import ACTIONS, RiichiError
from bgio_riichi.gym import RiichiEnv

ONE_ROUND = {"length": "one-round"}
BOTS = ["Nop", None, "Nop", "Nop"]


def test_gymnasium_accepts_it_and_an_episode_ends_with_the_rank():
    with gymnasium.make("Riichi-v0", rules=ONE_ROUND) as env:
        check_env(env.unwrapped, skip_render_check=True, skip_close_check=True)
        _, info = env.reset(seed=1)
        done = False
        while not done:
            _, reward, done, _, info = env.step(env.action_space.sample(info["action_mask"]))
            assert not info["illegal"]
        assert reward == pytest.approx(1 - (info["rank"] - 1) * 2 / 3)
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)
        env.reset()
        assert env.step(ACTIONS.index("ready"))[4]["illegal"]


def test_strict_refuses_an_illegal_action():
    with RiichiEnv(BOTS, strict=True) as env:
        env.reset(seed=1)
        with pytest.raises(RiichiError, match="illegal"):
            env.step(ACTIONS.index("ready"))


def test_a_vector_works_with_gymnasiums_wrappers():
    games = gymnasium.make_vec("Riichi-v0", 3, bots=BOTS, rules=ONE_ROUND)
    envs = gymnasium.wrappers.vector.DictInfoToList(games)
    observations, infos = envs.reset(seed=1)
    ranks = []
    while len(ranks) < 4:
        assert observations in envs.observation_space
        actions = np.array([info["action_mask"].argmax() for info in infos])
        observations, _, dones, _, infos = envs.step(actions)
        ranks += [infos[row]["final_info"]["rank"] for row in np.flatnonzero(dones)]
    envs.close()
    assert set(ranks) <= {1, 2, 3, 4}
