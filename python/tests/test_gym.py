import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from bgio_riichi import ACTIONS, RiichiError
from bgio_riichi.gym import RiichiEnv, RiichiVectorEnv

ONE_ROUND = {"length": "one-round"}
READY = ACTIONS.index("ready")
BOTS = ["Nop", None, "Nop", "Nop"]


def test_gymnasium_accepts_it_and_an_episode_ends_with_the_rank():
    with gymnasium.make("Riichi-v0", rules=ONE_ROUND) as env:
        check_env(env.unwrapped)
        _, info = env.reset(seed=1)
        done = False
        while not done:
            _, reward, done, _, info = env.step(env.action_space.sample(info["action_mask"]))
            assert not info["illegal"]
        assert reward == pytest.approx(1 - (info["rank"] - 1) * 2 / 3)
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)


def test_an_illegal_action_raises_and_changes_nothing():
    with RiichiEnv(BOTS) as env:
        action = env.reset(seed=1)[1]["action_mask"].argmax()
        expected = env.step(action)[0]
        env.reset(seed=1)
        with pytest.raises(RiichiError, match="illegal"):
            env.step(READY)
        assert np.array_equal(env.step(action)[0], expected)


def test_replacing_an_illegal_action_must_be_asked_for():
    with RiichiEnv(BOTS, strict=False) as env:
        env.reset(seed=1)
        assert env.step(READY)[4]["illegal"]


def test_a_sample_from_before_the_reset_is_not_played_or_replaced():
    with RiichiEnv(BOTS) as env:
        action = env.action_space.sample(np.int8(np.arange(len(ACTIONS)) == READY))
        before, _ = env.reset(seed=1)
        after, _, _, _, info = env.step(action)
        assert info["illegal"] and np.array_equal(after, before)
        with pytest.raises(RiichiError, match="illegal"):
            env.step(action)


@pytest.mark.parametrize("size", [None, 2])
def test_samples_are_legal_and_other_actions_raise(size):
    env = RiichiVectorEnv(size, BOTS) if size else RiichiEnv(BOTS)
    env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(10):
        assert not np.any(env.step(env.action_space.sample())[4]["illegal"])
    with pytest.raises(RiichiError, match="illegal"):
        env.step(np.full(size or (), READY))
    env.close()


def test_same_step_autoreset_gives_the_final_info():
    games = gymnasium.make_vec(
        "Riichi-v0", 3, bots=BOTS, rules=ONE_ROUND, autoreset_mode="SameStep"
    )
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


def make_vec(size, **settings):
    return gymnasium.make_vec("Riichi-v0", size, bots=BOTS, rules=ONE_ROUND, **settings)


def first_legal(envs):
    return envs.unwrapped.action_masks().argmax(axis=1)


def test_a_vector_with_a_list_of_seeds_steps_as_gymnasiums_own_does():
    settings = {"max_episode_steps": 19, "render_mode": None}
    ours, theirs = make_vec(2, **settings), make_vec(2, vectorization_mode="sync", **settings)
    assert np.array_equal(ours.reset(seed=[5, 9])[0], theirs.reset(seed=[5, 9])[0])
    is_playing = np.ones(2, bool)
    while is_playing.any():
        actions = first_legal(ours)
        # Their later games have other seeds, so only the first games are the same.
        legal = np.stack(theirs.call("action_masks")).argmax(axis=1)
        got, expected = ours.step(actions), theirs.step(legal)
        for index in range(3):
            assert np.array_equal(got[index][is_playing], expected[index][is_playing])
        assert np.array_equal(
            (got[2] | got[3])[is_playing], (expected[2] | expected[3])[is_playing]
        )
        is_playing &= ~(got[2] | got[3])
    ours.close()
    theirs.close()


def test_observation_wrappers_work_and_the_step_after_an_end_ignores_its_action():
    wrappers = gymnasium.wrappers.vector
    envs = wrappers.RecordEpisodeStatistics(
        wrappers.NormalizeObservation(wrappers.FlattenObservation(make_vec(2)))
    )
    observations, _ = envs.reset(seed=1)
    assert observations.shape == (2, 79 * 34)
    dones = np.zeros(2, bool)
    while not dones.any():
        _, rewards, dones, _, info = envs.step(
            envs.action_space.sample(envs.unwrapped.action_masks())
        )
    assert np.allclose(rewards[dones], 1 - (info["rank"][dones] - 1) * 2 / 3)
    assert np.allclose(info["episode"]["r"][dones], rewards[dones])
    _, rewards, again, _, info = envs.step(np.where(dones, ACTIONS.index("ron"), first_legal(envs)))
    assert not (rewards[dones].any() or again[dones].any() or info["illegal"].any())
    assert not info["action_mask"][dones, READY].any()
    envs.close()


@pytest.mark.parametrize("mode, ends", [("NextStep", [3, 7]), ("SameStep", [3, 6])])
def test_a_truncated_game_is_replaced(mode, ends):
    envs = make_vec(2, max_episode_steps=3, autoreset_mode=mode, views=True)
    envs.reset(seed=1)
    steps = [envs.step(envs.action_space.sample()) for _ in range(8)]
    assert [number for number, step in enumerate(steps, 1) if step[3].all()] == ends
    assert all(len(step[4]["view"][0].me.river) <= 3 for step in steps)
    envs.close()


def test_a_reset_mask_leaves_the_other_games_alone():
    envs = make_vec(2, autoreset_mode="Disabled", max_episode_steps=2, render_mode="ansi")
    first, _ = envs.reset(seed=[1, 2])
    stepped = envs.step(first_legal(envs))[0]
    masked, _ = envs.reset(seed=[1, 2], options={"reset_mask": np.array([True, False])})
    assert np.array_equal(masked, [first[0], stepped[1]])
    assert list(envs.step(first_legal(envs))[3]) == [False, True]
    assert [frame.count("hand") for frame in envs.render()] == [4, 4]
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step(first_legal(envs))
    with pytest.raises(RiichiError, match="expected 2 entries"):
        envs.reset(seed=[1, 2, 3])
    envs.close()


def test_sample_takes_action_masks():
    with RiichiEnv(BOTS) as env:
        env.reset(seed=1)
        assert env.action_masks()[env.action_space.sample(env.action_masks())]
