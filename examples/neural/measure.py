"""Seats a trained bot alone among three ExpertBots."""

import subprocess
from pathlib import Path

from bgio_riichi import RiichiError, find_command


def measure(weights: Path, games: int, seed: str, threads: int) -> None:
    """Prints `riichi simulate`'s results, which go on from where an earlier run stopped."""
    bots = ["-0", f'NeuralBot(weights="{weights}")', "--default-actor", "ExpertBot"]
    run = ["-g", str(games), "-s", seed, "-t", str(threads), "--luck", "--strict"]
    progress = weights.with_name(f"measured-{weights.stem}-{games}.json")
    command = [*find_command(), "simulate", *bots, *run, "--resume", str(progress)]
    if subprocess.run(command, check=False).returncode != 0:
        raise RiichiError("the measurement failed")
