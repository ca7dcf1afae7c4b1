"""One game played a decision at a time, with every board and every reason kept."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.disk import write_whole
from experiments.inspect.catalog import Text
from experiments.inspect.frames import FORCED, board_now, frame_of
from experiments.inspect.stepping import Match
from experiments.planning.counts import whole_number
from experiments.repeat import rules_flags
from experiments.reporting.boards import framed, viewer_page
from experiments.results.fields import Fields
from experiments.runner.pool import interruptibly
from experiments.shell import command_line
from policies.dinobot.notes import Notes
from policies.plugins.coded import PolicyFailure
from policies.policy import Policy
from sim.files import Document
from sim.position import Position
from sim.rulebook import Rulebook
from sim.telling import capitalised

log = logging.getLogger("dinolab")


class Transcript(Fields):
    """One game, and a page that steps through it."""

    game: str
    """The game's name."""
    number: int
    """Seeded the policies' own choices."""
    deal: int
    """Which shuffle it was."""
    policies: list[str]
    """By seat."""
    opening: list[str]
    """What happened before the first move."""
    moves: pd.DataFrame
    """By step: `seat`, `move`, the round or turn, `says`, `events`, `why` and `reasons`."""
    scores: list[int]
    """By seat, at the end."""
    winners: list[int]
    """The seats that share the win."""
    notes: list[str]
    """What to know of the game."""
    command: str | None
    """Plays it again, unless a policy is a Python function."""

    def __init__(
        self, fields: Document, match: Match, moments: list[tuple[bytes, list[Document]]]
    ) -> None:
        """A moment is the state before a step or at the end, and what each seat then remembered."""
        super().__init__(fields)
        self._match, self._moments = match, moments
        self._title = f"{match.position.game.title}, game {self.number}"

    def _position_at(self, step: int) -> Position:
        rulebook = self._match.position.rulebook
        return Position(rulebook, rulebook.game.state.from_buffer_copy(self._moments[step][0]))

    def position(self, step: int) -> Text:
        """The position file before this step, counted from 0."""
        step = whole_number(step, "the step", 0, len(self._moments) - 1)
        reached = self._position_at(step)
        notes = Notes(reached.game, {}, "")
        for seat, note in enumerate(self._moments[step][1]):
            notes.set(seat, note)
        if rules := rules_flags(reached.rulebook):
            log.warning("Read this position under its rules, with: %s", command_line(rules))
        document = notes.written_into(reached.document())
        return Text._of(json.dumps(document, indent=1), document)

    def html(self) -> str:
        """The page."""
        frames = [
            frame_of(step, None) | board_now(self._position_at(number), None)
            for number, step in enumerate(self._match.steps)
        ]
        return viewer_page(
            self._match.teller, self._title, self.policies, frames, self.notes, self.command
        )

    def __repr__(self) -> str:
        game = self._match.position.game
        lineup = (f"{game.seat_name(seat)}: {label}" for seat, label in enumerate(self.policies))
        lines, reached = [self._title, "; ".join(lineup), *self.opening], 0
        for number, step in enumerate(self._match.steps[1:]):
            if step.length != reached:
                reached = step.length
                lines.append(f"\n{capitalised(game.length_unit)} {reached}")
            lines.append(f"{number:4}  {step.says.text}  [{step.move}]")
            lines += [f"        {one.text}" for one in step.events]
        return "\n".join([*lines, "", f"Scores: {', '.join(map(str, self.scores))}.", *self.notes])

    def _repr_html_(self) -> str:
        return framed(self.html(), 900)

    def _written_to(self, path: str | Path | None) -> "Transcript":
        if path:
            write_whole(Path(path), self.html())
            self._fields["html"] = str(path)
        return self


def transcribe(
    rulebook: Rulebook,
    seated: Sequence[Policy],
    which: tuple[int, int, int],
    command: str | None,
    *,
    opens_at_random: bool = False,
    given: Sequence[str] = (),
) -> Transcript:
    """`which` is the seed, the deal and the number. `given` has the moves, if they were kept."""

    def played(policies: Sequence[Policy]) -> Transcript:
        match = Match(rulebook, policies, *which, opens_at_random=opens_at_random)
        moments = [_moment(match) for _ in stepped(match, given)] + [_moment(match)]
        fields = {"number": which[2], "deal": which[1], "policies": [one.label for one in policies]}
        return Transcript(_fields(match) | fields | {"command": command}, match, moments)

    try:
        return interruptibly(lambda: played(seated), seated)
    except PolicyFailure:
        # Compiled code keeps no line numbers, so the same failure is met again with a trace.
        played([policy.traced() for policy in seated])
        raise


def stepped(match: Match, given: Iterable[str]) -> Iterator[None]:
    """Pauses before each move, until the game ends or a person must choose."""
    kept = iter(given)
    while not match.position.is_over:
        move = next(kept, None)
        if move is None and match.awaits_a_person:
            return
        yield
        match.advance(move)


def _moment(match: Match) -> tuple[bytes, list[Document]]:
    position = match.position
    seats = (match.seats.get(seat) for seat in range(position.state.seats))
    notes = [one.policy.remembered(one.mind, position.length) if one else {} for one in seats]
    return bytes(position.state), notes


def _fields(match: Match) -> dict[str, Any]:
    game, (opening, *steps) = match.position.game, match.steps
    moves = [
        {
            "seat": step.seat,
            "move": step.move,
            game.length_unit: step.length,
            "says": step.says.text,
            "events": [one.text for one in step.events],
            "why": FORCED if step.is_forced else step.reasons.get("why", ""),
            "reasons": [FORCED] if step.is_forced else step.reasons.get("reasoning", []),
        }
        for step in steps
    ]
    return {
        "game": game.name,
        "opening": [one.text for one in opening.events],
        "moves": moves,
        "scores": match.position.scores(),
        "winners": match.winners,
        "notes": [game.notice] if game.notice else [],
    }
