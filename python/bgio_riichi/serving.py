"""The program of a TensorProcess."""

import io
import json
import os
import sys
import traceback
from collections.abc import Callable
from typing import IO, Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._engine import read_into
from .vector_env import as_actions

_PROTOCOL_VERSION = 1

Policy = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]


def serve(policy: Policy) -> None:
    """Answers the engine's batches with `policy(observations, masks)`, until the engine ends.

    The policy gives an action number for each row. If it raises, each of those decisions counts
    as a fault. What it prints goes to standard error.
    """
    if sys.stdin.isatty():
        sys.exit(
            f"Seat this program with: riichi simulate -0 'TensorProcess(python3 {sys.argv[0]})'"
        )
    questions = cast(io.BufferedReader, sys.stdin.buffer)
    has_failed = False
    with _take_standard_output() as replies:
        # An earlier print may have left its line open.
        replies.write(b"\n")
        _send(replies, {"type": "ready", "version": _PROTOCOL_VERSION})
        for line in questions:
            shapes = json.loads(line)
            observations = np.empty(shapes["observations"], np.float32)
            masks = np.empty(shapes["masks"], np.bool_)
            try:
                read_into(questions, observations)
                read_into(questions, masks)
            except EOFError:
                return
            reply: dict[str, Any]
            try:
                reply = {"actions": as_actions(policy(observations, masks), len(masks))}
            except Exception as error:
                if not has_failed:
                    traceback.print_exc()
                has_failed = True
                reply = {"error": f"{type(error).__name__}: {error}"}
            _send(replies, reply)


def _take_standard_output() -> IO[bytes]:
    """Keeps it for the replies alone, even from libraries that print in C."""
    sys.stdout.flush()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return replies


def _send(replies: IO[bytes], reply: dict[str, Any]) -> None:
    replies.write(json.dumps(reply).encode() + b"\n")
    replies.flush()
