"""Asks pickle what a value holds, for the values that a fingerprint cannot hash whole."""

import pickle
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

PROTOCOL = 5  # hands over an array's buffer without copying it
# Classes that cannot be pickled, and need not be.
HOLD_NO_DATA = ("lock", "RLock", "_abc_data")


class _Nowhere:
    def write(self, _: bytes) -> None:
        pass


def pickles_without(value: Any, is_unwanted: Callable[[Any], bool]) -> bool:
    """Whether it can be pickled, and holds no unwanted function, class or instance."""

    class Probe(pickle.Pickler):
        def reducer_override(self, held: Any) -> Any:
            if is_unwanted(held):
                raise pickle.PicklingError
            return NotImplemented

    try:
        Probe(_Nowhere(), PROTOCOL, buffer_callback=lambda _: None).dump(value)
    except Exception:  # pickling runs the user's code, which may raise anything
        return False
    return True


def pieces(value: Any) -> list[Any] | None:
    """What it would be rebuilt from, or None if it does not say."""
    if type(value) in (list, tuple):
        return list(value)
    if isinstance(value, set):
        return [set(value)]
    if isinstance(value, cached_property):
        return [value.func]
    try:
        if isinstance(value, Mapping):
            own = [getattr(value, name, None) for name in ("default_factory", "__dict__")]
            return [*own, *(piece for item in value.items() for piece in item)]
        if callable(value) and hasattr(value, "__wrapped__"):
            return [value.__wrapped__]
        recipe = value.__reduce_ex__(2)
        if isinstance(recipe, str):
            return None
        # The fourth and fifth items are iterators over what it contains.
        return [*recipe[:3], *(list(items or ()) for items in recipe[3:5])]
    except Exception:
        return None
