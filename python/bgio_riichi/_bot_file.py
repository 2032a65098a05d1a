"""Imports a bot file, reads what its class declares, and locates its errors."""

import inspect
import math
import os
import sys
import sysconfig
import traceback
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from ._protocol import shared
from .bot import Bot

_RESERVED = ("seat", "seed", "rules", "game", "enumerate", "trace", "onFault", "timeLimit")


class BotFileError(Exception):
    """A mistake that the message describes in full."""


def import_bot_class(path: Path) -> type[Bot]:
    """Runs the file as a module that can import its neighbours, and finds its bot."""
    sys.path.insert(0, str(path.resolve().parent))
    sys.argv = [str(path)]
    module = ModuleType(path.stem if path.stem not in sys.modules else f"{path.stem}_bot")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    # Not through importlib, whose cached bytecode can miss an edit within the same second.
    code = compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
    shared.is_importing = True
    exec(code, vars(module))
    shared.is_importing = False

    own = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Bot)
        if value.__module__ == module.__name__
    }
    public = {cls for cls in own if not cls.__name__.startswith("_")} or own
    found = [cls for cls in public if not any(cls in other.__mro__[1:] for other in public)]
    if not found:
        raise BotFileError("it defines no subclass of bgio_riichi.Bot")
    if len(found) > 1:
        names = " and ".join(sorted(cls.__name__ for cls in found))
        raise BotFileError(f"it defines {names}: keep one bot, or start the others' names with _")
    return found[0]


def overrides(cls: type[Bot], method: str) -> bool:
    return inspect.getattr_static(cls, method) is not inspect.getattr_static(Bot, method)


def _parameters_of(cls: type[Bot]) -> list[inspect.Parameter]:
    _, *parameters = inspect.signature(cls.__init__).parameters.values()
    return [one for one in parameters if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]


def describe_class(cls: type[Bot]) -> dict[str, Any]:
    if not overrides(cls, "choose") and not overrides(cls, "choose_batch"):
        raise BotFileError(f"{cls.__name__} has no choose(self, view) method")
    for method in ("load", "choose_batch"):
        if inspect.isfunction(inspect.getattr_static(cls, method)):
            raise BotFileError(f"{cls.__name__}.{method} must be a @classmethod")
    if not isinstance(cls.timeout, int | float) or not cls.timeout > 0:
        raise BotFileError(f"timeout is a number of seconds above 0, not {cls.timeout!r}")
    parameters = _parameters_of(cls)
    for name in _RESERVED:
        if any(one.name == name for one in parameters):
            raise BotFileError(f"the host sets {name}, so rename that parameter of __init__")
    return {
        "parameters": [one.name for one in parameters],
        "defaults": {one.name: one.default for one in parameters if _is_argument(one.default)},
        "integers": [one.name for one in parameters if _is_integer(one)],
        "observes": overrides(cls, "observe"),
        "disposes": overrides(cls, "dispose"),
        "timeout": min(cls.timeout, sys.maxsize),
    }


def _is_argument(value: object) -> bool:
    return math.isfinite(value) if isinstance(value, float) else isinstance(value, str | int)


def _is_integer(parameter: inspect.Parameter) -> bool:
    if parameter.annotation is parameter.empty:
        return type(parameter.default) is int
    return parameter.annotation in (int, "int")


def call_load(cls: type[Bot], arguments: Mapping[str, Any]) -> None:
    """Passes the arguments that `load` has parameters for, with the defaults of `__init__`."""
    wanted = inspect.signature(cls.load).parameters
    takes_all = any(one.kind is one.VAR_KEYWORD for one in wanted.values())
    defaults = {
        one.name: one.default for one in _parameters_of(cls) if one.default is not one.empty
    }
    values = {**defaults, **arguments}
    cls.load(**{name: value for name, value in values.items() if takes_all or name in wanted})


def _is_users(file: str) -> bool:
    paths = sysconfig.get_paths()
    libraries = (os.path.dirname(__file__), paths["stdlib"], paths["purelib"], paths["platlib"])
    return os.path.isfile(file) and not file.startswith(tuple(path + os.sep for path in libraries))


def describe_failure(error: BaseException, message: str | None = None) -> dict[str, Any]:
    """The error's message, and the innermost line of the user's code that it passed through."""
    places = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
        text = error.msg
    if isinstance(error, SystemExit):
        message = f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    elif isinstance(error, BotFileError):
        message = text
    failure = {"message": message or ": ".join(filter(None, (type(error).__name__, text)))}
    for file, line in reversed(places):
        if _is_users(file):
            return {**failure, "file": file, "line": line}
    return failure
