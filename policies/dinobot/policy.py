"""The policy `dinobot`."""

from collections.abc import Sequence
from typing import Any

from policies.dinobot.advice import read_trace
from policies.dinobot.file import build_card, build_sheet
from policies.dinobot.records import MAX_CRITERIA, Memory, Workspace
from policies.dinobot.repertoire import Repertoire, repertoire_of
from policies.policy import Mind, Policy, start_built_in
from sim.files import Document
from sim.rulebook import Rulebook


class Dinobot(Policy):
    """The paper automa: a deck of action cards and a few priority lists."""

    kind = "dinobot"

    @property
    def repertoire(self) -> Repertoire:
        return repertoire_of(self.game)

    def start(self, rulebook: Rulebook, *, compiled: bool = True) -> Mind:
        return start_built_in(
            self,
            rulebook,
            compiled,
            self.repertoire.choose,
            build_sheet(self.repertoire, self.settings),
            Memory,
            Workspace,
        )

    def counts(self, mind: Mind) -> dict[str, int]:
        space, counts = mind.context.scratch, {}
        for which in self.repertoire.lists:
            counts[f"{which.word}.consulted"] = space.consulted[which]
            for rank, criterion in enumerate(self.settings["lists"][which.word]):
                index = which * MAX_CRITERIA + rank
                counts[f"{which.word}.{criterion}.narrowed"] = space.narrowed[index]
                counts[f"{which.word}.{criterion}.decided"] = space.decided[index]
        return counts

    def watch(self, mind: Mind) -> None:
        mind.context.scratch.is_watched = True

    def reasons(self, mind: Mind, moves: Sequence[str]) -> Document:
        return read_trace(self.repertoire, self.settings, mind.context.scratch, moves)

    def required_seat(self) -> Document:
        return self.repertoire.required_seat

    def advise(
        self, mind: Mind, view: Any, moves: Sequence[int], key: int, note: Document | None
    ) -> int:
        """Without a list of actions, it has yet to draw this turn's card, unless it has acted."""
        note, memory = note or {}, mind.context.memory
        begun, is_acting = self.repertoire.turns_begun(view)
        memory.card = build_card(self.repertoire, note.get("arrow"), note.get("actions") or [])
        has_arrow_in_force = note.get("arrow") and self.repertoire.is_mid_card(view)
        has_drawn = note.get("actions") is not None or has_arrow_in_force
        memory.turn = begun - (is_acting and not has_drawn)
        mind.context.stream.position = key
        return mind.ask(view, moves, None)
