"""What a thing is worth: the change in win rate of the one seat that is given or denied it.

Without the intervention all seats are alike, so by symmetry that seat would win exactly 1 in n.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from experiments.analysis.standings import Standings
from experiments.stats.intervals import Estimate, Moments, Numbers, difference_interval, p_value
from experiments.storage.chunk import WHOLE_WIN
from sim.files import Document
from sim.game import Intervention

# A seat's edge is there in every game, while a gift is a forced dose, so it ranks higher.
SEAT_WEIGHT = 3


class Claim(NamedTuple):
    """A finding, if its chance survives the correction for many tests."""

    kind: str
    effect: float  # findings are ranked by its size
    chance: float
    name: str
    estimate: Estimate
    reference: float = 0.0  # what the estimate is held against
    is_synergy: bool = False
    is_misplay: bool = False  # going without the thing helps


class Worths:
    def __init__(
        self, interventions: Sequence[Intervention], wins: Sequence[Numbers], players: int
    ) -> None:
        self.interventions, self.most = interventions, players * WHOLE_WIN
        # A block has as many games as players, so an even share of it is one whole win.
        self.gains = {
            one.name: (values.astype(int) - WHOLE_WIN) * (-1 if one.is_denial else 1)
            for one, values in zip(interventions, wins, strict=True)
        }

    def _estimate(self, gains: Numbers, divisor: int = 1) -> Estimate:
        most, step = self.most * divisor, WHOLE_WIN * divisor
        # What a pair adds to its parts can reach two whole wins.
        return difference_interval(Moments.of(gains), most, step, reach=2)

    def over_its_control(self, one: Intervention) -> Estimate:
        """Its worth beyond that of a thing of its group that does nothing, if there is one."""
        controls = [each for each in self.interventions if each.is_control]
        idle = sum(self.gains[each.name] for each in controls if each.group == one.group)
        return self._estimate(self.gains[one.name] - idle)

    def _synergy(self, one: Intervention) -> Numbers:
        gains = self.gains[one.name]
        blocks = min(len(gains), *(len(self.gains[part]) for part in one.parts))
        synergy: Numbers = gains[:blocks] - sum(self.gains[part][:blocks] for part in one.parts)
        return synergy

    def rows(self) -> list[Document]:
        return [
            {
                "group": one.group,
                "name": one.name,
                **self._estimate(self.gains[one.name]).named("worth"),
            }
            | {"synergy": self._estimate(self._synergy(one)).value if one.parts else None}
            for one in self.interventions
        ]

    def claims(self) -> Iterator[Claim]:
        for one in self.interventions:
            if one.parts:
                yield self._synergy_claim(one)
            elif not one.is_control:
                yield self._outlier_claim(one)
            if one.is_denial:
                yield self._misplay_claim(one)

    def _misplay_claim(self, one: Intervention) -> Claim:
        """A good player never gains by losing an option, since it could leave it unused."""
        worth = self._estimate(self.gains[one.name])
        chance = p_value(Moments.of(self.gains[one.name]), 0, WHOLE_WIN) if worth.value < 0 else 1.0
        return Claim(one.group, worth.value, chance, one.name, worth, is_misplay=True)

    def _outlier_claim(self, one: Intervention) -> Claim:
        """That it is worth more or less than the mean of the others of its group."""
        peers = [
            self.gains[other.name]
            for other in self.interventions
            if other.group == one.group and other is not one and not other.is_control
        ]
        count = max(len(peers), 1)
        excess = count * self.gains[one.name] - sum(peers)
        lead, worth = self._estimate(excess, count).value, self._estimate(self.gains[one.name])
        chance = p_value(Moments.of(excess), 0, WHOLE_WIN * count)
        return Claim(one.group, lead, chance, one.name, worth, worth.value - lead)

    def _synergy_claim(self, one: Intervention) -> Claim:
        synergy = self._estimate(self._synergy(one))
        chance = p_value(Moments.of(self._synergy(one)), 0, WHOLE_WIN)
        # It is shared between the parts, and ranks by each one's share.
        return Claim(
            one.group, synergy.value / len(one.parts), chance, one.name, synergy, is_synergy=True
        )


def seat_claims(standings: Standings) -> list[Claim]:
    claims, even = [], 1 / len(standings.seat_wins)
    for moments, row in zip(standings.seat_wins, standings.seat_rows(), strict=True):
        lead = row["win_rate"] - even
        rate = Estimate(row["win_rate"], row["low"], row["high"])
        chance = p_value(moments, standings.rotations * WHOLE_WIN * even, WHOLE_WIN)
        claims.append(
            Claim("seat", lead * (SEAT_WEIGHT if lead > 0 else 1), chance, row["name"], rate, even)
        )
    return claims
