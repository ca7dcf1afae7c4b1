"""Follows a policy to all the code and data that it uses, to tell one version from another."""

import functools
import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import joblib

from policies.plugins.source import is_users, plain_function

PLAIN_VALUES = (bool, int, float, complex, str, bytes, type(None))
LONGEST_FOLLOWED = 1000  # a longer container is data, and is hashed whole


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
    if isinstance(value, MethodType):
        return {0: value.__func__, 1: value.__self__}
    if isinstance(value, functools.partial):
        return {**value.keywords, **dict(enumerate([value.func, *value.args]))}
    if type(value) in (list, tuple, dict) and len(value) <= LONGEST_FOLLOWED:
        return dict(value) if isinstance(value, dict) else dict(enumerate(value))
    return None


def _walk(policy: Callable[..., Any]) -> Iterator[tuple[Any, list[tuple[Any, int]] | None]]:
    """Each value once, with the name and number of each of its parts."""
    found: list[tuple[Any, list[str]]] = [(plain_function(policy), [])]
    numbers = {id(found[0][0]): 0}
    for value, attributes in found:  # the list grows as it is read
        if isinstance(value, FunctionType):
            attributes = names_used(value)
        parts = _parts(value, attributes)
        links = []
        for name, part in (parts or {}).items():
            part = plain_function(part)
            if id(part) not in numbers or isinstance(part, PLAIN_VALUES):
                numbers[id(part)] = len(found)
                found.append((part, attributes))
            links.append((name, numbers[id(part)]))
        yield value, None if parts is None else links


def reachable(policy: Callable[..., Any]) -> list[Any]:
    return [value for value, _ in _walk(policy)]


def fingerprint(policy: Callable[..., Any], text: str) -> str:
    """Changes whenever the file's text, the code that it calls, or the data that it reads do."""
    digest = hashlib.sha256(text.encode())
    for value, links in _walk(policy):
        digest.update(repr((_content(value, links is not None), links)).encode())
    return digest.hexdigest()[:20]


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
    try:
        return type(value).__name__ if has_parts else joblib.hash(_without_order(value))
    except Exception:  # it cannot be pickled, so its class is all that can be told
        return type(value).__name__


def _without_order(value: Any) -> Any:
    return sorted(map(repr, value)) if isinstance(value, set | frozenset) else value


def _constant(value: Any) -> str:
    return "" if isinstance(value, CodeType) else repr(_without_order(value))
