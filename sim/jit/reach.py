"""Follows code to all the code and data that it can reach, and hashes them."""

import ctypes
import functools
import hashlib
import sys
from collections.abc import Iterator, Sequence
from enum import Enum, EnumType
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import joblib
import numpy as np

from sim.jit.kernels import compiled_body, generic
from sim.jit.records import Record
from sim.user_code import is_ours, is_users, plain_function

PYTHON = "{}.{}".format(*sys.version_info)
CLASS_BOOKKEEPING = (
    "__module__",
    "__doc__",
    "__dict__",
    "__weakref__",
    "__firstlineno__",
    "__slotnames__",
)


def reach_hash(roots: tuple[Any, ...]) -> str:
    """Changes when the machine code could, and not for a comment or another game's code."""
    return Reach(roots, follows_kernels=True).digest()


def fingerprint(*roots: Any) -> str:
    """The same for the user's own code and data alone, wherever their files lie.

    Bytecode differs between versions of Python, so it begins with the version.
    """
    return f"{PYTHON}:{Reach(roots, follows_kernels=False).digest()[:16]}"


def are_comparable(first: str, second: str) -> bool:
    """Whether two fingerprints were taken by the same version of Python."""
    return first.partition(":")[0] == second.partition(":")[0]


class Reach:
    def __init__(self, roots: tuple[Any, ...], *, follows_kernels: bool) -> None:
        self._follows_kernels = follows_kernels
        self.found: list[Any] = []  # each is described once, and named by its place here
        self._numbers: dict[int, int] = {}
        self._facts = [self._described(roots)]
        read = 0
        while read < len(self.found):
            for value in self.found[read:]:
                read += 1
                self._facts.append(self._contents(value))
            # A generic's body counts only if it serves a record that this code can hold.
            owners = [None, *filter(_is_record, self.found)]
            for function in [one for one in self.found if isinstance(one, generic)]:
                served = [(cls, function.bodies[cls]) for cls in owners if cls in function.bodies]
                self._facts.append([self._described(pair) for pair in served])

    def digest(self) -> str:
        return hashlib.sha256(repr(self._facts).encode()).hexdigest()

    def _described(self, value: Any, names: Sequence[str] = ()) -> object:
        """`names` are those that the code uses, which are all that matters of a module."""
        value = plain_function(value)
        if isinstance(value, Enum):
            return value.name, self._described(value.value)
        if isinstance(
            value, bool | int | float | complex | str | bytes | range | np.generic | None
        ):
            return repr(value)
        if isinstance(value, EnumType):
            members: Any = value
            return [self._described(member) for member in members.__members__.values()]
        if isinstance(value, tuple):
            return getattr(value, "_fields", ()), [self._described(one, names) for one in value]
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).hexdigest()
        if isinstance(value, ModuleType):
            # A module may lead to others, and back to itself, so a name is followed only once.
            is_followed = self._follows_kernels or is_users(value)
            used = [name for name in dict.fromkeys(names) if is_followed and name in vars(value)]
            return value.__name__, [
                self._described(vars(value)[name], [other for other in names if other != name])
                for name in used
            ]
        if isinstance(value, generic) and not self._follows_kernels:
            return value.__name__
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self.found)
            self.found.append(value)
        return "number", self._numbers[id(value)]

    def _contents(self, value: Any) -> object:
        if isinstance(value, FunctionType):
            return self._function_facts(value)
        if _is_record(value):
            tag = value.tag if self._follows_kernels else None  # which names the user's file
            methods = [one for one in vars(value).items() if _is_method(*one)]
            layout = [(name, self._layout(ctype)) for name, ctype in value._fields_]
            return tag, layout, *map(self._described, methods)
        if isinstance(value, set | frozenset):
            return sorted(map(repr, value))
        if isinstance(value, dict | list):
            return self._described(tuple(value.items() if isinstance(value, dict) else value))
        if isinstance(value, MethodType):
            return self._described((value.__func__, value.__self__))
        if isinstance(value, functools.partial):
            return self._described((value.func, value.args, value.keywords))
        if isinstance(value, property):
            return self._described(value.fget)
        if isinstance(value, type) and _has_users_methods(value):
            own = [one for one in vars(value).items() if one[0] not in CLASS_BOOKKEEPING]
            return self._described((*value.__bases__, *own))
        if isinstance(value, type | generic | np.ufunc):
            return value.__name__
        if hasattr(value, "__wrapped__"):  # a cached function, say, without what it has cached
            return self._described(value.__wrapped__)
        if _has_users_methods(type(value)):
            slots = [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
            return self._described((type(value), getattr(value, "__dict__", None), *slots))
        try:
            return joblib.hash(value)
        except Exception:  # pickling runs any library's code, which may raise anything
            return type(value).__name__

    def _function_facts(self, function: FunctionType) -> object:
        is_kernel = self._follows_kernels and getattr(function, "is_kernel", False)
        if not is_kernel and not is_users(function):  # a primitive, or a library's
            return function.__name__, self._described(getattr(function, "__wrapped__", None))
        codes = list(_codes(function.__code__))
        names, scope = [name for code in codes for name in code.co_names], function.__globals__
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        if compiled_body(function) is not function:
            return self._described(compiled_body(function))
        return (
            function.__name__,
            [(code.co_code, code.co_names, _constants(code, function.__doc__)) for code in codes],
            [self._described(scope[name], names) for name in names if name in scope],
            self._described((cells, function.__defaults__, function.__kwdefaults__), names),
            getattr(function, "is_outlined", False),
        )

    def _layout(self, ctype: Any) -> object:
        if issubclass(ctype, ctypes.Array):
            return ctype._length_, self._layout(ctype._type_)
        return self._described(ctype)


def _has_users_methods(cls: type) -> bool:
    return not is_ours(cls.__module__) and any(
        is_users(one) for base in cls.__mro__ for one in vars(base).values()
    )


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _constants(code: CodeType, docstring: str | None) -> list[object]:
    return [
        sorted(map(repr, constant)) if isinstance(constant, frozenset) else constant
        for constant in code.co_consts
        if not isinstance(constant, CodeType) and (constant is None or constant is not docstring)
    ]


def _is_method(name: str, value: Any) -> bool:
    return isinstance(value, FunctionType) and not name.startswith("__")


def _is_record(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Record)
