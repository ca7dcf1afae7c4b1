"""Checks the tuner against random search on the same budget, and from a scrambled start.

python -m checks.tuner --seeds 5 --games 100000
"""

import argparse
from contextlib import closing
from random import Random

from experiments.planning.study import Study
from experiments.stats.intervals import Moments, rate_interval
from experiments.studies.tune import FRESH_BLOCKS_FROM
from experiments.tuning.arena import Arena
from experiments.tuning.ledger import Ledger
from experiments.tuning.race import Goal, Search
from experiments.tuning.sheets import SheetSpace
from policies.dinobot.policy import Dinobot
from policies.loading import varied
from sim.catalog import game_names

CHECK_BLOCKS = 2000


def searched(
    game: str, seed: int, games: int, is_blind: bool = False, is_scrambled: bool = False
) -> str:
    """The win rates of the start and of what the search finds, on fresh deals."""
    study = Study("tune", game, {"seed": seed, "progress": False})
    [bot], field = study.load("dinobot"), study.load(["greedy"] * 3)
    if is_scrambled and isinstance(bot, Dinobot):
        bot = varied(bot, SheetSpace(bot).drawn(Random(seed)))
    assert isinstance(bot, Dinobot)
    with study.open(games, [], {}) as lab, closing(Ledger(None)) as ledger:
        arena, space = Arena(study, lab, bot, [field]), SheetSpace(bot, may_drop_actions=True)
        search = Search(space, Goal(arena.most, 4), arena.judge, ledger, seed, is_blind=is_blind)
        search.run(games)
        played = arena.play(
            [space.start, search.best], FRESH_BLOCKS_FROM, FRESH_BLOCKS_FROM + CHECK_BLOCKS
        )
    return " to ".join(
        f"{rate_interval(Moments.of(one), arena.most).value:.1%}" for one, _ in played
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games_played", nargs="*", default=game_names(), metavar="GAME")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--games", type=int, default=100_000)
    given = parser.parse_args()
    for game in given.games_played:
        for seed in range(given.seeds):
            tuned, blind = (
                searched(game, seed, given.games, is_blind) for is_blind in (False, True)
            )
            print(f"{game}, seed {seed}: tuner {tuned}; random search {blind}", flush=True)
        print(f"{game}, scrambled: {searched(game, 0, given.games, is_scrambled=True)}", flush=True)


if __name__ == "__main__":
    main()
