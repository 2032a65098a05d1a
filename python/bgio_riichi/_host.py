"""A bot file's process. bots/python/node/python-process.ts is the other end."""

import faulthandler
import io
import math
import operator
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep
from types import FrameType, MappingProxyType
from typing import Any, cast

from ._bot_file import (
    BotFileError,
    call_load,
    describe_class,
    describe_failure,
    import_bot_class,
    overrides,
)
from ._protocol import RiichiError, encode_request, read_message, shared
from .bot import Bot
from .choice import Choice
from .events import to_event
from .tiles import Action
from .view import View, ViewBatch

_WATCH_SECONDS = 0.1
_PROGRESS_SECONDS = 0.5
_HELPER_LIFETIME = 8
"""A bulk helper is sent with the views until it has gone unused for this many batches."""


class _Timeout(BaseException):
    """Interrupts a slow call. Like KeyboardInterrupt, it is not caught by `except Exception`."""


class _Fatal(Exception):
    """A call has exceeded a limit that stops the bot."""


class _Failed(dict[str, Any]):
    """The result of a call that raised."""


class _TimedOut(_Failed):
    """The result of a call that was interrupted."""


class _Channel:
    """The connection to the host, and the clock of the call that the host is waiting for."""

    def __init__(self) -> None:
        # The bot's code gets no input, and all its output goes to standard error, even from C.
        sys.stdout.flush()
        self.input = cast(io.BufferedReader, os.fdopen(os.dup(0), "rb", 2**16))
        self.output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        for stream in (sys.stdout, sys.stderr):
            cast(io.TextIOWrapper, stream).reconfigure(
                encoding="utf-8",
                errors="backslashreplace",
                line_buffering=True,
                write_through=False,
            )
        self.lock = threading.Lock()
        self.deadline = math.inf
        self.is_waiting = False

    def send(self, message: Mapping[str, Any]) -> None:
        self.output.write(encode_request(message))
        self.output.flush()

    def request(self, request: Mapping[str, Any]) -> Any:
        started = monotonic()
        if started > self.deadline:
            raise _Timeout
        with self.lock:
            # An interrupt here would leave a part of the reply unread.
            self.is_waiting = True
            try:
                self.send(request)
                reply = read_message(self.input)
            finally:
                self.is_waiting = False
        # The host was suspended, or was loading a model. That is not the bot's time.
        if (waited := monotonic() - started) > 1:
            self.deadline += waited
        if "error" in reply:
            raise RiichiError(reply["error"])
        return reply

    def watch(self) -> None:
        """Starts to interrupt any call that passes its deadline."""

        def interrupt(_: int, frame: FrameType | None) -> None:
            is_in_host = frame is None or frame.f_code.co_filename == __file__
            if monotonic() > self.deadline and not self.is_waiting and not is_in_host:
                raise _Timeout

        def check(main_thread: int) -> None:
            while True:
                sleep(_WATCH_SECONDS)
                if monotonic() <= self.deadline:
                    continue
                if sys.platform == "win32":
                    signal.raise_signal(signal.SIGINT)
                else:
                    signal.pthread_kill(main_thread, signal.SIGINT)

        signal.signal(signal.SIGINT, interrupt)
        threading.Thread(target=check, args=[threading.get_ident()], daemon=True).start()


