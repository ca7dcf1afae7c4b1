"""Does `solo` hit its targets, and do its levels keep their order for other players?

python -m checks.solo
"""

import time

import dinolab
from experiments.studies.solo.result import ON_TARGET
from sim.catalog import game_names


def main() -> None:
    for game in game_names():
        for bots in (1, 2):
            began = time.perf_counter()
            solo = dinolab.solo(game, bots=bots)
            rates = ", ".join(f"{rate:.1%}" for rate in solo.levels.win_rate)
            print(
                f"{game}, {bots} bots: {rates}, in {time.perf_counter() - began:.0f} s", flush=True
            )
            assert (solo.levels.win_rate - solo.levels.target).abs().max() <= ON_TARGET
            for player, rows in solo.by_player.groupby("player"):
                assert rows.win_rate.is_monotonic_decreasing, player


if __name__ == "__main__":
    main()
