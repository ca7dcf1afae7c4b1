"""One game played a decision at a time, with every board and every reason kept."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from experiments.disk import write_whole
from experiments.inspect.stepping import opening
from experiments.reporting.boards import Frame, boards_page, framed
from experiments.results.fields import Fields
from experiments.runner.pool import interruptibly
from policies.plugins.coded import PolicyFailure
from policies.policy import Policy
from sim.files import Document
from sim.game import Game
from sim.jit import members
from sim.match import winners
from sim.rulebook import Rulebook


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
    moves: pd.DataFrame
    """In order: `seat`, `move`, the round or turn, and the policy's `reasons`."""
    scores: list[int]
    """By seat, at the end."""
    winners: list[int]
    """The seats that share the win."""
    notes: list[str]
    """What to know of the game."""
    command: str | None
    """Plays it again, unless a policy is a Python function."""

    def __init__(self, fields: Document, game: Game, frames: list[Frame]) -> None:
        super().__init__(fields)
        self._frames, self._unit = frames, game.length_unit
        self._title = f"{game.title}, game {self.number}"
        seated = enumerate(self.policies)
        self._lineup = "; ".join(f"{game.seat_name(seat)}: {label}" for seat, label in seated)

    def html(self) -> str:
        """The page."""
        return boards_page(self._title, self._lineup, self._frames, self.notes, self.command)

    def __repr__(self) -> str:
        lines, reached = [self._title, self._lineup], 0
        for move in self._fields["moves"]:
            if move[self._unit] != reached:
                reached = move[self._unit]
                lines.append(f"\n{self._unit.capitalize()} {reached}")
            lines.append(f"  seat {move['seat']}  {move['move']}")
        return "\n".join([*lines, "", self._frames[-1].caption, *self.notes])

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
    seed: int,
    deal: int,
    number: int,
    command: str | None,
) -> Transcript:
    try:
        return interruptibly(
            lambda: _transcribe(rulebook, seated, seed, deal, number, command), seated
        )
    except PolicyFailure:
        # Compiled code keeps no line numbers, so the same failure is met again with a trace.
        _transcribe(rulebook, [policy.traced() for policy in seated], seed, deal, number, command)
        raise


def _transcribe(
    rulebook: Rulebook,
    seated: Sequence[Policy],
    seed: int,
    deal: int,
    number: int,
    command: str | None,
) -> Transcript:
    game, frames = rulebook.game, []
    position, seats = opening(rulebook, seated, seed, deal, number)
    moves: list[Document] = []
    while not position.is_over:
        seat, length = position.to_move, position.length
        code = seats[seat].choose(position)
        reasons = seated[seat].reasons(seats[seat].mind, position.moves).get("reasoning", [])
        reasons = ["It is the only legal move."] if len(position.codes) == 1 else reasons
        text = position.text(code)
        moves.append({"seat": seat, "move": text, game.length_unit: length, "reasons": reasons})
        caption = f"Seat {seat} ({seated[seat].label}) plays: {text}"
        frames.append(Frame(position.picture(), caption, reasons))
        position.play_code(code)
    won = list(members(winners(position.state, rulebook.record, len(seated))))
    scores = ", ".join(map(str, position.scores()))
    ending = f"Scores: {scores}. Won by seat {' and '.join(map(str, won))}."
    fields = {
        "game": game.name,
        "number": number,
        "deal": deal,
        "policies": [policy.label for policy in seated],
        "moves": moves,
        "scores": position.scores(),
        "winners": won,
        "notes": [game.notice] if game.notice else [],
        "command": command,
    }
    return Transcript(fields, game, [*frames, Frame(position.picture(), ending)])
