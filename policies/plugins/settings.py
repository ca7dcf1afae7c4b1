"""A plug-in's settings: where its code is, and the values of its parameters."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from policies.plugins.bot import Bot
from policies.plugins.data import Data, data_from
from policies.plugins.import_scope import ImportScope
from policies.plugins.parts import MOST_BOTS
from sim.errors import InputError, known, normal, quoted
from sim.files import Document, expanded, read_text
from sim.schema import Section

Number = bool | int | float
LARGEST_PARAMETER = 2**62


class PluginFile(Section):
    """A policy file that points at code."""

    file: str | None = None
    function: str = "choose"
    parameters: dict[str, Any] = {}
    source: str | None = None
    data: str | None = None  # in place of its `DATA`


@dataclass(frozen=True)
class Parameter:
    """Declared as `name: default`, or as `name: (default, low, high)` for the tuner to search."""

    default: Number
    low: Number | None = None
    high: Number | None = None


def declared_parameters(function: Callable[..., int]) -> dict[str, Parameter]:
    declared = getattr(function, "__globals__", {}).get("PARAMETERS", {})
    if not isinstance(declared, dict):
        raise InputError("PARAMETERS must be a dictionary from names to numbers")
    parameters = {}
    for name, entry in declared.items():
        entry = entry.tolist() if hasattr(entry, "dtype") else entry
        numbers = list(entry) if isinstance(entry, tuple | list) else [entry]
        numbers = [one.item() if isinstance(one, np.generic) else one for one in numbers]
        if not (isinstance(name, str) and name.isidentifier()):
            raise InputError(f"PARAMETERS: {quoted(name)} cannot be the name of a field")
        if len(numbers) not in (1, 3) or not all(map(_is_number, numbers)):
            raise InputError(f"PARAMETERS: {name} must be a number, or (default, low, high)")
        if any(isinstance(number, float) for number in numbers):
            numbers = [float(number) for number in numbers]
        if len(numbers) == 3 and not numbers[1] <= numbers[0] <= numbers[2]:
            raise InputError(f"PARAMETERS: {name}'s default must lie between its low and high")
        parameters[name] = Parameter(*numbers)
    return parameters


def _is_number(value: Any) -> bool:
    return isinstance(value, Number) and math.isfinite(value) and abs(value) < LARGEST_PARAMETER


def _values(function: Callable[..., int], given: Document, others: list[str]) -> dict[str, Number]:
    declared = declared_parameters(function)
    spelled = {normal(name): name for name in declared}
    values = {name: parameter.default for name, parameter in declared.items()}
    for key, value in given.items():
        name = spelled[known(key, [*spelled, *others], "option")]
        kind = type(values[name])
        if not _is_number(value) or not (
            type(value) is kind or (kind, type(value)) == (float, int)
        ):
            wanted = {bool: "true or false", int: "a whole number", float: "a number"}[kind]
            raise InputError(f"{name} must be {wanted}, not {quoted(value)}")
        values[name] = kind(value)
    return values


def plugin_settings(
    given: Bot | None, file: PluginFile, seat_options: list[str]
) -> tuple[Bot, Document]:
    """The bot, loaded from its file unless it is given, and its settings in full."""
    settings = file.model_dump(exclude=set() if file.data else {"data"})
    if given is not None:
        bot = given
        if file.file is None:
            settings["function"] = getattr(bot.function, "__name__", "choose")
            settings["source"] = _source_of(bot.function)
    elif file.file is None:
        raise InputError("it was a Python function: pass that function again to play it")
    else:
        path = expanded(file.file).resolve()
        import_scope, text = ImportScope(path.parent), read_text(path)
        bot = Bot.of(import_scope.load(path, text, file.function), import_scope)
        settings |= {"file": str(path), "source": text}
    _check_signature(bot)
    return bot, settings | {"parameters": _values(bot.code, file.parameters, seat_options)}


def _source_of(function: Callable[..., int]) -> str | None:
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        return None


def _check_signature(bot: Bot) -> None:
    function = bot.code
    takes = ["observations", "masks"] if is_batched(function) else ["view", "moves", "context"]
    own = [] if function is bot.function else ["self"]
    try:
        inspect.signature(function, follow_wrapped=not is_batched(function)).bind(*own, *takes)
    except (TypeError, ValueError):
        raise InputError(f"a policy's function must take ({', '.join(takes)})") from None


def is_batched(function: Callable[..., Any]) -> bool:
    return getattr(function, "is_batched", False) is True


def declared_data(bot: Bot, settings: Document) -> Data:
    """Its file lies beside the bot. A `DATA` that names no .npz file is the bot's own affair."""
    declared = getattr(bot.code, "__globals__", {}).get("DATA")
    if "data" in settings:
        return data_from(expanded(settings["data"]))
    if isinstance(declared, str | Path) and str(declared).lower().endswith(".npz"):
        return data_from(
            (bot.import_scope.folder if bot.import_scope else Path()) / expanded(declared)
        )
    return Data({})


def declared_bots(function: Callable[..., int]) -> dict[str, str]:
    """By the name in `context.bots`. A `BOTS` that holds no names is the bot's own affair."""
    declared = getattr(function, "__globals__", {}).get("BOTS", {})
    if isinstance(declared, list | tuple) and all(isinstance(one, str) for one in declared):
        declared = dict(zip(declared, declared, strict=True))
    if not isinstance(declared, dict) or not all(isinstance(one, str) for one in declared.values()):
        return {}
    for name in declared:
        if not (isinstance(name, str) and name.isidentifier()):
            raise InputError(f"BOTS: {quoted(name)} needs a plain name, as in {{'mine': {name!r}}}")
    if len(declared) > MOST_BOTS:
        raise InputError(f"BOTS may have at most {MOST_BOTS}")
    return declared
