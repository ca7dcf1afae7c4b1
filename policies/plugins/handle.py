"""A user's function together with a name and options, for passing from Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Handle:
    function: Callable[..., int]
    name: str | None
    options: dict[str, Any]


def plugin(function: Callable[..., int], name: str | None = None, **options: Any) -> Handle:
    """A policy made of a function, with values for its parameters or its seat's options."""
    return Handle(function, name, options)
