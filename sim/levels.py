"""An automa's levels, which differ only in the bonuses that its seat gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from sim.files import Document
from sim.schema import one_of

LEVELS = ["easy", "normal", "hard"]
FEWEST_POINTS, MOST_POINTS = -100, 400  # of a head start

LevelName = Annotated[str, one_of(LEVELS, "level")]


@dataclass(frozen=True)
class Bonuses:
    """What `solo` may put in a level of a seat's option `levels`."""

    points: str  # the key of a head start in points, which may be below 0
    ladder: Sequence[Document]  # the other bonuses, from none up, each including the last
