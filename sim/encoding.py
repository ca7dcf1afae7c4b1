"""What a game adds for learning agents: a fixed action space, and a view as a row of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from sim.jit import Array, Int32, Record, generic, prefetch, record
from sim.jit.lanes import LANES, Lanes, load_lanes
from sim.moves import Moves

NO_ACTION = -1
MOST_PREFETCHED = 2688  # bytes


@generic
def action_of(view: Any, rules: Any, move: int) -> int:
    """A legal move's number in the fixed action space, or `NO_ACTION` if it has none."""
    raise NotImplementedError


@generic
def actions_of(view: Any, rules: Any, moves: Moves, start: int) -> Lanes:
    """The same for the sixteen moves from `start` on. A game may number them all at once."""


@record
class Numbered(Record):
    actions: Annotated[Array[Int32], LANES]


@actions_of.of(None)
def actions_one_by_one(view: Any, rules: Any, moves: Moves, start: int) -> Lanes:
    numbered = Numbered()
    for lane in range(min(moves.count - start, LANES)):
        numbered.actions[lane] = action_of(view, rules, moves.items[start + lane])
    return load_lanes(numbered.actions, 0)


@generic
def prefetch_state(state: Any, half: int) -> None:
    """Ask for the parts of a state that a decision uses. A large batch does not fit the caches.

    The state's first cache line has been fetched, and may be read.
    """


@prefetch_state.of(None)
def prefetch_its_start(state: Any, half: int) -> None:
    prefetch(state, half * MOST_PREFETCHED // 2, MOST_PREFETCHED // 2)


@generic
def observe(view: Any, rules: Any, row: Array[int]) -> None:
    """Write a view into a zeroed row of 16-bit numbers, with its own seat first."""


@dataclass(frozen=True)
class Encoding:
    """Each part of the action space and of an observation, in order, with its length."""

    actions: Sequence[tuple[str, int]]
    observation: Sequence[tuple[str, int]]

    @property
    def action_count(self) -> int:
        return sum(length for _, length in self.actions)

    @property
    def cells(self) -> int:
        return sum(length for _, length in self.observation)


def starts(parts: Sequence[tuple[str, int]]) -> dict[str, int]:
    """Where each part begins, and under `end` the whole length."""
    found, start = {}, 0
    for name, length in [*parts, ("end", 0)]:
        found[name], start = start, start + length
    return found
