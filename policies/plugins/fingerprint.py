"""Follows a policy to all the code and data that it uses, to tell one version from another."""

import functools
import hashlib
import logging
import sys
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import joblib
import numpy as np

from policies.plugins.pickling import HOLD_NO_DATA, pickles_without, pieces
from policies.plugins.source import is_numbas, is_users, plain_function

PLAIN_VALUES = (bool, int, float, complex, str, bytes, type(None))
LONGEST_FOLLOWED = 1000  # a longer container is data, and is hashed whole
OUTER_DIGITS, INNER_DIGITS = 20, 12
UNSEEN = object()  # the content of a value whose class is all that can be told

log = logging.getLogger("dinolab")


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def names_used(function: FunctionType) -> list[str]:
    return sorted({name for code in _codes(function.__code__) for name in code.co_names})


def _members(cls: type) -> dict[str, Any]:
    """What a class defines, with each method as its plain function."""
    return {
        name: getattr(member, "__func__", None) or getattr(member, "fget", None) or member
        for name, member in vars(cls).items()
        if isinstance(member, FunctionType) or not name.startswith("__")
    }


def _is_users_class(value: Any) -> bool:
    return isinstance(value, type) and any(
        is_users(member) for cls in value.__mro__ for member in _members(cls).values()
    )


def _parts(value: Any, attributes: list[str]) -> dict[Any, Any] | None:
    """What a value is made of, by name, or None if it is not looked into."""
    if isinstance(value, FunctionType) and is_users(value):
        used = {name: value.__globals__[name] for name in attributes if name in value.__globals__}
        enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
        defaults = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        return {**used, **dict(enumerate(enclosed + defaults))}
    if is_users(value):
        return {name: vars(value)[name] for name in attributes if name in vars(value)}
    if _is_users_class(value):
        return {**_members(value), **dict(enumerate(value.__bases__))}
    if _is_users_class(type(value)) and hasattr(value, "__dict__"):
        held = list(value) if isinstance(value, tuple | list) else []
        return {**vars(value), **dict(enumerate([type(value), *held]))}
    if is_numbas(value) and hasattr(value, "__wrapped__"):
        return {0: value.__wrapped__}
    if isinstance(value, MethodType):
        return {0: value.__func__, 1: value.__self__}
    if isinstance(value, functools.partial):
        return {**value.keywords, **dict(enumerate([value.func, *value.args]))}
    if type(value) in (list, tuple, dict) and len(value) <= LONGEST_FOLLOWED:
        return dict(value) if isinstance(value, dict) else dict(enumerate(value))
    return None


def _inner_parts(value: Any, attributes: list[str]) -> dict[Any, Any] | None:
    """As `_parts`, but it also opens whatever a hash of its pickle would not tell apart."""
    parts = _parts(value, attributes)
    if parts is not None:
        if isinstance(value, FunctionType):
            return parts | {(name,): part for name, part in vars(value).items() if name[0] != "_"}
        if isinstance(value, dict | set | deque | np.ndarray) and type(value) is not dict:
            return parts | {(index,): part for index, part in enumerate(pieces(value) or ())}
        return parts
    if isinstance(value, (*PLAIN_VALUES, FunctionType, ModuleType, set, frozenset)):
        return None
    if _is_users_code(value) or not pickles_without(value, _is_users_code):
        if isinstance(value, type):
            return {**_members(value), **dict(enumerate(value.__bases__))}
        return dict(enumerate(pieces(value) or ())) or None
    return None


def _is_users_code(value: Any) -> bool:
    """Whether a pickle would hold only its name, though the user may change what it stands for."""
    if isinstance(value, type):
        is_at_home = value.__module__ == "__main__" or is_users(sys.modules.get(value.__module__))
        has_constants = any(
            name[0] != "_" and not hasattr(member, "__get__")
            for name, member in vars(value).items()
        )
        return (is_at_home and has_constants) or _is_users_class(value)
    return is_users(getattr(value, "__wrapped__", value) if callable(value) else value)


