"""What policies that run a user's code have in common."""

import dataclasses
import logging
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from policies.plugins.bot import Bot, packed
from policies.plugins.calling import NotCompilable
from policies.policy import Policy
from sim.errors import InputError
from sim.jit.entry import Entry, jit_is_on
from sim.jit.reach import fingerprint

log = logging.getLogger("dinolab")
_COMPILED: dict[tuple[Any, ...], Entry | None] = {}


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

    def fingerprint(self) -> str | None:
        return fingerprint(self.bot.function) if self.bot else None

    def compiled_entry(self, maker: str, classes: Sequence[Any]) -> Entry | None:
        """Its user's code, compiled by this function of `compiling`. None if it runs as Python."""
        if self.bot is None or self.is_traced or self.is_uncompilable or not jit_is_on():
            return None
        key = (self.bot.stamp, *classes)
        if key not in _COMPILED:
            from policies.plugins import compiling

            try:
                _COMPILED[key] = getattr(compiling, maker)(self.bot, classes)
            except NotCompilable as why:
                _COMPILED[key] = None
                log.warning("%s runs interpreted, as Numba cannot compile it: %s", self.label, why)
        return _COMPILED[key]

    def __reduce__(self) -> tuple[Any, ...]:
        fields = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        fields["is_uncompilable"] = self.holds_the_gil
        try:
            return _unpickled, (
                type(self),
                packed(fields, self.bot.import_scope if self.bot else None),
            )
        except Exception as error:  # pickling runs the user's code, which may raise anything
            raise InputError(
                f"{self.label} cannot be sent to another process ({error}): use --jobs 1"
            ) from None


def _unpickled(cls: type[Coded], fields: bytes) -> Coded:
    return cls(**pickle.loads(fields))


def code_of(policy: Policy) -> Bot | None:
    return policy.bot if isinstance(policy, Coded) else None
