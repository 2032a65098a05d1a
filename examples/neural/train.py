"""Trains NeuralBot's networks, exports them and measures the bot. docs/neural.md explains it.

Every step leaves a file in the output folder. The same command goes on from the last one.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from bgio_riichi import RiichiError
from export import weights_text
from files import kept, write_whole
from fitting import OF_WATCHING, fit_judge, fit_reader, reader_losses, show
from games import self_play, watch
from judge import Decisions, Judge
from measure import measure
from reader import Losses, Reader, Tables


@dataclass(frozen=True)
class Plan:
    watched: int
    """Games of EfficiencyBot. They cost little, and teach the reader how hands are built."""
    generations: int
    games: int
    """Of self-play in each generation."""
    measured: int
    seed: str = "1"


PLANS = {
    "quick": Plan(watched=400, generations=2, games=100, measured=100),
    "full": Plan(watched=3000, generations=5, games=1500, measured=2000),
}

# The games in one file, which are all that an interruption can lose.
WATCHED_A_FILE = 200
PLAYED_A_FILE = 250

Weights = dict[str, torch.Tensor]


def joined(kind: Any, parts: list[Any]) -> Any:
    return kind(*map(torch.cat, zip(*parts, strict=True)))


class Run:
    def __init__(self, plan: Plan, folder: Path, threads: int) -> None:
        self.plan, self.folder, self.threads = plan, folder, threads

    def gather(
        self, name: str, games: int, a_file: int, play: Callable[[int, str, int], Any]
    ) -> list[Any]:
        parts, started = [], time.monotonic()
        for first in range(0, games, a_file):
            count = min(a_file, games - first)
            seed = f"train/{self.plan.seed}/{name}/{first}"
            path = self.folder / f"{name}-{first}.pt"
            parts.append(kept(path, partial(play, count, seed, self.threads)))
            show(f"  {first + count:,} of {games:,} games, {time.monotonic() - started:.0f} s")
        return parts

    def first_reader(self) -> Weights:
        play = partial(watch, "EfficiencyBot")
        parts = self.gather("watched", self.plan.watched, WATCHED_A_FILE, play)
        torch.manual_seed(0)
        reader = Reader()
        fit_reader(reader, joined(Tables, parts), epochs=2, rate=8e-3, weights=OF_WATCHING)
        return reader.state_dict()

    def next_reader(self, state: Weights, parts: list[Tables], generation: int) -> Weights:
        """It goes on from the last reader, by ever smaller steps."""
        torch.manual_seed(0)
        reader = Reader()
        reader.load_state_dict(state)
        held_out = parts.pop(0) if len(parts) > 1 else None
        fit_reader(reader, joined(Tables, parts), epochs=2, rate=5e-3 / generation**0.5)
        if held_out:
            gains = reader_losses(Reader(), held_out) - reader_losses(reader, held_out)
            named = ", ".join(map("{} {:+.3f}".format, Losses._fields, gains))
            show(f"  reader: log likelihood gained on held-out tables: {named}")
        return reader.state_dict()

    def export(self, name: str, reader_state: Weights, judge: Judge) -> Path:
        reader, path = Reader(), self.folder / f"{name}.json"
        reader.load_state_dict(reader_state)
        write_whole(path, lambda file: file.write_text(weights_text(reader, judge)))
        return path

    def train(self) -> Path:
        show("Watching EfficiencyBot")
        reader = kept(self.folder / "first-reader.pt", self.first_reader)
        weights: Path | None = None
        decisions: list[Decisions] = []
        for generation in range(1, self.plan.generations + 1):
            show(f"Generation {generation}: self-play of {weights or 'ExpertBot'}")
            play = partial(self_play, weights)
            played = self.gather(f"played-{generation}", self.plan.games, PLAYED_A_FILE, play)
            decisions += [part for _, part in played]
            fit = partial(self.next_reader, reader, [part for part, _ in played], generation)
            reader = kept(self.folder / f"reader-{generation}.pt", fit)
            weights = self.export(f"reader-{generation}", reader, Judge())

        show("Fitting the judge to all generations")
        last, judge = self.plan.generations, Judge()
        judge.load_state_dict(kept(self.folder / f"judge-{last}.pt", partial(judge_of, decisions)))
        return self.export(f"weights-{last}", reader, judge)


def judge_of(decisions: list[Decisions]) -> Weights:
    torch.manual_seed(0)
    judge = Judge()
    fit_judge(judge, joined(Decisions, decisions))
    return judge.state_dict()


def claim(folder: Path, plan: Plan) -> None:
    """A folder's files fit only the plan that made them, though it may gain generations."""
    settings = {name: asdict(plan)[name] for name in ("watched", "games", "seed")}
    path = folder / "plan.json"
    folder.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        write_whole(path, lambda partial_file: partial_file.write_text(json.dumps(settings)))
    elif (earlier := json.loads(path.read_text())) != settings:
        raise ValueError(f"{folder} holds a run with {earlier}: use those, or another folder")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the games, the networks and the weights")
    parser.add_argument("--plan", choices=PLANS, default="quick", help="quick by default")
    parser.add_argument("--watched", type=positive, help="games of EfficiencyBot")
    parser.add_argument("--generations", type=positive, help="turns of self-play and fitting")
    parser.add_argument("--games", type=positive, help="games of self-play in a generation")
    parser.add_argument("--measured", type=positive, help="games against three ExpertBots")
    parser.add_argument("--seed", help="of all the games")
    parser.add_argument("--threads", type=positive, default=min(8, os.cpu_count() or 1))
    flags = vars(parser.parse_args())
    folder, name, threads = flags.pop("folder"), flags.pop("plan"), flags.pop("threads")
    plan = replace(PLANS[name], **{flag: value for flag, value in flags.items() if value})

    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    try:
        claim(folder, plan)
        weights = Run(plan, folder, threads).train()
        show(f"Measuring {weights} against three ExpertBots")
        measure(weights, plan.measured, f"measure/{plan.seed}", threads)
    except (RiichiError, OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        show("Stopped. The same command goes on from here.")
        sys.exit(130)


if __name__ == "__main__":
    main()
