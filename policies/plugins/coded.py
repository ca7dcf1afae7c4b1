"""What policies that run a user's code have in common."""

import dataclasses
import pickle
from dataclasses import dataclass
from typing import Any, Self

from policies.plugins.bot import Bot, packed
from policies.policy import Policy
from sim.errors import InputError


class PolicyFailure(InputError):
    """A user's policy raised an exception or gave an illegal answer."""


@dataclass(frozen=True, kw_only=True)
class Coded(Policy):
    bot: Bot | None = None
    # Runs as Python, to explain a failure.
    is_traced: bool = False
    # Already found so, which spares each worker the attempt and the warning.
    is_uncompilable: bool = False

    def traced(self) -> Self:
        return dataclasses.replace(self, is_traced=True)

    def __reduce__(self) -> tuple[Any, ...]:
        fields = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        fields["is_uncompilable"] = self.holds_the_gil
        try:
            return _unpickled, (type(self), packed(fields, self.bot.home if self.bot else None))
        except Exception as error:  # pickling runs the user's code, which may raise anything
            raise InputError(
                f"{self.label} cannot be sent to another process ({error}): use --jobs 1"
            ) from None


def _unpickled(cls: type[Coded], fields: bytes) -> Coded:
    return cls(**pickle.loads(fields))


def code_of(policy: Policy) -> Bot | None:
    return policy.bot if isinstance(policy, Coded) else None
