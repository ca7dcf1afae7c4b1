"""A user's function together with a name and options, for passing from Python."""

import functools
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


def batched(function: Callable[..., Any]) -> Callable[..., Any]:
    """Make `function(observations, masks)` a policy that answers for many games at once.

    Both arrays have a row for each game, as in `VectorEnv`. It returns an action for each.
    """

    @functools.wraps(function, updated=())
    def choose(observations: Any, masks: Any) -> Any:
        return function(observations, masks)

    vars(choose)["is_batched"] = True
    return choose
