"""Serves a Python policy to the TensorProcess bot."""

import io
import json
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._engine import read_into
from .vector_env import as_actions

_PROTOCOL_VERSION = 1

Policy = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]


def serve(policy: Policy) -> None:
    """Answers each batch from the engine with `policy(observations, masks)`, until input ends.

    The policy returns one action number per row, or a score for every action in each row, of
    which the best legal one is played. If it raises, every decision in the batch counts as a
    fault. Anything that it prints goes to standard error.
    """
    if sys.stdin.isatty():
        # Double quotes and forward slashes work in sh, cmd and PowerShell.
        python = "python" if sys.platform == "win32" else "python3"
        actor = f"TensorProcess({python} {Path(sys.argv[0]).as_posix()})"
        sys.exit(f'Seat this program with: riichi simulate -0 "{actor}"')
    requests = cast(io.BufferedReader, sys.stdin.buffer)
    has_failed = False
    with _reserve_stdout() as replies:
        # Earlier output may have left an unfinished line.
        replies.write(b"\n")
        _send(replies, {"type": "ready", "version": _PROTOCOL_VERSION})
        for line in requests:
            shapes = json.loads(line)
            observations = np.empty(shapes["observations"], np.float32)
            masks = np.empty(shapes["masks"], np.bool_)
            try:
                read_into(requests, observations)
                read_into(requests, masks)
            except EOFError:
                return
            reply: dict[str, Any]
            try:
                reply = _to_reply(policy(observations, masks.copy()), masks)
            except Exception as error:
                if not has_failed:
                    traceback.print_exc()
                has_failed = True
                reply = {"error": f"{type(error).__name__}: {error}"}
            _send(replies, reply)


def _to_reply(result: ArrayLike, masks: NDArray[np.bool_]) -> dict[str, Any]:
    array = np.asarray(result)
    if array.shape != masks.shape or array.dtype.kind != "f":
        return {"actions": as_actions(array, len(masks))}
    scores = array[masks]
    if np.isnan(scores).any():
        raise ValueError("the score of a legal action is NaN")
    # JSON has no infinity.
    return {"scores": np.nan_to_num(scores).tolist()}


def _reserve_stdout() -> IO[bytes]:
    """Reserves standard output for replies, and redirects all other output, even from C code."""
    sys.stdout.flush()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return replies


def _send(replies: IO[bytes], reply: dict[str, Any]) -> None:
    replies.write(json.dumps(reply).encode() + b"\n")
    replies.flush()
