"""One numbered game, played a decision at a time as the match loop would play it."""

from collections.abc import Sequence

from policies.plugins.coded import PolicyFailure
from policies.policy import Policy
from sim.batch import make_schedule, start_numbered
from sim.match import table_class
from sim.position import Position
from sim.rng import sub_key
from sim.rulebook import Rulebook


class Seat:
    """A policy that keeps its reasons."""

    def __init__(self, policy: Policy, rulebook: Rulebook, key: int) -> None:
        self.policy = policy
        self.mind = policy.start(rulebook, compiled=not policy.is_light)
        self._key: int | None = key
        policy.watch(self.mind)

    def choose(self, position: Position) -> int:
        """Its move. It is not asked where there is only one."""
        if len(position.codes) == 1:
            return position.codes[0]
        choice = self.mind.ask(position.view(), position.codes, self._key)
        self._key = None
        if not 0 <= choice < len(position.codes):
            fault = self.mind.faults[0] if self.mind.faults else "failed, when compiled only"
            raise PolicyFailure(f"the policy {self.policy.label} {fault}")
        return position.codes[choice]


def opening(
    rulebook: Rulebook, seated: Sequence[Policy], seed: int, deal: int, number: int
) -> tuple[Position, list[Seat]]:
    table = table_class(rulebook.game)()
    for index, policy in enumerate(seated):
        table.agents[index].role = policy.role(rulebook)
    start_numbered(table, rulebook.record, make_schedule(seed, len(seated), 1), number, deal)
    key = table.progress.policy_key
    seats = [Seat(policy, rulebook, sub_key(key, index)) for index, policy in enumerate(seated)]
    return Position(rulebook, table.state), seats
