"""Runs `riichi simulate`, `league`, `play` and `ask`, and returns their results as data."""

import json
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from tempfile import TemporaryDirectory
from typing import Any

from ._engine import engine_environment, find_command, relay
from ._protocol import UNGUARDED_RUN, Name, RiichiError, Rules, shared
from .choice import Choice, Option
from .records import Game, format_value, read_records, rule_flags
from .tiles import Action
from .view import View

_MAX_ERROR_LINES = 12
_REPEATED_FLAGS = ("rule", "format")


def _to_flags(options: Mapping[str, Any]) -> list[str]:
    flags = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            flags.append(flag)
        elif value is not None and value is not False:
            is_repeated = name in _REPEATED_FLAGS and isinstance(value, list | tuple)
            flags += [f"{flag}={format_value(one)}" for one in (value if is_repeated else [value])]
    return flags


def _actor_texts(actors: Sequence[Name]) -> list[str]:
    if isinstance(actors, str) or not all(isinstance(one, str | os.PathLike) for one in actors):
        raise TypeError('actors is a list of names or files, such as ["my_bot.py", "ExpertBot"]')
    return [os.fspath(actor) for actor in actors]


def _seat_flags(actors: Sequence[Name]) -> list[str]:
    return [word for seat, text in enumerate(_actor_texts(actors)) for word in (f"-{seat}", text)]


def _run(
    words: Sequence[str], rules: Rules | None, hidden: str | None = None, **options: Any
) -> Any:
    """Messages that contain `hidden` are not shown."""
    if shared.is_importing:
        raise RiichiError(UNGUARDED_RUN)
    command = [*find_command(), *words, "--json", *_to_flags({**rule_flags(rules), **options})]
    pipe, last_lines = subprocess.PIPE, deque[str](maxlen=_MAX_ERROR_LINES)
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=engine_environment()
    ) as process:
        assert process.stdout
        # Through `sys.stderr`, which a notebook shows.
        messages = threading.Thread(
            target=relay, args=(process.stderr, last_lines, hidden), daemon=True
        )
        messages.start()
        try:
            output = process.stdout.read()
        except BaseException:
            process.terminate()
            process.stdout.close()
            raise
        finally:
            messages.join()
            sys.stderr.flush()
    if process.returncode == 0:
        return json.loads(output)
    text = "".join(last_lines).strip()
    raise RiichiError(text.rpartition("error: ")[2] or f"riichi exited with {process.returncode}")


def simulate(
    actors: Sequence[Name],
    games: int | None = None,
    *,
    seed: int | str | None = None,
    rules: Rules | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Plays many games, and returns what `riichi simulate --json` prints.

    EfficiencyBot fills the seats after `actors`. Any other option of the command is a keyword, as
    in `duplicate=True`, `until_decided=0.05` or `out="games"`.
    """
    return dict(_run(["simulate", *_seat_flags(actors)], rules, games=games, seed=seed, **options))


def league(
    actors: Sequence[Name],
    games: int | None = None,
    *,
    seed: int | str | None = None,
    rules: Rules | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Rates any number of bots, and returns what `riichi league --json` prints."""
    return dict(_run(["league", *_actor_texts(actors)], rules, games=games, seed=seed, **options))


def play(
    actors: Sequence[Name] = (),
    *,
    seed: int | str | None = None,
    rules: Rules | None = None,
    **options: Any,
) -> Game:
    """Plays one game, as `riichi play` does, and returns its record with the bots' notes."""
    if "out" in options or "format" in options:
        raise TypeError("play returns the game: write it with game.save(path, format)")
    with TemporaryDirectory() as folder:
        _run(["play", *_seat_flags(actors)], rules, folder, seed=seed, out=folder, **options)
        (game,) = read_records(folder)
    game.name = os.path.basename(game.name)
    return game


def ask(
    position: str | View,
    bot: Name = "NeuralBot",
    *,
    seed: int | str | None = None,
    rules: Rules | None = None,
) -> Choice:
    """Any actor's action and scored options in a one-line position, as `riichi ask` gives them.

    It starts a process. For a built-in bot, `parse_position(line).ask(bot)` is much faster.
    """
    if isinstance(position, View):
        rules, position = position.rules, position.format_position()
    answer = _run(["ask", position], rules, bot=bot, seed=seed)
    options = [
        Option(Action(one["action"]), one["score"], one.get("note")) for one in answer["options"]
    ]
    return Choice(Action(answer["action"]), answer.get("note"), options)
