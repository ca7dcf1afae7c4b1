"""Follows an entry point to all the code and constants that compiling it would read."""

import ctypes
import hashlib
from collections.abc import Callable, Iterator, Sequence
from enum import EnumType
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sim.jit.kernels import compiled_body, generic
from sim.jit.records import Record


def reach_hash(function: Callable[..., int], classes: Sequence[type[Record]]) -> str:
    """Changes when the machine code could, and not for a comment or another game's code."""
    facts: list[object] = []
    found: list[Any] = []
    numbers: dict[int, int] = {}

    def described(value: Any, names: Sequence[str] = ()) -> object:
        if isinstance(value, FunctionType | generic) or _is_record(value):
            if id(value) not in numbers:
                numbers[id(value)] = len(found)
                found.append(value)
            return "number", numbers[id(value)]
        if isinstance(value, EnumType):
            members: Any = value
            return [(member.name, member.value) for member in members]
        if isinstance(value, tuple):
            return getattr(value, "_fields", ()), [described(item, names) for item in value]
        if isinstance(value, ModuleType):
            # A module may lead to others, and back to itself, so a name is followed only once.
            used = [name for name in names if name in vars(value)]
            return value.__name__, [
                described(vars(value)[name], [other for other in names if other != name])
                for name in dict.fromkeys(used)
            ]
        if isinstance(value, np.ndarray):
            return value.dtype.str, value.shape, value.tobytes()
        if isinstance(value, bool | int | float | complex | str | bytes | None):
            return value
        return getattr(value, "__name__", type(value).__name__), getattr(value, "_fields", ())

    described((function, *classes))
    read = 0
    while read < len(found):
        for value in found[read:]:
            read += 1
            if isinstance(value, FunctionType):
                facts.append(_function_facts(value, described))
            elif _is_record(value):
                facts.append((value.tag, [described(held) for held in _records_in(value)]))
        # A generic's body counts only if it serves a record that this code can hold.
        for owner in [value for value in found if isinstance(value, generic)]:
            served = [cls for cls in [None, *filter(_is_record, found)] if cls in owner.bodies]
            facts.append([(described(cls), described(owner.bodies[cls])) for cls in served])
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _function_facts(function: FunctionType, described: Callable[..., object]) -> object:
    codes = list(_codes(function.__code__))
    names = [name for code in codes for name in code.co_names]
    is_compiled = getattr(function, "is_kernel", False)  # or else a primitive
    scope, cells = (function.__globals__, function.__closure__) if is_compiled else ({}, None)
    return (
        function.__name__,
        [(code.co_code, code.co_names, _constants(code, function.__doc__)) for code in codes],
        [described(scope[name], names) for name in names if name in scope],
        [described(cell.cell_contents) for cell in cells or ()],
        described(compiled_body(function)),
        getattr(function, "is_outlined", False),
    )


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _constants(code: CodeType, docstring: str | None) -> list[object]:
    return [
        sorted(constant) if isinstance(constant, frozenset) else constant
        for constant in code.co_consts
        if not isinstance(constant, CodeType) and (constant is None or constant is not docstring)
    ]


def _is_record(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Record)


def _records_in(cls: Any) -> Iterator[type[Record]]:
    for _, ctype in cls._fields_:
        held = ctype._type_ if issubclass(ctype, ctypes.Array) else ctype
        if _is_record(held):
            yield held
