"""Trains NeuralBot's networks, exports them and measures the bot. docs/neural.md explains it.

Every step leaves a file in the output folder. The same command goes on from the last one.
"""

import argparse
import json
import math
import os
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from multiprocessing.pool import ThreadPool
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
    imitated: int
    """Games of ExpertBot. They teach it how a careful player's discards give a hand away."""
    generations: int
    games: int
    """Of self-play in each generation."""
    measured: int
    seed: str = "1"


PLANS = {
    "quick": Plan(watched=400, imitated=200, generations=2, games=32, measured=100),
    "full": Plan(watched=3000, imitated=2000, generations=5, games=300, measured=2000),
}

# The most games in one file. An interruption loses only the files that are being played.
WATCHED_A_FILE = 250
PLAYED_A_FILE = 25
# Few games still make this many files, for the threads to share.
MIN_FILES = 8

Weights = dict[str, torch.Tensor]


def joined(kind: Any, parts: list[Any]) -> Any:
    return kind(*map(torch.cat, zip(*parts, strict=True)))


class Run:
    def __init__(self, plan: Plan, folder: Path, threads: int) -> None:
        self.plan, self.folder, self.threads = plan, folder, threads

    def gather(
        self, name: str, games: int, a_file: int, play: Callable[[int, str], Any]
    ) -> list[Any]:
        """Each thread has an environment of its own, since a step's cost varies a hundredfold."""
        a_file = min(a_file, math.ceil(games / MIN_FILES))

        def part_from(first: int) -> Any:
            count, seed = min(a_file, games - first), f"train/{self.plan.seed}/{name}/{first}"
            return kept(self.folder / f"{name}-{first}.pt", partial(play, count, seed))

        parts, started = [], time.monotonic()
        # Unlike an executor, this pool does not make Ctrl-C wait for the files in play.
        with ThreadPool(self.threads) as pool:
            for part in pool.imap(part_from, range(0, games, a_file)):
                parts.append(part)
                done = min(games, len(parts) * a_file)
                show(f"  {done:,} of {games:,} games, {time.monotonic() - started:.0f} s")
        return parts

    def watched(self, bot: str, games: int) -> list[Tables]:
        show(f"Watching {bot}")
        return self.gather(f"watched-{bot}", games, WATCHED_A_FILE, partial(watch, bot))

    def export(self, name: str, reader_state: Weights, judge_state: Weights) -> Path:
        reader, judge, path = Reader(), Judge(), self.folder / f"{name}.json"
        reader.load_state_dict(reader_state)
        judge.load_state_dict(judge_state)
        write_whole(path, lambda file: file.write_text(weights_text(reader, judge)))
        return path

    def train(self) -> Path:
        plan, folder = self.plan, self.folder
        tables = self.watched("EfficiencyBot", plan.watched)
        reader = kept(folder / "first-reader.pt", partial(first_reader, tables))
        tables = self.watched("ExpertBot", plan.imitated)
        reader = kept(folder / "reader-0.pt", partial(next_reader, reader, tables, 0))
        torch.manual_seed(0)
        weights = self.export("weights-0", reader, Judge().state_dict())

        decisions: list[Decisions] = []
        for generation in range(1, plan.generations + 1):
            show(f"Generation {generation}: self-play of {weights}")
            play = partial(self_play, weights)
            played = self.gather(f"played-{generation}", plan.games, PLAYED_A_FILE, play)
            tables = tables + [part for part, _ in played]
            decisions += [part for _, part in played]
            fit = partial(next_reader, reader, tables, generation)
            reader = kept(folder / f"reader-{generation}.pt", fit)
            judge = kept(folder / f"judge-{generation}.pt", partial(judge_of, decisions))
            weights = self.export(f"weights-{generation}", reader, judge)
        return weights


def first_reader(parts: list[Tables]) -> Weights:
    torch.manual_seed(0)
    reader = Reader()
    fit_reader(reader, joined(Tables, parts), epochs=2, rate=8e-3, weights=OF_WATCHING)
    return reader.state_dict()


def next_reader(state: Weights, parts: list[Tables], generation: int) -> Weights:
    """It goes on from the last reader, by ever smaller steps."""
    torch.manual_seed(0)
    reader = Reader()
    reader.load_state_dict(state)
    held_out, fitted = parts[0], parts[1:] or parts
    fit_reader(reader, joined(Tables, fitted), epochs=2, rate=5e-3 / (1 + generation) ** 0.5)
    if len(parts) > 1:
        gains = reader_losses(Reader(), held_out) - reader_losses(reader, held_out)
        named = ", ".join(map("{} {:+.3f}".format, Losses._fields, gains))
        show(f"  reader: log likelihood gained on held-out tables: {named}")
    return reader.state_dict()


def judge_of(decisions: list[Decisions]) -> Weights:
    torch.manual_seed(0)
    judge = Judge()
    fit_judge(judge, joined(Decisions, decisions))
    return judge.state_dict()


def claim(folder: Path, plan: Plan) -> None:
    """A folder's files fit only the plan that made them, though it may gain generations."""
    settings = {name: asdict(plan)[name] for name in ("watched", "imitated", "games", "seed")}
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
    parser.add_argument("--imitated", type=positive, help="games of ExpertBot")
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
