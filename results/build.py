"""Rebuilds the studies in `results/`, and the tuned Dinobots that ship by name.

    python -m results.build [STUDY...]

The games go to `runs/results/`, so a build that is stopped resumes.
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

import experiments
from experiments.analysis.measures import Measures
from experiments.planning.study import Study
from experiments.reporting.layout import NUMBER, RATE, Dots, Exhibit
from experiments.runner.lab import Request
from experiments.studies.ablate import criterion_rows
from policies.dinobot.policy import Dinobot
from policies.loading import named_files
from results import assumptions
from results.pages import publish, write_page
from sim.catalog import find_game, game_names

RUNS = Path("runs/results")
GREEDY = ["greedy"] * 3
TARGETS = (15, 25, 40)
TUNING_GAMES = {"evolution": "2M", "megafauna": "600k"}
LEVELS = {
    "evolution": ["dinobot"],
    "megafauna": ["dinobot:level=easy", "dinobot", "dinobot:level=hard"],
}


def ship(game: str, name: str, summary: str, result: Any) -> None:
    """The file's first line is what `dinolab list` says of it."""
    file = named_files(find_game(game))["dinobot"].with_stem(name)
    file.write_text(f"# {summary}\n{result.best_toml.partition(chr(10))[2]}", encoding="utf-8")
    publish(f"{game}-{name.replace('_', '-')}", result)


def tuned(game: str) -> None:
    best = experiments.tune(
        game, "dinobot", GREEDY, games=TUNING_GAMES[game], out=RUNS / f"{game}-best"
    )
    ship(game, "dinobot_best", "The strongest Dinobot found, with no new privilege.", best)
    for target in TARGETS:
        starts = {"dinobot": best.baseline["win_rate"], "dinobot_best": best.tuned["win_rate"]}
        start = min(starts, key=lambda name: abs(starts[name] - target / 100))
        out = RUNS / f"{game}-{target}"
        result = experiments.tune(game, start, GREEDY, target=target / 100, games="500k", out=out)
        ship(
            game,
            f"dinobot_{target}",
            f"Tuned to win {target}% against three greedy players.",
            result,
        )


def ladder(game: str) -> None:
    names = ["random", *LEVELS[game], "greedy", "search"]
    publish(
        f"{game}-ladder", experiments.league(game, names, games=1200, out=RUNS / f"{game}-ladder")
    )


def strength(game: str) -> None:
    """Each policy at one seat against three of another."""
    tuned_names = ["dinobot_best", *(f"dinobot_{target}" for target in TARGETS)]
    pairings = [(name, "random", 100_000) for name in ("greedy", "dinobot")]
    pairings += [("dinobot_best", "random", 10_000)]
    pairings += [(name, "greedy", 20_000) for name in (*LEVELS[game], *tuned_names)]
    pairings += [(f"search:budget={budget}", "greedy", 600) for budget in (4, 16, 64)]
    pairings += [(name, "search", 200) for name in ("dinobot", "dinobot_best")]
    rows = []
    for number, (policy, opponent, games) in enumerate(pairings):
        out = RUNS / f"{game}-strength-{number}"
        result = experiments.run(game, policy, [opponent] * 3, games=games, seed=1, out=out)
        rate = result.policies.iloc[0][["win_rate", "low", "high"]].to_dict()
        rows.append({"pairing": f"{policy} v {opponent}", **rate, "games": games})
    chart = Dots("pairing", "win_rate", "win rate against three of the other", 0.25)
    write_page(
        f"{game}-strength",
        f"{find_game(game).title}: one policy against three of another",
        [find_game(game).notice, f"Each row is `dinolab run {game} A B B B --games N --seed 1`."],
        [
            Exhibit(
                "win_rate", "Win rate", pd.DataFrame(rows), {"win_rate": RATE}, chart, is_main=True
            )
        ],
    )


def balance(game: str) -> None:
    publish(f"{game}-balance", experiments.balance(game, "greedy", out=RUNS / f"{game}-balance"))


def ablation(game: str) -> None:
    publish(
        f"{game}-ablation",
        experiments.ablate(game, "dinobot", GREEDY, out=RUNS / f"{game}-ablation"),
    )


def mechanisms() -> None:
    games, study = 100_000, Study("run", "megafauna", {})
    lineup = study.load("dinobot", "greedy", "random", "random")
    bot, measures, counts = lineup[0], Measures(study.rulebook, 4, 4), Counter[str]()
    assert isinstance(bot, Dinobot)
    with study.open(games, [], {}) as lab:
        for _, chunk in lab.chunks(
            [Request(study.matchup(lineup, keeps_tallies=True), 0, games // 4)]
        ):
            measures.add(chunk)
            counts.update(chunk.extras["counts"][0])
    tally = pd.DataFrame(measures.tally_rows())
    happened = tally[tally.measure.isin(["mechanisms", "ending"])].drop(columns="measure")
    criteria = pd.DataFrame(criterion_rows(bot, counts, games))
    per_game = dict.fromkeys(("consulted", "narrowed", "decided"), NUMBER)
    write_page(
        "megafauna-mechanisms",
        "Megafauna: how often everything happens",
        [
            f"{games:,} games of dinobot, greedy and two random players. {study.game.notice}",
            "Made by `python -m results.build mechanisms`",
        ],
        [
            Exhibit(
                "mechanisms",
                "Mechanisms and endings, times a game",
                happened,
                {"value": NUMBER},
                is_main=True,
            ),
            Exhibit(
                "criteria", "Dinobot's criteria, times a game", criteria, per_game, is_main=True
            ),
        ],
    )


def main() -> None:
    by_game = {study.__name__: study for study in (tuned, ladder, strength, balance, ablation)}
    once = {"mechanisms": mechanisms, "assumptions": assumptions.build}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", default=[*by_game, *once])
    parser.add_argument("--game", action="append", choices=game_names())
    given = parser.parse_args()
    for name in given.studies:
        if name in once:
            once[name]()
        for game in (given.game or game_names()) if name not in once else []:
            by_game[name](game)


if __name__ == "__main__":
    main()
