"""Which priorities win most, or win exactly this often?"""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, Unpack

from experiments.disk import write_whole
from experiments.reporting.layout import POINTS, RATE, Curves, Dots, Section, with_interval, written
from experiments.reporting.result import Result
from experiments.runner.chunk import WHOLE_WIN
from experiments.runner.lab import Lab, Request
from experiments.stats.intervals import (
    Estimate,
    Moments,
    Numbers,
    difference_interval,
    rate_interval,
)
from experiments.studies.counts import Count, fraction, game_count
from experiments.studies.study import Options, Study, flags
from experiments.studies.tuning.ledger import Ledger
from experiments.studies.tuning.race import Goal, Search
from experiments.studies.tuning.spaces import SheetSpace, space_of
from policies.loading import PolicySource, varied
from policies.policy import Policy
from policies.writing import policy_file
from sim.catalog import find_game
from sim.errors import InputError
from sim.files import Document

BEST = "best.toml"
FRESH_BLOCKS_FROM = 10**13  # far beyond any that a search can reach
CHECK_SHARE = 0.05  # of the games, for each of the baseline and the tuned policy
LINE_COST = 0.004  # of win rate, that a shorter sheet may lose for each line that it saves
ON_TARGET = 0.015
FEWEST_GAMES = 10_000


class Tuning(Result):
    kind = "tune"
    tables = ("progress", "changes", "rates")

    def _title(self) -> str:
        aim = (
            "the most wins"
            if self.target is None
            else f"a win rate of {written(self.target, RATE)}"
        )
        return f"{find_game(self.game).title}: tuning {self.policy} for {aim}, {self.games:,} games"

    def _sections(self) -> list[Section]:
        return [
            Section(
                "rates",
                "Win rate on deals that the search never saw",
                self.rates,
                {"win_rate": RATE},
                Dots("policy", "win_rate", "win rate", self.target),
                is_main=True,
            ),
            Section("changes", "What changed", self.changes, is_main=True),
            Section(
                "progress",
                "The search's progress",
                self.progress,
                {"win_rate": RATE},
                Curves("games", "win_rate", "win rate of the best so far", reference=self.target),
                "These are the search's own figures, which flatter the winner of each race.",
            ),
        ]


