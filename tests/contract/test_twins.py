"""The compiled rules and bots against the plain ones. `checks/twins.py` plays thousands more."""

import pytest

import experiments
from checks.twins import check, play_bots_in_step, play_in_step

pytestmark = pytest.mark.compiled


@pytest.mark.parametrize("is_standard", [True, False])
@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_the_rules_agree_at_every_decision(game, is_standard):
    assert check(play_in_step, game, 20 if is_standard else 40, 0, is_standard) > 2000


@pytest.mark.parametrize("is_standard", [True, False])
@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_the_bots_agree_at_every_decision(game, is_standard):
    assert check(play_bots_in_step, game, 10, 0, is_standard) > 500


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_greedy_plays_the_same_whatever_the_unit_of_the_score(game):
    points = experiments.show(game).to_dict()["score"]

    def games(times):
        changes = {"score": {source: times * worth for source, worth in points.items()}}
        rows = experiments.run(game, ["greedy"] * 3, games=300, set=changes, jobs=1).rows()
        return (rows.score // times).tolist()

    assert games(1) == games(2) == games(3)
