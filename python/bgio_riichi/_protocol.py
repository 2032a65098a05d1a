"""The connection to the engine: a line of JSON for each request, and binary rows in replies."""

import io
import json
import os
import threading
from array import array
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from ._engine import Engine

    Words = array[int]
else:
    Words = array

Rules = str | Mapping[str, Any]
"""A preset's name, or options such as `{"preset": "tenhou-sanma", "length": "east"}`."""

Name = str | os.PathLike[str]
"""An actor or an observer, written as on the command line."""

UNGUARDED_RUN = 'a bot file can start games only under `if __name__ == "__main__":`'


class RiichiError(Exception):
    """The engine refused a request, such as an illegal action, or a bot failed."""


class EngineStopped(RiichiError):
    """The engine's process could not be started, or has exited."""


def encode_request(request: Mapping[str, Any]) -> bytes:
    return _ENCODER.encode(request).encode() + b"\n"


def _to_json(value: Any) -> Any:
    """Converts paths, other mappings and NumPy values for JSON."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"cannot send {value!r} to the engine")


_ENCODER = json.JSONEncoder(default=_to_json, separators=(",", ":"))


def read_message(stream: io.BufferedIOBase) -> Any:
    """Reads a line of JSON, and replaces the lengths in its `blocks` by the words that follow.

    A block begins with the offset of each row, so row `n` is `block[block[n]:block[n + 1]]`.
    """
    line = stream.readline()
    if not line:
        raise EOFError
    if not line.startswith(b"{"):
        raise EngineStopped(f"expected a reply from the engine, not {line[:80]!r}")
    message = json.loads(line)
    blocks = message.get("blocks", ())
    for index, length in enumerate(blocks):
        data = stream.read(4 * length)
        if len(data) < 4 * length:
            raise EOFError
        blocks[index] = array("i", data)
    return message


class Connection(Protocol):
    def request(self, request: Mapping[str, Any]) -> Any:
        """Returns the reply, or raises RiichiError."""


class _Shared:
    """The connections of the library's functions. A forked child starts its own."""

    def __init__(self) -> None:
        self.is_importing = False
        """Whether a bot file is being imported, by a run that it must not start again."""
        self.forget()

    def forget(self) -> None:
        self.lock = threading.RLock()
        self.host: Connection | None = None
        """In a bot's process, the engine that started it."""
        self.deciding: object = None
        """The views that the host is waiting for, which it need not be sent again."""
        self.engine: Engine | None = None


shared = _Shared()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=shared.forget)


def shared_engine() -> "Engine":
    """A process that starts on first use, and again if Ctrl-C has closed it."""
    from ._engine import Engine

    with shared.lock:
        if shared.engine is None or not shared.engine.close.alive:
            shared.engine = Engine()
        return shared.engine


def query(request: Mapping[str, Any]) -> Any:
    """Asks about hands or views, which a bot's host answers too."""
    return (shared.host or shared_engine()).request(request)