def _walk(
    policy: Callable[..., Any], is_thorough: bool
) -> Iterator[tuple[Any, list[tuple[Any, int]] | None]]:
    """Each value once, with the name and number of each of its parts."""
    found: list[tuple[Any, list[str]]] = [(plain_function(policy), [])]
    numbers = {id(found[0][0]): 0}
    for value, attributes in found:  # the list grows as it is read
        if isinstance(value, FunctionType):
            attributes = names_used(value)
        parts = (_inner_parts if is_thorough else _parts)(value, attributes)
        links = []
        for name, part in (parts or {}).items():
            part = plain_function(part)
            if id(part) not in numbers or isinstance(part, PLAIN_VALUES):
                numbers[id(part)] = len(found)
                found.append((part, attributes))
            links.append((name, numbers[id(part)]))
        yield value, None if parts is None else links


def reachable(policy: Callable[..., Any], *, is_thorough: bool = False) -> list[Any]:
    """To be thorough, it has to read through all the policy's data."""
    return [value for value, _ in _walk(policy, is_thorough)]


def fingerprint(policy: Callable[..., Any], text: str) -> str:
    """Changes whenever the file's text, the code that it calls, or the data that it reads do.

    Its outer digits are all that version 0.1.0 stored. More follow if a thorough walk sees more.
    """
    outer, inner = (list(_walk(policy, is_thorough)) for is_thorough in (False, True))
    contents = {(id(value), links is not None): value for value, links in outer + inner}
    contents = {key: _content(value, key[1]) for key, value in contents.items()}
    digests = []
    for walk in (outer, inner):
        digest = hashlib.sha256(text.encode())
        for value, links in walk:
            content = contents[id(value), links is not None]
            content = type(value).__name__ if content is UNSEEN else content
            digest.update(repr((content, links)).encode())
        digests.append(digest.hexdigest())
    for value, links in inner:
        if contents[id(value), links is not None] is UNSEEN:
            _warn_of_unseen(getattr(policy, "__name__", "a policy"), type(value).__name__)
    return digests[0][:OUTER_DIGITS] + (digests[1][:INNER_DIGITS] * (digests[0] != digests[1]))


def agrees(stored: object, current: object) -> bool:
    """Whether they match as far as the stored one goes. If it is shorter, check its games too."""
    return stored in (current, str(current)[:OUTER_DIGITS])


@functools.cache
def _warn_of_unseen(policy: str, kind: str) -> None:
    log.warning(
        "%s uses a %s, whose content cannot be read. If that changes, a stored study will not "
        "notice: choose another --out.",
        policy,
        kind,
    )


def _content(value: Any, has_parts: bool) -> object:
    """What a value is, apart from its parts."""
    if isinstance(value, FunctionType) and not is_users(value):
        return value.__module__, value.__qualname__
    if isinstance(value, FunctionType):
        return [
            (code.co_code, code.co_names, [_constant(item) for item in code.co_consts])
            for code in _codes(value.__code__)
        ]
    if isinstance(value, ModuleType):
        return Path(str(value.__file__)).read_bytes() if is_users(value) else value.__name__
    if isinstance(value, PLAIN_VALUES):
        return value
    if has_parts or type(value).__name__ in HOLD_NO_DATA:
        return type(value).__name__
    if is_numbas(value) and type(value).__module__.startswith("numba.core.types"):
        return str(value)  # its pickle has a serial number, which differs between processes
    try:
        return joblib.hash(_without_order(value))
    except Exception:  # pickling runs the user's code, which may raise anything
        return UNSEEN


def _without_order(value: Any) -> Any:
    return sorted(map(repr, value)) if isinstance(value, set | frozenset) else value


def _constant(value: Any) -> str:
    return "" if isinstance(value, CodeType) else repr(_without_order(value))
