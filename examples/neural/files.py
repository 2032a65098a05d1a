"""Caches each step's result in a file, so that an interrupted run can resume."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

from opponent_model import Tables
from value_network import Decisions

# A saved file names the module of each class in it. Version 0.1 used other module names.
torch.serialization.add_safe_globals(
    [Tables, Decisions, (Tables, "reader.Tables"), (Decisions, "judge.Decisions")]
)


def write_atomically(path: Path, write: Callable[[Path], object]) -> None:
    """Writes a temporary file and renames it, so that `path` is never left incomplete."""
    partial_file = path.with_name(f"{path.name}.partial")
    write(partial_file)
    partial_file.replace(path)


def load_or_create(path: Path, make: Callable[[], Any]) -> Any:
    """Loads `path`, after creating it from `make()` if no earlier run has done so."""
    if not path.exists():
        write_atomically(path, partial(torch.save, make()))
    return torch.load(path, mmap=True)
