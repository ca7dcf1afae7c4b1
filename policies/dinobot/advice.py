"""Puts into words the trace that the playing code leaves."""

from collections.abc import Iterator, Sequence

from policies.dinobot.records import Note, Workspace
from policies.dinobot.repertoire import Repertoire
from sim.files import Document


def _notes(space: Workspace) -> Iterator[tuple[int, int, int, list[int]]]:
    start = 0
    while start < space.trace_length:
        kind, first, second, count = space.trace[start : start + 4]
        yield kind, first, second, list(space.trace[start + 4 : start + 4 + count])
        start += 4 + count


def read_trace(
    repertoire: Repertoire, settings: Document, space: Workspace, moves: Sequence[str]
) -> Document:
    """The surviving `options`, the sieve's `steps`, and the whole `reasoning` in sentences."""
    options: list[str] = []
    steps: list[Document] = []
    lines: list[str] = []
    for kind, first, second, indices in _notes(space):
        kept = [moves[index] for index in indices]
        if kind == Note.DREW:
            card = settings["deck"][first]
            lines.append(f"It draws a card, arrow {card['arrow']}: {', '.join(card['actions'])}.")
        elif kind == Note.SKIPPED:
            action = repertoire.action_words()[first]
            lines.append(f"It skips '{action}', which is impossible or has no effect.")
        elif kind == Note.DOES:
            lines.append(f"Its card says '{repertoire.action_words()[first]}'.")
        elif kind == Note.RULE:
            text = repertoire.wording["rules"][repertoire.rules(first).word]["en"]
            lines.append(f"{text} {_left(kept)}" if kept else text)
        elif kind == Note.STEP:
            name = repertoire.lists(first).word
            criterion = settings["lists"][name][second]
            text = repertoire.criterion_text(name, criterion)
            steps.append({"list": name, "criterion": criterion, "text": text, "kept": kept})
            lines.append(f"{name} {second + 1}, {criterion}: {text} {_left(kept)}")
        else:
            options = kept
            if len(kept) > 1:
                lines.append(f"It draws at random among these {len(kept)}.")
    space.trace_length = 0
    return {"options": options, "steps": steps, "reasoning": lines}


def _left(kept: list[str]) -> str:
    return f"That leaves {len(kept)}: {'; '.join(kept)}."
