"""Starts the `riichi env` process and exchanges requests and replies with it."""

import contextlib
import io
import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any, cast

from numpy.typing import NDArray

PROTOCOL_VERSION = 1
_EXIT_SECONDS = 3
_MAX_ERROR_LINES = 12
_CHANNEL_BYTES = 2**20


class RiichiError(Exception):
    """The engine refused a request, such as an illegal action, or a bot failed."""


class EngineStopped(RiichiError):
    """The engine's process could not be started, or has exited."""


def find_command() -> list[str]:
    """Finds the `riichi` command: in RIICHI_COMMAND, this checkout, the nearest project or PATH."""
    if chosen := os.environ.get("RIICHI_COMMAND", "").strip():
        # A lone path may contain unquoted spaces, and backslashes on Windows.
        words = [chosen] if os.path.isfile(chosen) else shlex.split(chosen.replace(os.sep, "/"))
        if words[0].endswith(".js"):
            words.insert(0, "node")
        return [shutil.which(words[0]) or words[0], *words[1:]]

    here = Path.cwd()
    packages = [Path(__file__).resolve().parents[2]]
    for folder in (here, *here.parents):
        packages += [folder / "node_modules" / "bgio-riichi", folder]
    for package in packages:
        main = package / "dist" / "cli" / "main.js"
        if main.is_file() and (package / "python" / "bgio_riichi").is_dir():
            return ["node", str(main)]
    if program := shutil.which("riichi"):
        return [program]
    raise EngineStopped(
        "cannot find the riichi command: install the npm package bgio-riichi in this folder, or "
        "build a checkout with `npm install` and set RIICHI_COMMAND to its dist/cli/main.js"
    )


def _reply_channel() -> tuple[int, int]:
    """Returns (read, write) descriptors. A socket is faster: both ends can work concurrently."""
    if sys.platform == "win32":
        return os.pipe()
    ours, theirs = socket.socketpair()
    theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _CHANNEL_BYTES)
    return ours.detach(), theirs.detach()


def read_into(stream: io.BufferedIOBase, array: NDArray[Any]) -> None:
    if stream.readinto(array.data.cast("B")) < array.nbytes:
        raise EOFError


def request_once(request: Mapping[str, Any]) -> Any:
    engine = Engine()
    try:
        return engine.request(request)
    finally:
        engine.close()


def _relay(errors: IO[bytes], last_lines: deque[str]) -> None:
    with errors:
        for line in errors:
            last_lines.append(line.decode(errors="replace"))
            sys.stderr.write(last_lines[-1])


def _stop(process: "subprocess.Popen[bytes]", replies: IO[bytes], owner: int) -> None:
    # A forked child must not stop its parent's engine.
    if os.getpid() != owner:
        return
    assert process.stdin
    # A forked child also holds the pipe open, so closing it here would not end the input.
    with contextlib.suppress(OSError), process.stdin:
        process.stdin.write(b'{"type":"close"}\n')
    replies.close()
    try:
        process.wait(_EXIT_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Engine:
    """The engine's process. It exits when its input closes, so it never outlives this process."""

    def __init__(self) -> None:
        command = [*find_command(), "env"]
        ours, theirs = _reply_channel()
        try:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=theirs,
                stderr=subprocess.PIPE,
                # Keep Ctrl-C from the engine, since the program may handle it and continue.
                start_new_session=True,
            )
        except OSError as error:
            os.close(ours)
            shown = subprocess.list2cmdline(command)
            raise EngineStopped(f"cannot run `{shown}`: {error.strerror}") from None
        finally:
            os.close(theirs)
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = os.fdopen(ours, "rb")
        self._last_errors: deque[str] = deque(maxlen=_MAX_ERROR_LINES)
        self._relay = threading.Thread(
            target=_relay, args=(self.process.stderr, self._last_errors), daemon=True
        )
        self._relay.start()
        self.close = weakref.finalize(self, _stop, self.process, self._replies, os.getpid())

    def request(self, request: Mapping[str, Any], arrays: Sequence[NDArray[Any]] = ()) -> Any:
        """Sends a request, reads the arrays that follow the reply, and returns the reply."""
        if not self.close.alive:
            raise EngineStopped("the environment is closed")
        line = json.dumps(request, default=_to_json).encode() + b"\n"
        try:
            self._requests.write(line)
            self._requests.flush()
            reply = self._read_reply()
            if "error" not in reply:
                for array in arrays:
                    read_into(self._replies, array)
        except (OSError, EOFError):
            self.close()
            raise EngineStopped(self._describe_exit()) from None
        except BaseException:
            # After Ctrl-C, the unread part of this reply would be mistaken for the next one.
            self.close()
            raise
        if "error" in reply:
            raise RiichiError(reply["error"])
        return reply

    def _read_reply(self) -> Any:
        line = self._replies.readline()
        if not line:
            raise EOFError
        if not line.startswith(b"{"):
            raise EngineStopped(f"expected a reply from `riichi env`, not {line[:80]!r}")
        return json.loads(line)

    def _describe_exit(self) -> str:
        self._relay.join(_EXIT_SECONDS)
        code = self.process.returncode
        how = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
        messages = "".join(self._last_errors).strip()
        return f"`riichi env` {how}" + (f". Its last messages:\n{messages}" if messages else "")


def _to_json(value: Any) -> Any:
    """Converts paths and NumPy values for JSON."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"cannot send {value!r} to the engine")
