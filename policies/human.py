"""The policy `human`."""

from policies.policy import Policy, PolicyInstance
from sim.errors import InputError
from sim.rulebook import Rulebook


class Human(Policy):
    """A person, at the table."""

    kind = "human"

    def start(self, rulebook: Rulebook, *, compiled: bool = True) -> PolicyInstance:
        raise InputError("a human plays only with `dinolab table`")
