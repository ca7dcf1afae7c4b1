"""The examples give the figures that are known for their games."""

import numpy as np
import pytest

import dinolab as lab
from tests.lab import PIG, ROOT

pytestmark = pytest.mark.slow
EXAMPLES = ROOT / "examples"
GOAL, MOST = 100, 200
GAMES = 200_000
CLOSE = 0.004  # over three standard errors of a rate


def optimal_race():
    """Whether to roll, by own score, the rival's and the turn's, by value iteration."""
    own, wins = np.arange(GOAL)[:, None], np.zeros((GOAL + 6, GOAL, GOAL))
    rolls = np.zeros((GOAL, GOAL, GOAL), bool)
    wins[GOAL:] = 1
    for _ in range(60):
        passed = 1 - wins[0].T
        for gathered in reversed(range(GOAL)):
            rolled = (passed + wins[gathered + 2 : gathered + 7].sum(axis=0)) / 6
            held = passed[np.minimum(own + gathered, GOAL - 1)[:, 0]]
            has_won = own + gathered >= GOAL
            wins[gathered] = np.where(has_won, 1, np.maximum(rolled, held))
            rolls[:, :, gathered] = (rolled > held) & ~has_won
    return rolls


def optimal_rounds():
    """Whether to roll, by the turns ended, the mover's lead and the turn's score."""
    leads = np.arange(-MOST, MOST + 1)
    after, rolls = (np.sign(leads) + 1) / 2, np.zeros((10, len(leads), GOAL), bool)
    for turn in reversed(range(10)):
        passed = 1 - after[::-1]
        wins = [passed[np.minimum(leads + one, MOST) + MOST] for one in range(GOAL + 6)]
        for gathered in reversed(range(GOAL)):
            rolled = (passed + sum(wins[gathered + 2 : gathered + 7])) / 6
            rolls[turn, :, gathered] = rolled > wins[gathered]
            wins[gathered] = np.maximum(rolled, wins[gathered])
        after = wins[0]
    return rolls


def by_table(view, moves, context):
    own, other = view.banked[view.seat], view.banked[1 - view.seat]
    if view.gathered >= GOAL:
        return 1
    if context.rules.goal:
        return 0 if context.data.race[own, other, view.gathered] else 1
    lead = max(-MOST, min(own - other, MOST))
    return 0 if context.data.rounds[view.turns, lead + MOST, view.gathered] else 1


@pytest.fixture(scope="module")
def pig_bots(tmp_path_factory):
    own, other, gathered = np.indices((GOAL, GOAL, GOAL))
    races = {
        "optimal": optimal_race(),
        "hold_at_20": gathered < 20,
        "end_race": (np.maximum(own, other) >= 71) | (gathered < 23),
    }
    folder, rounds = tmp_path_factory.mktemp("pig"), optimal_rounds().astype(np.int8)
    for name, rolls in races.items():
        np.savez(
            folder / name, race=(rolls & (own + gathered < GOAL)).astype(np.int8), rounds=rounds
        )
    return {name: lab.plugin(by_table, name, data=str(folder / f"{name}.npz")) for name in races}


def test_pig_has_the_figures_of_neller_and_presser(pig_bots):
    def played(name, **rules):
        lineup = [pig_bots[name], pig_bots["optimal"]]
        return lab.run(EXAMPLES / "pig.py", lineup, games=GAMES, set=rules, jobs=1)

    assert played("optimal", goal=GOAL).seats.win_rate[0] == pytest.approx(0.5306, abs=CLOSE)
    assert played("optimal").seats.win_rate[0] == pytest.approx(0.4085, abs=CLOSE)
    for name, rate in (("hold_at_20", 0.4601), ("end_race", 0.4912)):
        assert played(name, goal=GOAL).policies.win_rate[0] == pytest.approx(rate, abs=CLOSE)


def test_the_declared_pig_plays_the_games_of_the_one_that_is_written_by_hand():
    lineup = ["greedy", "random", "random:bonus=7"]
    declared, by_hand = (
        lab.run(game, lineup, games=3000, set={"head_start": 3}, jobs=1).rows()
        for game in (EXAMPLES / "pig.py", PIG)
    )
    columns = ["slot", "score", "rank", "length", "decisions"]
    assert declared[columns].equals(by_hand[columns])


def equilibrium(view, moves, context):
    """The second move is to bet or to call. The first seat bluffs with a third of its jacks."""
    betting = ((1 / 3, 0.0, 1.0), (1 / 3, 0.0, 1.0))
    calling = ((0.0, 2 / 3, 1.0), (0.0, 1 / 3, 1.0))
    chances = calling[view.seat] if view.has_bet else betting[view.seat]
    return int(lab.uniform(context.stream) < chances[view.card[view.seat]])


def test_the_first_seat_of_kuhn_poker_loses_an_eighteenth_and_balance_says_so():
    seats = lab.run(EXAMPLES / "kuhn.py", [equilibrium] * 2, games=1_000_000, jobs=1).seats
    assert seats.score_low[0] - 0.002 < -1 / 18 < seats.score_high[0] + 0.002
    assert seats.score_high[0] - seats.score_low[0] < 0.01
    findings = " ".join(lab.balance(EXAMPLES / "kuhn.py", equilibrium, games=100_000).findings)
    assert "Seat 1 has an advantage" in findings
    assert "Seat 0 has an advantage" not in findings


def test_the_rule_of_28_takes_its_known_number_of_turns():
    result = lab.run(EXAMPLES / "cant_stop.py", EXAMPLES / "rule_of_28.py", games=40_000, jobs=1)
    assert result.policies.mean_score[0] == pytest.approx(-10.74, abs=0.1)


def test_balance_names_the_drafted_card_that_was_made_too_strong():
    result = lab.balance(EXAMPLES / "drafting.py", games=12_000, set={"hare.points": 12}, jobs=1)
    assert result.findings[0].startswith("The card hare is stronger")
