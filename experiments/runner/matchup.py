"""A line-up under some rules and a seed. Each of its numbered games is a pure function of it."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property

from experiments.shell import command_line
from policies.policy import Policy
from sim.batch import Outcome, Schedule, make_schedule, seat_lineup
from sim.game import Game
from sim.options import value_text
from sim.rulebook import Rulebook


@dataclass(frozen=True)
class Matchup:
    rulebook: Rulebook
    lineup: tuple[Policy, ...]
    seed: int
    rotations: int  # games in a block
    keeps_tallies: bool = False

    @property
    def game(self) -> Game:
        return self.rulebook.game

    @property
    def seats(self) -> int:
        return len(self.lineup)

    @property
    def labels(self) -> list[str]:
        return [policy.label for policy in self.lineup]

    @property
    def is_light(self) -> bool:
        return all(policy.is_light for policy in self.lineup)

    @cached_property
    def key(self) -> str:
        """Differs between any two matchups whose games or stored rows could differ."""
        policies = [(policy.label, policy.identity()) for policy in self.lineup]
        facts = [self.rulebook.identity(), policies, self.seed, self.rotations, self.keeps_tallies]
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]

    def schedule(self) -> Schedule:
        return make_schedule(self.seed, self.seats, self.rotations)

    def seated(self, number: int) -> list[Policy]:
        """The policies of one game, by seat."""
        slots = Outcome().slot
        seat_lineup(self.schedule(), number, slots)
        return [self.lineup[slot] for slot in slots[: self.seats]]

    def command_for(self, number: int) -> str:
        """The command that plays one of its games alone."""
        words = [
            "dinolab",
            "play",
            self.game.name,
            *(policy.label for policy in self.seated(number)),
        ]
        words += ["--seed", str(self.seed), "--deal", str(number // self.rotations)]
        words += ["--number", str(number)]
        for key, value in self.rulebook.changes().items():
            words += ["--set", f"{key}={value_text(value)}"]
        return command_line(words)
