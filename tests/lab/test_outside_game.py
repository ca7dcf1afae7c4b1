"""A game that no file of the lab knows works with every command."""

import pytest

import experiments

pytestmark = pytest.mark.compiled


def test_it_runs_replays_and_reports(pig, dinolab):
    run = dinolab(
        "run pig greedy search:budget=16 random --games 600 --out pigs --set rounds=4 --json"
    ).json
    greedy, search, random = run["policies"]
    assert min(greedy["low"], search["low"]) > random["high"]
    assert dinolab("replay pigs 5 --html").status == dinolab("report pigs").status == 0
    assert "pig: 2 to 6 players" in dinolab("list").out


def test_it_answers_positions(pig):
    def advice(gathered):
        return experiments.position(
            {"game": pig, "gathered": gathered, "banked": [0, 0]}, ask="greedy"
        ).advice

    assert (advice(19)["move"], advice(21)["move"]) == ("roll", "hold")


def test_its_measures_come_out_as_the_dice_say(pig):
    """A random player rolls with chance 1/2, so a turn is lost with chance 1/7."""
    busts = experiments.balance(pig, "random", players=2, games=40_000).measures.iloc[0]
    assert busts.value == pytest.approx(10 / 7, abs=busts.high - busts.low)


def test_a_symmetric_game_seldom_shows_a_seat_advantage(pig):
    claims = [
        experiments.balance(pig, "greedy", games=2000, seed=seed).seat_advantage
        for seed in range(200)
    ]
    assert sum(claims) <= 14


def test_it_has_no_dinobot_and_says_so(pig):
    with pytest.raises(experiments.InputError, match="unknown policy 'dinobot'"):
        experiments.run(pig, "dinobot", "random")
