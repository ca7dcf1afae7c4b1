"""Makes the players that ship, and looks for the best reply to them."""

import shutil
from pathlib import Path

import pandas as pd

import experiments
from experiments.reporting.layout import RATE, WHOLE, Curves, Exhibit
from policies.loading import named_files
from results.pages import write_page
from sim.catalog import find_game

RUNS = Path("runs/results")
GREEDY = ["greedy"] * 3
TARGETS = (15, 25, 40)
TUNING_GAMES = {"evolution": "2M", "megafauna": "600k"}
TRAINING_GAMES = "1M"
SEEDS = {"expert": 1, "expert_b": 2}
# Games of training, by whom it is against. Against the weak, little is left to learn.
REPLY_GAMES = {"expert": "1500k", "greedy": "100k", "dinobot_best": "100k"}


def experts(game: str) -> None:
    trainings = {
        name: experiments.train(game, seed=seed, games=TRAINING_GAMES, out=RUNS / f"{game}-{name}")
        for name, seed in SEEDS.items()
    }
    for name in trainings:
        file = named_files(find_game(game))[name].with_suffix(".npz")
        shutil.copy(RUNS / f"{game}-{name}" / "best.npz", file)
    _publish(f"{game}-experts", "training the experts", trainings, "three greedy players")


def replies(game: str) -> None:
    trainings = {
        name: experiments.train(
            game,
            from_="expert_b",
            against=[name] * 3,
            games=games,
            out=RUNS / f"{game}-reply-{name}",
        )
        for name, games in REPLY_GAMES.items()
    }
    _publish(f"{game}-replies", "the best reply that training finds", trainings, "three of it")


def _publish(page: str, title: str, trainings: dict[str, experiments.Training], field: str) -> None:
    first = next(iter(trainings.values()))
    ends = pd.DataFrame(
        {"policy": name, **one.trained, "games": one.games} for name, one in trainings.items()
    )
    curves = pd.concat(one.progress.assign(policy=name) for name, one in trainings.items())
    chart = Curves(
        "games", "win_rate", f"win rate against {field}", "policy", 0.25, "games of training"
    )
    formats = {"win_rate": RATE, "games": WHOLE}
    commands = "\n".join(
        f"- `{one.command}` learns the weights {one.weights_digest}." for one in trainings.values()
    )
    write_page(
        page,
        f"{first.game_title}: {title}",
        [find_game(first.game).notice, commands],
        [
            Exhibit(
                "trained", f"Win rate against {field}, on fresh deals", ends, formats, is_main=True
            ),
            Exhibit("progress", "Learning curves", curves, formats, chart, is_main=True),
        ],
    )


def dinobots(game: str) -> None:
    def ship(name: str, summary: str, result: experiments.Tuning) -> None:
        """The file's first line is what `dinolab list` says of it."""
        file = named_files(find_game(game))["dinobot"].with_stem(name)
        file.write_text(f"# {summary}\n{result.best_toml.partition(chr(10))[2]}", encoding="utf-8")

    best = experiments.tune(
        game, "dinobot", GREEDY, games=TUNING_GAMES[game], out=RUNS / f"{game}-best"
    )
    ship("dinobot_best", "The strongest Dinobot found, with no new privilege.", best)
    for target in TARGETS:
        starts = {"dinobot": best.baseline["win_rate"], "dinobot_best": best.tuned["win_rate"]}
        start = min(starts, key=lambda name: abs(starts[name] - target / 100))
        out = RUNS / f"{game}-{target}"
        result = experiments.tune(game, start, GREEDY, target=target / 100, games="500k", out=out)
        ship(f"dinobot_{target}", f"Tuned to win {target}% against three greedy players.", result)
