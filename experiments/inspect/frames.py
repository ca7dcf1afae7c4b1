"""A step of a game as the viewer shows it."""

from pathlib import Path
from typing import Annotated

from experiments.disk import replaceable
from experiments.framework.options import Option
from experiments.inspect.stepping import PlayedMove, narrator_for
from experiments.reporting.boards import board_of
from sim.files import Document
from sim.position import Position

FORCED = "It is the only legal move."

Html = Annotated[
    str | Path | bool | None,
    Option("Writes a page with the board.", "FILE.html", nargs="?", const=True),
]


def page_path(html: Html, usual: Path) -> Path | None:
    return replaceable(usual if html is True else Path(html), "html") if html else None


def board_now(position: Position, seat: int | None) -> Document:
    narrator = narrator_for(position.rulebook, position.state)
    return board_of(narrator, seat, None if position.is_over else position.to_move)


def frame_of(step: PlayedMove, seat: int | None) -> Document:
    """What this seat hears of a step, or with None all of it. A board completes the frame."""
    says = step.says.heard_by(seat)
    return {
        "seat": step.seat if says else None,
        "length": step.length,
        "says": says or "The cards that were played in secret are shown.",
        "events": [text for one in step.events if (text := one.heard_by(seat))],
        "marks": list(step.marks) if says else [],
        "why": FORCED if step.is_forced else step.reasons.get("why", ""),
        "reasons": step.reasons.get("reasoning", []),
    }
