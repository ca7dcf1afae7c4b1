"""One game played a decision at a time, with every board and every reason kept."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from experiments.disk import write_whole
from experiments.reporting.boards import Frame, boards_page, framed
from policies.plugins.policy import PolicyFailure, traced
from policies.policy import Policy
from sim.batch import make_schedule, start_numbered
from sim.catalog import find_game
from sim.files import Document
from sim.jit import members
from sim.match import table_class, winners
from sim.position import Position
from sim.rng import sub_key
from sim.rulebook import Rulebook


class Transcript:
    """One game: its `moves` as a DataFrame, its `scores`, and a page that steps through it."""

    def __init__(self, fields: Document, frames: list[Frame]) -> None:
        self._fields, self._frames = fields, frames
        self.moves = pd.DataFrame(fields["moves"])
        self.scores: list[int] = fields["scores"]

    def to_dict(self) -> Document:
        return self._fields

    def html(self) -> str:
        fields = self._fields
        return boards_page(
            self._title(), self._lineup(), self._frames, fields["notes"], fields["command"]
        )

    def _title(self) -> str:
        return f"{find_game(self._fields['game']).title}, game {self._fields['number']}"

    def _lineup(self) -> str:
        game = find_game(self._fields["game"])
        seated = enumerate(self._fields["policies"])
        return "; ".join(f"{game.seat_name(seat)}: {label}" for seat, label in seated)

    def __repr__(self) -> str:
        unit, lines, reached = (
            find_game(self._fields["game"]).length_unit,
            [self._title(), self._lineup()],
            0,
        )
        for move in self._fields["moves"]:
            if move[unit] != reached:
                reached = move[unit]
                lines.append(f"\n{unit.capitalize()} {reached}")
            lines.append(f"  seat {move['seat']}  {move['move']}")
        return "\n".join([*lines, "", self._frames[-1].caption, *self._fields["notes"]])

    def _repr_html_(self) -> str:
        return framed(self.html(), 900)

    def _written_to(self, path: str | Path | None) -> "Transcript":
        if path:
            write_whole(Path(path), self.html())
            self._fields["html"] = str(path)
        return self


class Seat:
    """A policy asked one decision at a time, as the match loop would ask it."""

    def __init__(self, policy: Policy, rulebook: Rulebook, key: int) -> None:
        self.policy = policy
        self.mind = policy.start(rulebook, compiled=not policy.is_light)
        self._key: int | None = key
        policy.watch(self.mind)

    def choose(self, position: Position) -> tuple[int, list[str]]:
        """Its move and its reasons."""
        if len(position.codes) == 1:
            return position.codes[0], ["It is the only legal move."]
        choice = self.mind.ask(position.view(), position.codes, self._key)
        self._key = None
        if not 0 <= choice < len(position.codes):
            fault = self.mind.faults[0] if self.mind.faults else "failed, when compiled only"
            raise PolicyFailure(f"the policy {self.policy.label} {fault}")
        reasons = self.policy.reasons(self.mind, position.moves)
        return position.codes[choice], reasons.get("reasoning", [])


def transcribe(
    rulebook: Rulebook, seated: Sequence[Policy], seed: int, deal: int, number: int, command: str
) -> Transcript:
    try:
        return _transcribe(rulebook, seated, seed, deal, number, command)
    except PolicyFailure:
        # Compiled code keeps no line numbers, so the same failure is met again with a trace.
        _transcribe(rulebook, [traced(policy) for policy in seated], seed, deal, number, command)
        raise


def _transcribe(
    rulebook: Rulebook, seated: Sequence[Policy], seed: int, deal: int, number: int, command: str
) -> Transcript:
    game, table = rulebook.game, table_class(rulebook.game)()
    for index, policy in enumerate(seated):
        table.agents[index].role = policy.role(rulebook)
    start_numbered(table, rulebook.record, make_schedule(seed, len(seated), 1), number, deal)
    key = table.progress.policy_key
    seats = [Seat(policy, rulebook, sub_key(key, index)) for index, policy in enumerate(seated)]
    position, frames = Position(rulebook, table.state), []
    moves: list[Document] = []
    while not position.is_over:
        seat, length = position.to_move, position.length
        code, reasons = seats[seat].choose(position)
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
    return Transcript(fields, [*frames, Frame(position.picture(), ending)])