class Arena:
    """Plays candidates against every field, on the same deals. Each field weighs the same."""

    def __init__(self, study: Study, lab: Lab, policy: Policy, fields: list[list[Policy]]) -> None:
        self.study, self.lab, self.policy, self.fields = study, lab, policy, fields
        self.seats = [1 + len(field) for field in fields]
        self.scale = math.lcm(*self.seats)
        self.most = len(fields) * self.scale * WHOLE_WIN

    def wins(self, candidates: Sequence[Document], first: int, last: int) -> list[Numbers]:
        players = [varied(self.policy, candidate) for candidate in candidates]
        requests = [
            Request(self.study.matchup([player, *field]), first, last)
            for player in players
            for field in self.fields
        ]
        played = iter(self.lab.first_slot_wins(requests))
        totals: list[Any] = [
            sum(next(played).astype(int) * (self.scale // seats) for seats in self.seats)
            for _ in players
        ]
        return totals

    def judge(self, candidates: Sequence[Document], first: int, last: int) -> list[Moments]:
        return [Moments.of(wins) for wins in self.wins(candidates, first, last)]

    def replays(self, ledger: Ledger) -> Iterator[tuple[int, bool]]:
        """Plays stored stages again. For each: its games, and whether they came out the same."""
        for candidate, first, last in ledger.stages():
            [again] = self.judge([candidate], first, last)
            is_same = ledger.recall(candidate, first, last) == [again.total, again.squares]
            yield (last - first) * sum(self.seats), is_same


def tune(
    game: str,
    policy: PolicySource,
    against: PolicySource | Sequence[PolicySource] | Sequence[Sequence[PolicySource]],
    *,
    target: float | str | None = None,
    only: str | Sequence[str] = (),
    shorter: bool = False,
    games: Count = 1_500_000,
    **options: Unpack[Options],
) -> Tuning:
    """Search a Dinobot's sheet, or a plug-in's parameters, and check the best on fresh deals.

    `against` is one field of opponents or a list of fields. `only` names the parts that may change.
    Privileges, such as a level, change only for a target or when `only` names them.
    """
    budget = game_count(games)
    goal_rate = None if target is None else fraction(target, "target")
    study = Study("tune", game, options)
    [start] = study.load(policy)
    given: Any = against
    is_several = isinstance(given, list | tuple) and given and isinstance(given[0], list | tuple)
    fields = [study.load(field) for field in (given if is_several else [given])]
    for field in fields:
        study.game.check_seats(1 + len(field))
    parts = [only] if isinstance(only, str) else list(only)
    space = space_of(start, parts, may_change_privileges=goal_rate is not None)
    if shorter and not isinstance(space, SheetSpace):
        raise InputError("--shorter is for a Dinobot's sheet, and a plug-in has none")
    if budget < FEWEST_GAMES * len(fields):
        raise InputError(f"tuning needs at least {FEWEST_GAMES * len(fields):,} games")
    question: Document = {"target": goal_rate, "only": parts, "shorter": shorter}
    words = [word for field in fields for word in ("--against", *(one.label for one in field))]
    words = [start.label, *words, *flags(question)]
    question["fields"] = [len(field) for field in fields]
    with (
        study.open(budget, words, question, keeps_games=False) as lab,
        closing(Ledger(study.folder)) as ledger,
    ):
        arena = Arena(study, lab, start, fields)
        if lab.has_other_code:
            lab.recheck(
                arena.replays(ledger),
                f"the trials in {study.folder} were played by other code, and this Dinolab plays "
                f"them differently. Choose another --out; if it has a {BEST}, you can start there.",
            )
        goal = Goal(arena.most, sum(arena.seats), goal_rate, LINE_COST * shorter)
        check_blocks = int(budget * CHECK_SHARE) // goal.games_in_block
        check_games = 2 * check_blocks * goal.games_in_block
        search = Search(space, goal, arena.judge, ledger, study.seed)
        search.run(budget - check_games)
        finalists = [space.start, search.best]
        before, after = arena.wins(finalists, FRESH_BLOCKS_FROM, FRESH_BLOCKS_FROM + check_blocks)
        baseline, tuned = (rate_interval(Moments.of(wins), arena.most) for wins in (before, after))
        gain = difference_interval(Moments.of(after - before), arena.most, WHOLE_WIN)
        text = policy_file(varied(start, search.best), f"Found by: {study.command}")
        if study.folder:
            write_whole(study.folder / BEST, text, durable=True)
        else:
            study.notes.append(f"Without --out, {BEST} is not written. Its text is in best_toml.")
        answer = {
            "games": search.games + check_games,
            "policy": start.label,
            "target": goal_rate,
            "best": str(study.folder / BEST) if study.folder else None,
            "best_toml": text,
            "trials": search.trials,
            "baseline": baseline.named("win_rate"),
            "tuned": tuned.named("win_rate"),
            "gain": gain.named("difference"),
            "rates": [
                {"policy": name, **rate.named("win_rate")}
                for name, rate in (("before", baseline), ("tuned", tuned))
            ],
            "changes": space.differences(search.best),
            "progress": search.history,
        }
        return study.finish(Tuning, answer, _findings(baseline, tuned, gain, goal_rate))


def _findings(
    baseline: Estimate, tuned: Estimate, gain: Estimate, target: float | None
) -> list[str]:
    after, before = with_interval(*tuned, RATE), with_interval(*baseline, RATE)
    rates = f"The tuned policy wins {after}, and the baseline {before}."
    if target is None:
        if gain.low > 0:
            return [rates, f"It gains {with_interval(*gain, POINTS)}."]
        return [
            f"Nothing clearly beat the baseline: the change is {with_interval(*gain, POINTS)}.",
            rates,
        ]
    aim = f"The target of {written(target, RATE)}"
    if abs(tuned.value - target) <= ON_TARGET:
        return [f"{aim} is hit, within {100 * ON_TARGET:g} points.", rates]
    if tuned.low <= target <= tuned.high:
        return [f"{aim} may be hit, but it takes more games to tell.", rates]
    return [f"{aim} is out of reach of this search. More games or more freedom may help.", rates]
