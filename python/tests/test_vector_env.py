import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest

from bgio_riichi import ACTIONS, PLANES, STATE_PLANES, EngineStopped, RiichiError, VectorEnv

ONE_ROUND = {"length": "one-round"}
FIXTURES = Path(__file__).parents[2] / "__tests__" / "fixtures"


def play(env, count):
    steps = [env.reset()]
    for _ in range(count):
        teacher_actions = steps[-1].teacher_actions
        steps.append(
            env.step(steps[-1].masks.argmax(axis=1) if teacher_actions is None else teacher_actions)
        )
    return steps


def contents(steps):
    arrays = [getattr(step, field.name) for step in steps for field in fields(step)]
    return b"".join(array.tobytes() for array in arrays if array is not None)


def wait_until_gone(pid):
    deadline = time.monotonic() + 60
    while True:
        listed = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True)
        if listed.stdout.strip()[:1] in (b"", b"Z"):
            return
        assert time.monotonic() < deadline, "the engine is still running"
        time.sleep(0.05)


@pytest.fixture(scope="module")
def env():
    with VectorEnv(3, seed=1, rules=ONE_ROUND, state_observer="WholeStateObserver") as shared:
        yield shared


def test_a_step_has_a_row_for_each_game(env):
    step = env.reset()
    observations, masks, seats, rewards, dones = step
    assert (observations.shape, observations.dtype) == ((3, len(PLANES), 34), np.float32)
    assert (masks.shape, masks.dtype) == ((3, len(ACTIONS)), np.bool_)
    assert (seats.tolist(), rewards.shape, dones.tolist()) == ([0] * 3, (3, 4), [False] * 3)
    assert observations[:, : PLANES.index("handRed")].sum(axis=(1, 2)).tolist() == [14] * 3
    assert step.states[0, STATE_PLANES.index("next.hand1") :][:4].sum() == 13


def test_a_seed_gives_the_same_arrays_on_any_threads():
    settings = {"rules": ONE_ROUND, "bots": [None, "RandomLegal", None, "EfficiencyBot"]}
    with VectorEnv(5, 2**70, **settings) as one, VectorEnv(5, 2**70, threads=2, **settings) as two:
        steps = play(one, 80)
        assert sum(step.dones.sum() for step in steps) >= 5
        assert contents(steps) == contents(play(two, 80))
        assert contents([one.reset()]) == contents([two.reset()]) != contents(steps[:1])
        assert contents([one.reset(2**70 + 1)]) != contents(steps[:1])
        assert contents([one.reset(2**70)]) == contents(steps[:1])

        actions = two.reset(1).masks.argmax(axis=1)
        with pytest.raises(RiichiError, match=r'game 4: seat \d: "ready" is illegal'):
            two.step([*actions[:4], ACTIONS.index("ready")])
        one.reset(1)
        assert contents([two.step(actions)]) == contents([one.step(actions)])


def test_rewards_match_the_final_ranks():
    rules = {"preset": "tenhou-sanma", **ONE_ROUND}
    with VectorEnv(2, 1, rules=rules, teacher="EfficiencyBot") as env:
        ends = [step for step in play(env, 100) if step.dones.any()]
    assert len(ends) > 2
    for step in ends:
        assert (step.rewards[step.dones] == 2.0 - step.ranks[step.dones]).all()
        assert (step.round_ends == step.dones).all()


def test_games_start_from_a_position(env):
    text = (FIXTURES / "version-1.position.json").read_text()
    with pytest.raises(RiichiError, match=r"the rule \w+ is"):
        env.reset(positions=text)
    position = json.loads(text)
    with VectorEnv(2, rules=position["rules"]) as own:
        step = own.reset(positions=text)
    score = step.observations[:, PLANES.index("self.score"), 0] * 100_000
    assert score == pytest.approx([position["players"][step.seats[0]]["score"]] * 2)
    assert (step.observations[0] == step.observations[1]).all()
    assert step.observations[0, PLANES.index("tilesLeft"), 0] < 0.98


def test_opponents_may_wait_and_print_and_a_fault_is_raised(tmp_path):
    bot = tmp_path / "slow bot.js"
    bot.write_text("""
        const { Nop } = require('bgio-riichi/bots');
        module.exports = class extends Nop {
          async choose(view) {
            process.stdout.write('thinking\\n');
            if (view.table.discards > 8) throw new Error('tired');
            return super.choose(view);
          }
        };""")
    with VectorEnv(2, 1, [None, bot, "Nop", "Nop"]) as env:
        with pytest.raises(RiichiError, match=r"slow bot\.js:6: tired"):
            play(env, 30)
        with pytest.raises(RiichiError, match="call reset"):
            env.step([0, 0])
        assert env.reset().masks.any()


@pytest.mark.parametrize("actions", [[0, 0], [[0, 0, 0]], [0.0, 1.0, 2.0], None])
def test_actions_are_one_whole_number_for_each_game(env, actions):
    with pytest.raises(ValueError, match="expected 3 whole numbers"):
        env.step(actions)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"size": 0}, "size is from 1"),
        ({"bots": [None, "Nobody", None, None]}, 'unknown actor "Nobody"'),
        ({"observer": "WholeStateObserver"}, "sees hidden tiles"),
    ],
)
def test_wrong_settings_are_named(settings, message):
    with pytest.raises(RiichiError, match=message):
        VectorEnv(**settings)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-riichi", "cannot run `no-such-riichi env`"),
        ("""node -e "console.error('no room'); process.exit(3)" """, "code 3.*\nno room"),
        ("echo hello", "expected a reply|exited with code 0"),
    ],
)
def test_a_wrong_command_is_named(monkeypatch, command, message):
    monkeypatch.setenv("RIICHI_COMMAND", command)
    with pytest.raises(EngineStopped, match=message):
        VectorEnv()


def test_an_engine_that_dies_raises():
    with VectorEnv(2) as env:
        step = env.reset()
        os.kill(env.pid, signal.SIGKILL)
        with pytest.raises(EngineStopped, match="`riichi env` was ended by signal 9"):
            env.step(step.masks.argmax(axis=1))
        with pytest.raises(EngineStopped, match="closed"):
            env.reset()


@pytest.mark.parametrize("work", ["print('busy'); input()", "env.reset()"], ids=["idle", "hung"])
def test_a_python_that_is_killed_leaves_no_engine(tmp_path, work):
    bot = tmp_path / "hangs.js"
    bot.write_text("""
        module.exports = class extends require('bgio-riichi/bots').Nop {
          choose() {
            require('fs').writeSync(2, 'busy\\n');
            for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
          }
        };""")
    script = f"""
from bgio_riichi import VectorEnv
env = VectorEnv(bots=[{str(bot)!r}, None, None, None])
print(env.pid)
{work}"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, "-u", "-c", script], **pipes) as python:
        pid = int(python.stdout.readline())
        assert python.stdout.readline() == b"busy\n"
        python.kill()
    wait_until_gone(pid)
