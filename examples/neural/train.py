"""Trains NeuralBot's opponent model and value network, exports them and evaluates the bot.

Every step saves a file in the output folder. Repeat the command to resume an interrupted run.
examples/neural/README.md describes the steps.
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
from export import weights_json
from files import load_or_create, write_atomically
from fitting import (
    PRETRAINING_LOSS_WEIGHTS,
    evaluate_losses,
    fit_opponent_model,
    fit_value_network,
    log,
)
from games import self_play, watch
from measure import measure
from opponent_model import Losses, OpponentModel, Tables
from value_network import Decisions, ValueNetwork


@dataclass(frozen=True)
class Plan:
    watched: int
    """Games of EfficiencyBot. They are cheap, and teach the opponent model how hands are built."""
    imitated: int
    """Games of ExpertBot. They teach it what a careful player's discards reveal."""
    generations: int
    games: int
    """Games of self-play in each generation."""
    measured: int
    seed: str = "1"


PLANS = {
    "quick": Plan(watched=400, imitated=200, generations=2, games=32, measured=100),
    "full": Plan(watched=3000, imitated=2000, generations=5, games=300, measured=2000),
}

# The maximum number of games per file. An interruption loses only the unfinished files.
WATCHED_PER_FILE = 250
PLAYED_PER_FILE = 25
# Even a small run is split into this many files, so that all threads have work.
MIN_FILES = 8

Weights = dict[str, torch.Tensor]


def concatenate(kind: Any, parts: list[Any]) -> Any:
    return kind(*map(torch.cat, zip(*parts, strict=True)))


class Run:
    def __init__(self, plan: Plan, folder: Path, threads: int) -> None:
        self.plan, self.folder, self.threads = plan, folder, threads

    def gather(
        self, name: str, games: int, per_file: int, play: Callable[[int, str], Any]
    ) -> list[Any]:
        """Plays with one environment per thread, since the cost of a step varies a hundredfold."""
        per_file = min(per_file, math.ceil(games / MIN_FILES))

        def part_from(first: int) -> Any:
            count, seed = min(per_file, games - first), f"train/{self.plan.seed}/{name}/{first}"
            return load_or_create(self.folder / f"{name}-{first}.pt", partial(play, count, seed))

        parts, started = [], time.monotonic()
        # Unlike an executor, this pool does not make Ctrl-C wait for unfinished files.
        with ThreadPool(self.threads) as pool:
            for part in pool.imap(part_from, range(0, games, per_file)):
                parts.append(part)
                done = min(games, len(parts) * per_file)
                log(f"  {done:,} of {games:,} games, {time.monotonic() - started:.0f} s")
        return parts

    def watched(self, bot: str, games: int) -> list[Tables]:
        log(f"Watching {bot}")
        return self.gather(f"watched-{bot}", games, WATCHED_PER_FILE, partial(watch, bot))

    def export(self, name: str, opponent_state: Weights, value_state: Weights) -> Path:
        opponent, value, path = (
            OpponentModel(),
            ValueNetwork(),
            self.folder / f"{name}.json",
        )
        opponent.load_state_dict(opponent_state)
        value.load_state_dict(value_state)
        write_atomically(path, lambda file: file.write_text(weights_json(opponent, value)))
        return path

    def train(self) -> Path:
        plan, folder = self.plan, self.folder
        tables = self.watched("EfficiencyBot", plan.watched)
        # The files' names call the opponent model "reader" and the value network "judge".
        opponent = load_or_create(
            folder / "first-reader.pt", partial(pretrain_opponent_model, tables)
        )
        tables = self.watched("ExpertBot", plan.imitated)
        opponent = load_or_create(
            folder / "reader-0.pt", partial(tune_opponent_model, opponent, tables, 0)
        )
        torch.manual_seed(0)
        weights = self.export("weights-0", opponent, ValueNetwork().state_dict())

        decisions: list[Decisions] = []
        for generation in range(1, plan.generations + 1):
            log(f"Generation {generation}: self-play of {weights}")
            play = partial(self_play, weights)
            played = self.gather(f"played-{generation}", plan.games, PLAYED_PER_FILE, play)
            tables = tables + [part for part, _ in played]
            decisions += [part for _, part in played]
            fit = partial(tune_opponent_model, opponent, tables, generation)
            opponent = load_or_create(folder / f"reader-{generation}.pt", fit)
            value = load_or_create(
                folder / f"judge-{generation}.pt", partial(train_value_network, decisions)
            )
            weights = self.export(f"weights-{generation}", opponent, value)
        return weights


