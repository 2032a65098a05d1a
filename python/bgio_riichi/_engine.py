"""Starts the `riichi env` process and exchanges requests and replies with it."""

import contextlib
import io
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
from typing import IO, TYPE_CHECKING, Any, cast

from ._protocol import EngineStopped, RiichiError, encode_request, read_message

if TYPE_CHECKING:
    from numpy.typing import NDArray

PROTOCOL_VERSION = 1
_EXIT_SECONDS = 3
_MAX_ERROR_LINES = 12
_CHANNEL_BYTES = 2**20
_NEW_PROCESS_GROUP = 0x200
"""Windows's CREATE_NEW_PROCESS_GROUP, which makes the process ignore Ctrl-C."""


def find_command() -> list[str]:
    """Finds the `riichi` command: in RIICHI_COMMAND, this package, the nearest project or PATH."""
    if chosen := os.environ.get("RIICHI_COMMAND", "").strip():
        # A lone path may contain unquoted spaces, and backslashes on Windows.
        words = [chosen] if os.path.isfile(chosen) else shlex.split(chosen.replace(os.sep, "/"))
        if words[0].endswith(".js"):
            words.insert(0, "node")
        return [shutil.which(words[0]) or words[0], *words[1:]]

    here = Path.cwd()
    own = Path(__file__).resolve().parent
    packages = [own / "_npm", own.parents[1]]
    for folder in (here, *here.parents):
        packages += [folder / "node_modules" / "bgio-riichi", folder]
    for package in packages:
        main = package / "dist" / "cli" / "main.js"
        if main.is_file() and (package / "python" / "bgio_riichi").is_dir():
            if not shutil.which("node"):
                raise EngineStopped(
                    "the engine needs Node 20.19 or later, and `node` is not on PATH"
                )
            return ["node", str(main)]
    if program := shutil.which("riichi"):
        return [program]
    raise EngineStopped(
        "cannot find the riichi command: install the npm package bgio-riichi in this folder, or "
        "build a checkout with `npm install` and set RIICHI_COMMAND to its dist/cli/main.js"
    )


def engine_environment() -> dict[str, str]:
    """A Python bot that the engine seats runs on this interpreter, unless PYTHON names another."""
    return {**os.environ, "PYTHON": os.environ.get("PYTHON") or sys.executable}


def _reply_channel() -> tuple[int, int]:
    """Returns (read, write) descriptors. A socket is faster: both ends can work concurrently."""
    if sys.platform == "win32":
        return os.pipe()
    ours, theirs = socket.socketpair()
    theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _CHANNEL_BYTES)
    return ours.detach(), theirs.detach()


def read_into(stream: io.BufferedIOBase, array: "NDArray[Any]") -> None:
    if stream.readinto(array.data.cast("B")) < array.nbytes:
        raise EOFError


def relay(errors: IO[bytes], last_lines: deque[str], hidden: str | None = None) -> None:
    with errors:
        for line in errors:
            last_lines.append(line.decode(errors="replace"))
            if hidden is None or hidden not in last_lines[-1]:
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
                creationflags=_NEW_PROCESS_GROUP if sys.platform == "win32" else 0,
                env=engine_environment(),
            )
        except OSError as error:
            os.close(ours)
            shown = subprocess.list2cmdline(command)
            raise EngineStopped(f"cannot run `{shown}`: {error.strerror}") from None
        finally:
            os.close(theirs)
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = os.fdopen(ours, "rb")
        self._lock = threading.Lock()
        self._postponed: deque[Mapping[str, Any]] = deque()
        self._last_errors: deque[str] = deque(maxlen=_MAX_ERROR_LINES)
        self._relay = threading.Thread(
            target=relay, args=(self.process.stderr, self._last_errors), daemon=True
        )
        self._relay.start()
        self.close = weakref.finalize(self, _stop, self.process, self._replies, os.getpid())

    def request(self, request: Mapping[str, Any], arrays: "Sequence[NDArray[Any]]" = ()) -> Any:
        """Sends a request, reads the arrays that follow the reply, and returns the reply."""
        if not self.close.alive:
            raise EngineStopped("the environment is closed")
        line = encode_request(request)
        try:
            with self._lock:
                while self._postponed:
                    self._exchange(encode_request(self._postponed.popleft()))
                reply = self._exchange(line)
                for array in () if "error" in reply else arrays:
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

    def request_later(self, request: Mapping[str, Any]) -> None:
        """For clean-up, which the garbage collector may start in the middle of another request."""
        self._postponed.append(request)

    def _exchange(self, line: bytes) -> Any:
        self._requests.write(line)
        self._requests.flush()
        return read_message(self._replies)

    def _describe_exit(self) -> str:
        self._relay.join(_EXIT_SECONDS)
        code = self.process.returncode
        how = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
        messages = "".join(self._last_errors).strip()
        return f"`riichi env` {how}" + (f". Its last messages:\n{messages}" if messages else "")
