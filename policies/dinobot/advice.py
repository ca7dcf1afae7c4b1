"""Puts into words the trace that the playing code leaves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from policies.dinobot.records import Note, Workspace
from sim.files import Document


class TraceNote(NamedTuple):
    kind: int
    first: int
    second: int
    kept: list[int]  # the places among the moves of the options that stand


def take_trace(space: Workspace, *, keep: bool = False) -> list[TraceNote]:
    steps, start = [], 0
    while start < space.trace_length:
        kind, first, second, count = space.trace[start : start + 4]
        steps.append(
            TraceNote(kind, first, second, list(space.trace[start + 4 : start + 4 + count]))
        )
        start += 4 + count
    if not keep:
        space.trace_length = 0
    return steps


def explained(bot: Any, trace: Sequence[TraceNote], moves: Sequence[str]) -> Document:
    """The surviving `options`, the sieve's `steps`, the `reasoning`, and in brief `why`."""
    spec, actions = bot.spec, bot.spec.action_words()
    options: list[str] = []
    steps: list[Document] = []
    lines: list[str] = []
    card = deciding = ""
    standing = len(moves)
    for kind, first, second, indices in trace:
        kept = [moves[index] for index in indices]
        if kind == Note.DREW:
            arrow, words = bot.settings["deck"][first]["arrow"], map(str, bot.cards[first])
            lines.append(f"It draws a card, arrow {arrow}: {', '.join(words)}.")
        elif kind == Note.SKIPPED:
            lines.append(f"It skips '{actions[first]}', which is impossible or has no effect.")
        elif kind == Note.ACTION_BARRED:
            lines.append(f"It skips '{actions[first]}', whose condition fails")
        elif kind == Note.LINE_BARRED:
            name = spec.lists(first).word
            lines.append(f"{name} {second + 1}, {bot.lists[name][second]}: skipped")
        elif kind == Note.MEASURED:
            lines[-1] += f": {list(spec.quantities)[first]} is {second}."
        elif kind == Note.DOES:
            lines.append(card := f"Its card says '{actions[first]}'.")
        elif kind == Note.RULE:
            deciding = spec.wording["rules"][spec.rules(first).word]["en"]
            lines.append(f"{deciding} {_left(kept)}" if kept else deciding)
        elif kind == Note.CONSULTS:
            standing = second
        elif kind == Note.STEP:
            name = spec.lists(first).word
            line = bot.lists[name][second]
            text = bot.criteria[name][line.word]["en"]
            steps.append({"list": name, "criterion": line.word, "text": text, "kept": kept})
            lines.append(f"{name} {second + 1}, {line}: {text} {_left(kept)}")
            if len(kept) < standing:
                title = spec.wording["lists"][name]["title"]["en"]
                deciding, standing = f"{title}, line {second + 1}: {text}", len(kept)
        else:
            options = kept
            if len(kept) > 1:
                lines.append(f"It draws at random among these {len(kept)}.")
                deciding += f" Then at random among {len(kept)}." if deciding else "At random."
    why = " ".join(filter(None, [card, deciding])) or "It has no other option."
    return {"options": options, "steps": steps, "reasoning": lines, "why": why}


def _left(kept: list[str]) -> str:
    return f"That leaves {len(kept)}: {'; '.join(kept)}."