def pretrain_opponent_model(parts: list[Tables]) -> Weights:
    torch.manual_seed(0)
    opponent = OpponentModel()
    fit_opponent_model(
        opponent,
        concatenate(Tables, parts),
        epochs=2,
        rate=8e-3,
        weights=PRETRAINING_LOSS_WEIGHTS,
    )
    return opponent.state_dict()


def tune_opponent_model(state: Weights, parts: list[Tables], generation: int) -> Weights:
    """Fine-tunes the previous opponent model, at a learning rate that falls each generation."""
    torch.manual_seed(0)
    opponent = OpponentModel()
    opponent.load_state_dict(state)
    held_out, fitted = parts[0], parts[1:] or parts
    fit_opponent_model(
        opponent, concatenate(Tables, fitted), epochs=2, rate=5e-3 / (1 + generation) ** 0.5
    )
    if len(parts) > 1:
        gains = evaluate_losses(OpponentModel(), held_out) - evaluate_losses(opponent, held_out)
        named = ", ".join(map("{} {:+.3f}".format, Losses._fields, gains))
        log(f"  opponent model: log likelihood gained on held-out tables: {named}")
    return opponent.state_dict()


def train_value_network(decisions: list[Decisions]) -> Weights:
    torch.manual_seed(0)
    value = ValueNetwork()
    fit_value_network(value, concatenate(Decisions, decisions))
    return value.state_dict()


def check_plan(folder: Path, plan: Plan) -> None:
    """Records the plan in the folder, or checks that it matches. Generations may be added."""
    settings = {name: asdict(plan)[name] for name in ("watched", "imitated", "games", "seed")}
    path = folder / "plan.json"
    folder.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        write_atomically(path, lambda partial_file: partial_file.write_text(json.dumps(settings)))
    elif (earlier := json.loads(path.read_text())) != settings:
        raise ValueError(f"{folder} holds a run with {earlier}: use those, or another folder")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="output folder for games, networks and weights")
    parser.add_argument("--plan", choices=PLANS, default="quick", help="default: quick")
    parser.add_argument(
        "--watched", type=positive, help="EfficiencyBot games for the opponent model"
    )
    parser.add_argument("--imitated", type=positive, help="ExpertBot games for the opponent model")
    parser.add_argument("--generations", type=positive, help="iterations of self-play and fitting")
    parser.add_argument("--games", type=positive, help="games of self-play per generation")
    parser.add_argument(
        "--measured", type=positive, help="evaluation games against three ExpertBots"
    )
    parser.add_argument("--seed", help="seed of all the games")
    parser.add_argument("--threads", type=positive, default=min(8, os.cpu_count() or 1))
    flags = vars(parser.parse_args())
    folder, name, threads = flags.pop("folder"), flags.pop("plan"), flags.pop("threads")
    plan = replace(PLANS[name], **{flag: value for flag, value in flags.items() if value})

    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    try:
        check_plan(folder, plan)
        weights = Run(plan, folder, threads).train()
        log(f"Measuring {weights} against three ExpertBots")
        measure(weights, plan.measured, f"measure/{plan.seed}", threads)
    except (RiichiError, OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    except KeyboardInterrupt:
        log("Stopped. Repeat the command to resume.")
        sys.exit(130)


if __name__ == "__main__":
    main()
