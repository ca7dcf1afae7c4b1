"""Which priorities win most, or win exactly this often?"""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Unpack

from experiments.disk import write_whole
from experiments.planning.counts import Count, fraction, game_count
from experiments.planning.options import Options, lists_options
from experiments.planning.study import Study
from experiments.repeat import flags
from experiments.results.tune import Tuning, findings
from experiments.runner.chunk import WHOLE_WIN
from experiments.stats.intervals import (
    Moments,
    difference_interval,
    rate_interval,
)
from experiments.tuning.arena import Arena
from experiments.tuning.ledger import Ledger
from experiments.tuning.race import Goal, Search
from experiments.tuning.spaces import SheetSpace, space_of
from policies.loading import PolicySource, varied
from policies.writing import policy_file
from sim.errors import InputError
from sim.files import Document

BEST = "best.toml"
FRESH_BLOCKS_FROM = 10**13  # far beyond any that a search can reach
CHECK_SHARE = 0.05  # of the games, for each of the baseline and the tuned policy
LINE_COST = 0.004  # of win rate, that a shorter sheet may lose for each line that it saves
FEWEST_GAMES = 10_000


@lists_options
def tune(
    game: str | Path,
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
    question: Document = {"target": goal_rate, "only": parts, "shorter": bool(shorter)}
    words = [word for field in fields for word in ("--against", *(one.label for one in field))]
    words = [start.label, *words, *flags(question)]
    question["fields"] = [len(field) for field in fields]
    with (
        study.open(budget, words, question) as lab,
        closing(Ledger(study.folder)) as ledger,
    ):
        arena = Arena(study, lab, start, fields)
        lab.keeps_games = False
        if lab.doubts(study.roster.policies):
            lab.recheck(
                arena.replays(ledger),
                f"the trials in {study.folder} come out differently now: the code of Dinolab or "
                "of a plug-in has changed, or a plug-in does not repeat. Choose another --out; "
                f"if this one has a {BEST}, you can start there.",
            )
        goal = Goal(arena.most, sum(arena.seats), goal_rate, LINE_COST * shorter)
        check_blocks = int(budget * CHECK_SHARE) // goal.games_in_block
        check_games = 2 * check_blocks * goal.games_in_block
        search = Search(space, goal, arena.judge, ledger, study.seed)
        search.run(budget - check_games)
        lab.keeps_games = True
        finalists = [space.start, search.best]
        before, after = arena.wins(finalists, FRESH_BLOCKS_FROM, FRESH_BLOCKS_FROM + check_blocks)
        baseline, tuned = (rate_interval(Moments.of(wins), arena.most) for wins in (before, after))
        gain = difference_interval(Moments.of(after - before), arena.most, WHOLE_WIN)
        origin = f"Found by: {study.command}" if study.command else ""
        text = policy_file(varied(start, search.best), origin)
        if study.folder:
            write_whole(study.folder / BEST, text, durable=True)
        else:
            study.notes.append(f"Without --out, {BEST} is not written. Its text is in best_toml.")
        answer = {
            "games": search.games + check_games,
            "table_games": {"rates": check_games // 2},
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
        return study.finish(Tuning, answer, findings(baseline, tuned, gain, goal_rate))
