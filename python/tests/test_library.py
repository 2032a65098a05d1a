import json
import multiprocessing
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import bgio_riichi as riichi
from bgio_riichi import PASS, Action, RiichiError, Tile, VectorEnv, events, read_records

WIN = "m123p456789s23z33s4+ / ES / riichi"
POSITION = "m123p456789s23m99z3 / EW,s1 / turn 7 / E: riichi"


@pytest.fixture(scope="module")
def game():
    return riichi.play(["PolicyBot"], seed=2, rules={"length": "east"})


def test_tiles_and_actions_are_their_text_and_always_truthy():
    red = Tile("p0")
    assert (red, red.kind, red.rank, red.suit, red.is_red) == ("p0", "p5", 5, "p", True)
    assert repr(sorted(map(Tile, ["z1", "p6", "p0", "p5", "m9"]))) == "[m9, p5, p0, p6, z1]"
    assert Tile(0) and Action(0) and pickle.loads(pickle.dumps(red)) is red
    chi = Action("chi p4 p0")
    assert (chi.type, chi.tiles, riichi.ACTIONS[chi]) == ("chi", ("p4", "p0"), "chi p4 p0")
    assert json.dumps([PASS, red]) == '["pass", "p0"]'
    with pytest.raises(ValueError, match="'m10' is not a tile"):
        Tile("m10")


def test_one_hand():
    assert riichi.shanten("m123456p1189s78z1") == 1
    assert riichi.waits([Tile("m2"), "m3", "z1", "z1"]) == ("m1", "m4")
    assert riichi.ukeire("m23z11") == (0, {"m1": 4, "m4": 4}, 8)
    assert riichi.rank_discards("m23z113")[0] == ("z3", 0, {"m1": 4, "m4": 4}, 8)
    score = riichi.score_hand(WIN)
    assert (score.points, score.han, score.fu, score.payment.from_discarder) == (2000, 2, 30, 2000)
    assert [yaku.japanese for yaku in score.yaku] == ["立直", "平和"]
    assert riichi.score_hand("m123p456789s22z33s2+ / ES") is None
    open_tanyao = "m234p456s23455,s6+78 / ES"
    assert riichi.score_hand(open_tanyao)
    assert not riichi.score_hand(open_tanyao, {"openTanyao": False})


def test_a_batch_equals_its_hands_and_names_a_bad_one(monkeypatch):
    monkeypatch.setattr(riichi.hands, "_HANDS_PER_REQUEST", 3)
    hands = [
        f"{tiles}{ron} / E{seat}{dora} / riichi"
        for tiles in ("m123p456789s23z33s4", "m111p999s111z11122", "m123p456789s23z33s9")
        for ron in ("", "+")
        for seat in "ES"
        for dora in ("", ",m1")
    ]
    assert riichi.score_hand_batch(iter(hands)) == [riichi.score_hand(hand) for hand in hands]
    assert riichi.shanten_batch([]) == []
    with pytest.raises(RiichiError, match='hand 4, "m11111": .*m1'):
        riichi.shanten_batch(["m1"] * 4 + ["m11111"])
    with pytest.raises(TypeError, match="a list of hands"):
        riichi.shanten_batch("m123456p1189s78z1")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_threads_and_forked_processes_get_their_own_answers():
    hands = ["m11", "m1", "m1479", "m147p147s147z1234"] * 25
    expected = riichi.shanten_batch(hands)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(riichi.shanten, hands)) == expected
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(riichi.shanten, hands) == expected
    assert riichi.shanten("m11") == -1


def test_a_typed_position_is_a_view():
    view = riichi.parse_position(POSITION)
    assert (view.drawn, view.me.wind, view.opponents[0].riichi) == ("z3", 2, True)
    assert [wait.tile for wait in view.score_waits(view.riichi_of("z3")).waits] == ["s1", "s4"]
    assert riichi.parse_position(view.format_position()).hand == view.hand
    choice = view.ask("ExpertBot")
    assert choice.action == choice.options[0].action and choice.action in view.legal_actions
    assert riichi.ask(view, "ExpertBot").action == choice.action
    assert "z3" in str(view) and str(view).count("hand") == 1
    for not_a_seat in (-1, view.opponents[0], "m1"):
        with pytest.raises(ValueError, match="seats are 0 to 3"):
            view.is_safe(not_a_seat, "m1")
    with pytest.raises(RiichiError, match="a view can ask Nop"):
        view.ask("MjaiProcess(cat)")
    with pytest.raises(RiichiError, match="m1"):
        riichi.parse_position("m11111p456789s239")


