"""One numbered game, played a decision at a time as the match loop would play it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from policies.human import Human
from policies.plugins.coded import PolicyFailure
from policies.policy import Policy
from policies.slipping import slipping
from sim.batch import Outcome, make_schedule, record_outcome, start_numbered
from sim.files import Document
from sim.jit import fill, members
from sim.match import note_leaders, table_class, winners
from sim.position import Position
from sim.rng import sub_key
from sim.rulebook import Rulebook
from sim.telling import News, Teller, listed


class Seat:
    """A policy that keeps its reasons."""

    def __init__(
        self, policy: Policy, rulebook: Rulebook, key: int, compiled: bool, number: int = 0
    ) -> None:
        self.policy, self._number = policy, number
        self.mind = self.asked = policy.start(rulebook, compiled=compiled)
        self._key: int | None = key
        policy.watch(self.mind)

    def choose(self, position: Position) -> int:
        """Its move. It is not asked where there is only one."""
        if len(position.codes) == 1:
            return position.codes[0]
        choice = self.asked.ask(position.view(), position.codes, self._key, self._number)
        self._key = None
        if not 0 <= choice < len(position.codes):
            fault = self.mind.faults[0] if self.mind.faults else "failed, when compiled only"
            raise PolicyFailure(f"the policy {self.policy.label} {fault}")
        return position.codes[choice]


@dataclass(frozen=True)
class Step:
    """A move and all that followed, or with no seat the set-up."""

    length: int
    says: News
    events: Sequence[News]
    seat: int | None = None
    move: str = ""
    is_forced: bool = False
    marks: Sequence[str] = ()
    reasons: Document = field(default_factory=dict)


def teller_for(rulebook: Rulebook, state: Any) -> Teller:
    teller: Teller = (rulebook.game.teller() if rulebook.game.teller else Teller)(rulebook, state)
    return teller


class Match:
    def __init__(
        self,
        rulebook: Rulebook,
        seated: Sequence[Policy],
        seed: int,
        deal: int,
        number: int,
        *,
        opens_at_random: bool = False,
        is_compiled: Callable[[Policy], bool] = lambda policy: not policy.is_light,
    ) -> None:
        table = self._table = table_class(rulebook.game)()
        for index, policy in enumerate(seated):
            table.agents[index].role = policy.role(rulebook)
        start_numbered(table, rulebook.record, make_schedule(seed, len(seated), 1), number, deal)
        self.seats = {
            index: Seat(
                one, rulebook, sub_key(table.progress.policy_key, index), is_compiled(one), number
            )
            for index, one in enumerate(seated)
            if not isinstance(one, Human)
        }
        for seat in self.seats.values() if opens_at_random else ():
            seat.asked = slipping(seat.mind, rulebook.game)
        self.teller = teller_for(rulebook, table.state)
        with self.teller.listening() as events:
            self.position = Position(rulebook, table.state)
        note_leaders(table, rulebook.record)
        self.steps = [Step(self.position.length, News("The game is set up."), events)]

    @property
    def awaits_a_person(self) -> bool:
        return len(self.position.codes) > 1 and self.position.to_move not in self.seats

    def advance(self, move: str | None = None) -> Step:
        """Play this move, or else the policy's. A policy is asked anyway, for its memory's sake."""
        position, seat = self.position, self.seats.get(self.position.to_move)
        code, reasons = position.codes[0], {}
        if seat and len(position.codes) > 1:
            code = seat.choose(position)
            reasons = (
                seat.policy.reasons(seat.mind, position.moves) if seat.policy.has_reasons else {}
            )
        if move is not None and move != position.text(code):
            code, reasons = position.code_of(move), {}
        return self._play(code, reasons)

    def _play(self, code: int, reasons: Document) -> Step:
        position, teller = self.position, self.teller
        seat, length, is_forced = position.to_move, position.length, len(position.codes) == 1
        says = teller.says(seat, code)
        with teller.listening() as events:
            position.play_code(code)
        note_leaders(self._table, position.rules)
        events += self._ending() if position.is_over else []
        marks, text = teller.marks(seat, code), position.text(code)
        self.steps.append(Step(length, says, events, seat, text, is_forced, marks, reasons))
        return self.steps[-1]

    @property
    def winners(self) -> list[int]:
        position = self.position
        return list(members(winners(position.state, position.rules, position.state.seats)))

    def outcome(self) -> Outcome:
        """Of a finished game, as a run would store it."""
        outcome, self._table.progress.decisions = Outcome(), len(self.steps) - 1
        fill(outcome.slot, range(self.position.state.seats))
        record_outcome(self._table, self.position.rules, outcome)
        return outcome

    def _ending(self) -> list[News]:
        lines, scores = [], self.position.scores()
        for seat, points in enumerate(scores):
            parts = [
                f"{one} for {name}" for name, one in self.teller.score_parts(seat).items() if one
            ]
            lines.append(
                f"{self.teller.name(seat)} scores {points}{': ' * bool(parts)}{listed(parts)}."
            )
        names = [self.teller.name(seat) for seat in self.winners]
        on_a_tie = " on the tie-break" * (scores.count(max(scores)) > len(names))
        lines.append(f"{listed(names)} {'share the win' if names[1:] else 'wins'}{on_a_tie}.")
        return [News(line) for line in lines]