class _Host:
    """Holds the bots of all the seats and games that this process plays."""

    cls: type[Bot]

    def __init__(self, channel: _Channel) -> None:
        self.channel = channel
        self.rules: Mapping[str, Any] = {}
        self.bots: dict[int, Bot | _Failed] = {}
        self.arguments: dict[int, str] = {}
        """By instance, if the class decides in batches, which must not mix different actors."""
        self.helper_lifetimes: dict[str, int] = {}
        self.has_printed_traceback = False
        self.seconds = math.inf
        self.is_timeout_fatal = False
        self.next_progress = math.inf

    def handle(self, message: Any) -> dict[str, Any]:
        if message["type"] == "decide":
            try:
                return self.decide(message)
            except _Fatal as fatal:
                return {"timeout": fatal.args[0]}
        try:
            if message["type"] == "import":
                self.cls = import_bot_class(Path(message["path"]))
                facts = describe_class(self.cls)
                self.is_batched = overrides(self.cls, "choose_batch")
                return facts
            call_load(self.cls, message["arguments"])
            # Constructing it once makes a mistake one error, instead of a fault at each decision.
            self.construct(message["arguments"], 0, "0", message["rules"]).dispose()
            return {}
        except BaseException as error:
            return {"failure": describe_failure(error)}

    def construct(self, arguments: Any, seat: int, seed: str, rules: Mapping[str, Any]) -> Bot:
        bot = self.cls.__new__(self.cls)
        vars(bot).update(seat=seat, seed=seed, rules=MappingProxyType(rules))
        self.cls.__init__(bot, **arguments)
        return bot

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Runs the bot's code under the time limit. Returns a `_Failed` if it raises."""
        channel, now = self.channel, monotonic()
        if now > self.next_progress:
            self.next_progress = now + _PROGRESS_SECONDS
            with channel.lock:
                channel.send({"type": "progress"})
        try:
            channel.deadline = now + self.seconds
            result = function(*arguments)
            if monotonic() > channel.deadline:
                raise _Timeout
            channel.deadline = math.inf
            return result
        except BaseException as error:
            channel.deadline = math.inf
            return self.fail(error)

    def fail(self, error: BaseException) -> _Failed:
        if isinstance(error, _Timeout):
            failure = describe_failure(error, f"it took more than {self.seconds} s to decide")
            if self.is_timeout_fatal:
                raise _Fatal(failure)
            return _TimedOut(failure=failure)
        failure = describe_failure(error)
        if "file" in failure and not self.has_printed_traceback:
            self.has_printed_traceback = True
            # Without this file's frame.
            below = error.__traceback__ and error.__traceback__.tb_next
            traceback.print_exception(type(error), error, below)
        return _Failed(failure=failure)

    def decide(self, message: Any) -> dict[str, Any]:
        self.rules = message.get("rules", self.rules)
        self.seconds, self.is_timeout_fatal = message["seconds"], message["isTimeoutFatal"]
        self.next_progress = monotonic() + _PROGRESS_SECONDS
        failures = []

        def notify(key: int, method: str, *arguments: Any) -> None:
            bot = self.bots.get(key)
            if isinstance(bot, Bot):
                result = self.call(getattr(bot, method), *arguments)
                if isinstance(result, _Failed):
                    failures.append((key, result["failure"]))

        for key, arguments, seat, seed in message["create"]:
            self.bots[key] = self.call(self.construct, arguments, seat, seed, self.rules)
            if self.is_batched:
                self.arguments[key] = repr(arguments)
        for key, events in message["events"]:
            for event in events:
                notify(key, "observe", to_event(event))

        words, *helpers = message["blocks"]
        batch = ViewBatch(words, self.rules, dict(zip(message["helpers"], helpers, strict=True)))
        shared.deciding = batch
        choose = self.choose_together if self.is_batched else self.choose_each
        answers = choose(message["decide"], batch.views())
        shared.deciding = None
        explains = message["explains"]
        answers = [one.id if type(one) is Action else _encode(one, explains) for one in answers]

        for key in message["release"]:
            notify(key, "dispose")
            self.bots.pop(key, None)
            self.arguments.pop(key, None)
        older = {name: left - 1 for name, left in self.helper_lifetimes.items() if left > 1}
        self.helper_lifetimes = older | dict.fromkeys(batch, _HELPER_LIFETIME)
        return {"answers": answers, "failures": failures, "helpers": list(self.helper_lifetimes)}

    def choose_each(self, keys: list[int], views: list[View]) -> list[Any]:
        call = self.call
        return [
            bot if isinstance(bot, _Failed) else call(bot.choose, view)
            for bot, view in zip(map(self.bots.__getitem__, keys), views, strict=True)
        ]

    def choose_together(self, keys: list[int], views: list[View]) -> list[Any]:
        answers: list[Any] = [self.bots[key] for key in keys]
        groups: dict[str, list[int]] = {}
        for row, key in enumerate(keys):
            if isinstance(answers[row], Bot):
                groups.setdefault(self.arguments[key], []).append(row)
        for rows in groups.values():
            bots = [answers[row] for row in rows]
            chosen = self.choose_group([views[row] for row in rows], bots)
            for row, answer in zip(rows, chosen, strict=True):
                answers[row] = answer
        return answers

    def choose_group(self, views: list[View], bots: list[Bot]) -> list[Any]:
        chosen: list[Any] | _Failed = self.call(self.choose_batch, views, bots)
        if not isinstance(chosen, _Failed):
            return chosen
        if len(views) == 1 or isinstance(chosen, _TimedOut):
            return [chosen] * len(views)
        # A view that makes the bot raise must not be a fault in the other games of its batch.
        return [self.choose_group([view], [bot])[0] for view, bot in zip(views, bots, strict=True)]

    def choose_batch(self, views: list[View], bots: list[Bot]) -> list[Any]:
        answers: Any = self.cls.choose_batch(views, bots)
        if not hasattr(answers, "__len__") or len(answers) != len(views):
            raise BotFileError(f"choose_batch must return a list of {len(views)} answers")
        return list(answers)


def _encode_action(action: Any) -> str | int:
    if isinstance(action, bool):
        raise TypeError
    return action if isinstance(action, str) else operator.index(action)


def _encode(answer: Any, explains: bool) -> Any:
    if isinstance(answer, _Failed):
        return answer
    action = answer.action if isinstance(answer, Choice) else answer
    try:
        encoded = action.id if type(action) is Action else _encode_action(action)
    except TypeError:
        return {"failure": {"message": f"choose returned {action!r:.80}, which is not an action"}}
    if not explains or action is answer:
        return encoded
    # A malformed option is dropped, or else a game would depend on whether it is recorded.
    options = []
    with suppress(Exception):
        given = answer.options
        for option in given.items() if isinstance(given, Mapping) else given:
            with suppress(Exception):
                choice, score, note = (*option, None)[:3]
                if math.isfinite(score):
                    options.append(_explain(_encode_action(choice), note, score=float(score)))
    options.sort(key=lambda option: -option["score"])
    return _explain(encoded, answer.note, options=options or None)


def _explain(action: str | int, note: object, **more: Any) -> dict[str, Any]:
    return {"action": action, "note": None if note is None else str(note), **more}


def main() -> None:
    channel = shared.host = _Channel()
    faulthandler.enable()
    channel.watch()
    host = _Host(channel)
    with suppress(EOFError, BrokenPipeError):
        message = read_message(channel.input)
        while True:
            reply = host.handle(message)
            sys.stdout.flush()
            sys.stderr.flush()
            # Another thread's query must wait until the host is listening again.
            with channel.lock:
                channel.send({"type": "reply", **reply})
                message = read_message(channel.input)
