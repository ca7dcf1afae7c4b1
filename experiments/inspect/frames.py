"""A step of a game as the viewer shows it."""

from experiments.inspect.stepping import Step, teller_for
from experiments.reporting.boards import board_of
from sim.files import Document
from sim.position import Position

FORCED = "It is the only legal move."


def board_now(position: Position, seat: int | None) -> Document:
    teller = teller_for(position.rulebook, position.state)
    return board_of(teller, seat, None if position.is_over else position.to_move)


def frame_of(step: Step, seat: int | None) -> Document:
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
