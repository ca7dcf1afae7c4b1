"""The types of what a plug-in is given, for editors and type checkers."""

from typing import Any, Protocol, TypeVar

from sim.jit import Array
from sim.rng import Stream

SomeRules = TypeVar("SomeRules", covariant=True)


class Context(Protocol[SomeRules]):
    """The third argument of `choose(view, moves, context)`."""

    stream: Stream
    """Its own random stream for this game. Draw from it with `below` or `uniform`."""
    memory: Array[float]
    """64 floats, zeroed before each game."""
    params: Any
    """The values of its `PARAMETERS`, by name."""
    data: Any
    """The arrays of its `DATA`, by name. They cannot be written."""
    bots: Any
    """Its `BOTS`, by name, for `hand_over`, `rate_moves` and `play_out`."""
    game: int
    """The number of this game, as in the rows."""

    @property
    def rules(self) -> SomeRules:
        """The rules as the kernel reads them."""
