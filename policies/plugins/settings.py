"""A plug-in's settings: where its code is, and the values of its parameters."""

import inspect
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from policies.plugins.fingerprint import fingerprint, reachable
from policies.plugins.source import load_function, plain_function
from sim.errors import InputError, known, normal, quoted
from sim.files import Document, expanded
from sim.schema import Section

Number = bool | int | float
LARGEST_PARAMETER = 2**62

log = logging.getLogger("dinolab")


class PluginFile(Section):
    """A policy file that points at code."""

    file: str | None = None
    function: str = "choose"
    parameters: dict[str, Any] = {}
    fingerprint: str | None = None  # of the code that a stored run was played with
    source: str | None = None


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
        numbers = list(entry) if isinstance(entry, tuple | list) else [entry]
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
    function: Callable[..., int] | None, file: PluginFile, seat_options: list[str]
) -> tuple[Callable[..., int], Document]:
    """The function, loaded from its file unless it is given, and its settings in full."""
    text, path = "", None
    if function is None:
        if file.file is None:
            raise InputError("it was a Python function: pass that function again to play it")
        path = expanded(file.file).resolve()
        function, text = load_function(path, file.function)
    function = plain_function(function)
    _check_signature(function)
    _warn_of_global_randomness(function)
    return function, {
        "file": str(path) if path else None,
        "function": file.function if path else getattr(function, "__name__", "choose"),
        "parameters": _values(function, file.parameters, seat_options),
        "fingerprint": fingerprint(function, text),
        "source": text or _source_of(function),
    }


def _source_of(function: Callable[..., int]) -> str | None:
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        return None


def _check_signature(function: Callable[..., int]) -> None:
    try:
        inspect.signature(function).bind(None, None, None)
    except (TypeError, ValueError):
        raise InputError("a policy's function must take (view, moves, context)") from None


def _warn_of_global_randomness(function: Callable[..., int]) -> None:
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    modules = {used.__name__ for used in reachable(function) if isinstance(used, ModuleType)}
    if modules & {"random", "numpy.random"} or ("numpy" in modules and "random" in names):
        log.warning(
            "A policy seems to use a global random generator, so its games will not repeat. "
            "Draw from context.stream instead, with policies.below or policies.uniform."
        )
