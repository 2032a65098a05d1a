"""Files that let a run go on after an interruption."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

from judge import Decisions
from reader import Tables

torch.serialization.add_safe_globals([Tables, Decisions])


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    partial_file = path.with_name(f"{path.name}.partial")
    write(partial_file)
    partial_file.replace(path)


def kept(path: Path, make: Callable[[], Any]) -> Any:
    """What `make` gives, unless an earlier run has left it in the file."""
    if not path.exists():
        write_whole(path, partial(torch.save, make()))
    return torch.load(path, mmap=True)