def test_a_record_has_events_and_decisions(game):
    assert isinstance(game.events[0], events.Deal) and game.rounds[0].start.name == "E1-0"
    assert game.rounds[-1].result.next is None and game.players[0] == "PolicyBot"
    decisions = game.decisions()
    discards = [(one.seat, one.tile) for one in game.events if one.type == "discard"]
    assert discards == [
        (one.seat, one.action.tile)
        for one in decisions
        if one.action and one.action.type in ("discard", "riichi")
    ]
    others = [one for one in decisions if one.seat > 0 and one.action]
    assert all(one.view.action_of("EfficiencyBot") == one.action for one in others)
    assert game.decisions(0) == [one for one in decisions if one.seat == 0]
    assert any(one.choice and one.choice.options for one in game.decisions(0))
    view = pickle.loads(pickle.dumps(decisions[50].view))
    assert view == decisions[50].view and view.ranked_discards == decisions[50].view.ranked_discards


def test_records_are_saved_and_read_in_other_formats(game, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    for name, format in [("a.json", "tenhou"), ("b.json.gz", "mortal")]:
        game.save(f"logs/{name}", format)
        (again,) = read_records(f"logs/{name}")
        assert [one.result.deltas for one in again.rounds] == [
            one.result.deltas for one in game.rounds
        ]
    with pytest.raises(RiichiError, match="replace=True"):
        game.save("logs/a.json", "mjai")
    (tmp_path / "logs" / "c.json").write_text("{")
    assert len(list(read_records(tmp_path / "logs"))) == 1
    for path, cause in [("missing", "no such file"), ("logs/c.json", "c.json")]:
        with pytest.raises(RiichiError, match=cause):
            list(read_records(path))


def test_jupyter_shows_each_round_and_names_stay_text(game, tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_text(game.to_text("mjai").replace("PolicyBot", "<script>"))
    html = next(read_records(path))._repr_html_()
    assert html.count("<details") == len(game.rounds)
    assert "<script>" not in html and "&lt;script&gt;" in html


def test_simulate_returns_plain_data_and_raises_the_commands_error(tmp_path):
    rules = {"preset": "tenhou-sanma", "length": "east", "redFives": [0, 0, 0]}
    results = riichi.simulate(["Nop"], 3, seed=1, rules=rules, threads=1, out=tmp_path / "games")
    assert (results["games"], results["actors"][0]["winRate"]) == (3, 0)
    saved = [
        ("Nop" in game.players, game.rules["redFives"]) for game in read_records(tmp_path / "games")
    ]
    assert saved == [(True, [0, 0, 0])] * 3
    with pytest.raises(RiichiError, match="^unknown actor"):
        riichi.simulate(["Nobody"], 1, threads=1)
    with pytest.raises(TypeError, match="game.save"):
        riichi.play(out=tmp_path)


def test_an_environment_gives_views_and_saves_its_games(tmp_path):
    rules = {"length": "one-round"}
    with VectorEnv(3, 1, rules=rules, views=True, out=tmp_path, format="mjai", threads=2) as env:
        step, ranks = env.reset(), []
        while len(ranks) < 4:
            for view, mask, seat in zip(step.views, step.masks, step.seats, strict=True):
                assert (view.seat, sorted(map(riichi.ACTIONS.index, view.legal_actions))) == (
                    seat,
                    list(np.flatnonzero(mask)),
                )
            step = env.step([view.action_of("EfficiencyBot") for view in step.views])
            ranks += map(tuple, step.ranks[step.dones].tolist())
        assert env.render(2).views[step.seats[2]] == step.views[2]
        with pytest.raises(RiichiError, match="rows are 0 to 2"):
            env.render(3)
    assert sorted(game.outcome.ranks for game in read_records(tmp_path, rules)) == sorted(ranks)


@pytest.mark.parametrize(
    "code, cause",
    [
        ("1 / 0", "bot.py:4: ZeroDivisionError"),
        ("os._exit(3)", "bot.py: the process exited with code 3"),
        ("while True: pass", "bot.py:4: it took more than 0.3 s .* the decision timeout"),
    ],
)
def test_an_environment_names_a_python_bot_that_fails(tmp_path, code, cause):
    path = tmp_path / "bot.py"
    path.write_text(
        f"import os, bgio_riichi\nclass Mine(bgio_riichi.Bot):\n def choose(self, view):\n  {code}"
    )
    env = VectorEnv(2, bots=[path, None, None, None], decision_timeout=0.3)
    with env, pytest.raises(RiichiError, match=cause):
        env.reset()
