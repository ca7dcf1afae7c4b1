"""The page that steps through boards."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from experiments.reporting.pages import render

SHAPE_START = re.compile(r"(?=<(?!/))")


class Frame(NamedTuple):
    picture: str  # SVG
    caption: str
    reasons: Sequence[str] = ()


def boards_page(
    title: str, lineup: str, frames: Sequence[Frame], notes: Sequence[str], command: str | None
) -> str:
    shapes: dict[str, int] = {}
    listed = [
        {
            "shapes": [
                shapes.setdefault(one, len(shapes)) for one in SHAPE_START.split(frame.picture)
            ],
            "caption": frame.caption,
            "reasons": list(frame.reasons),
        }
        for frame in frames
    ]
    values = {"title": title, "lineup": lineup, "notes": notes, "command": command}
    return render("replay.html", shapes=list(shapes), frames=listed, **values)


def framed(page: str, height: int) -> str:
    """A whole page inside a notebook's cell."""
    style = f"width: 100%; height: {height}px; border: 0"
    return f'<iframe srcdoc="{escape(page)}" style="{style}"></iframe>'
