"""Which claims about a game hold for which players."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from experiments.analysis.worth import Claim
from experiments.stats.intervals import ALPHA, holm


class Finding(NamedTuple):
    """One claim in one direction, with what every player measured for it."""

    by_policy: dict[str, Claim]
    holds_for: list[str]

    @property
    def claim(self) -> Claim:
        """As the first player that it holds for has it."""
        return self.by_policy[self.holds_for[0]]

    @property
    def is_general(self) -> bool:
        return len(self.holds_for) == len(self.by_policy)

    @property
    def effect(self) -> float:
        """The least among the players that it holds for."""
        return min((self.by_policy[policy].effect for policy in self.holds_for), key=abs)


def proven(
    claims: Mapping[str, Sequence[Claim]],
    unused: Mapping[str, Sequence[tuple[str, str]]] | None = None,
) -> list[Finding]:
    """Those that hold for all come first, the largest first. Each player has the same claims.

    One correction covers every claim of every player. A player shows nothing of a thing that it
    left `unused`.
    """
    chances = iter(holm([claim.chance for own in claims.values() for claim in own]))
    shown = {policy: [next(chances) < ALPHA for _ in own] for policy, own in claims.items()}
    findings = []
    for number, alike in enumerate(zip(*claims.values(), strict=True)):
        by_policy = dict(zip(claims, alike, strict=True))
        for is_above in (True, False):
            holds_for = [
                policy
                for policy, claim in by_policy.items()
                if shown[policy][number]
                and (claim.effect > 0) == is_above
                and (claim.kind, claim.name) not in (unused or {}).get(policy, ())
            ]
            findings += [Finding(by_policy, holds_for)] if holds_for else []
    return sorted(
        findings, key=lambda one: (not one.is_general, -round(abs(one.effect), 9), -one.effect)
    )
