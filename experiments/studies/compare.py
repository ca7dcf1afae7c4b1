"""Is A better than B?"""

from typing import Unpack

from experiments.reporting.layout import POINTS, RATE, Curves, Dots, Section, with_interval
from experiments.reporting.result import Result
from experiments.runner.chunk import WHOLE_WIN
from experiments.runner.lab import Request
from experiments.stats.intervals import Estimate, Moments, rate_interval
from experiments.stats.sequential import looks, running_interval, verdict_of
from experiments.studies.counts import Count, fraction, game_count
from experiments.studies.study import Options, Policies, Study
from policies.loading import PolicySource
from sim.catalog import find_game
from sim.errors import InputError

SMALLEST_MARGIN = 1e-5


class Comparison(Result):
    kind = "compare"
    tables = ("policies", "looks")

    def _title(self) -> str:
        first, second = self.policies["policy"]
        return f"{find_game(self.game).title}: {first} compared with {second}"

    def _sections(self) -> list[Section]:
        return [
            Section(
                "policies",
                "Win rate against the same field",
                self.policies,
                {"win_rate": RATE},
                Dots("policy", "win_rate", "win rate"),
                "These intervals ignore the pairing and the early stop. Trust the difference.",
                is_main=True,
            ),
            Section(
                "looks",
                "The difference as games were played",
                self.looks,
                {"difference": POINTS},
                Curves("games", "difference", "difference in win rate, points", reference=0),
                "The band holds the true difference at every look at once.",
            ),
        ]


def compare(
    game: str,
    a: PolicySource,
    b: PolicySource,
    against: Policies,
    *,
    margin: float | str = 0.01,
    games: Count = 1_000_000,
    **options: Unpack[Options],
) -> Comparison:
    """Put A and B in the same seat of the same deals, until it is clear which wins more."""
    budget, margin = game_count(games), fraction(margin, "margin")
    if margin < SMALLEST_MARGIN:
        raise InputError(f"margin must be at least {SMALLEST_MARGIN}")
    study = Study("compare", game, options)
    rivals, field = study.load(a, b), study.load(against)
    matchups = [study.matchup([rival, *field]) for rival in rivals]
    seats = matchups[0].seats
    if budget < 2 * seats:
        raise InputError(f"games must be at least {2 * seats}, to play one deal from every seat")
    names = [rival.label for rival in rivals]
    words = [*names, "--against", *(policy.label for policy in field), "--margin", str(margin)]
    wins, differences, history = [Moments(), Moments()], Moments(), []
    with study.open(budget, words, {"margin": margin}) as lab:
        for blocks in looks(budget // (2 * seats)):
            new = lab.first_slot_wins(
                [Request(one, differences.blocks, blocks) for one in matchups]
            )
            for moments, values in zip(wins, new, strict=True):
                moments.add(values)
            differences.add(new[0] - new[1])
            difference = running_interval(differences, seats, WHOLE_WIN, margin)
            history.append({"games": 2 * seats * blocks, **difference.named("difference")})
            if (verdict := verdict_of(difference, margin)) != "undecided":
                break
        rates = [
            {"policy": name, **rate_interval(moments, seats * WHOLE_WIN).named("win_rate")}
            for name, moments in zip(names, wins, strict=True)
        ]
        fields = {"verdict": verdict, **history[-1], "margin": margin}
        study.notes.append(f"The field: {', '.join(policy.label for policy in field)}.")
        finding = _sentence(verdict, names, difference, margin, 2 * seats * blocks)
        return study.finish(Comparison, fields | {"policies": rates, "looks": history}, [finding])


def _sentence(
    verdict: str, names: list[str], difference: Estimate, margin: float, games: int
) -> str:
    first, second = names
    opening = {
        "better": f"{first} is better than {second}",
        "worse": f"{first} is worse than {second}",
        "equivalent": f"{first} and {second} are equivalent, within ±{100 * margin:g} points",
        "undecided": "Undecided, so more games are needed",
    }[verdict]
    return f"{opening}: {with_interval(*difference, POINTS)} of win rate, after {games:,} games."
