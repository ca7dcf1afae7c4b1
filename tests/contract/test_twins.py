"""The compiled rules and bots against the plain ones. `checks/twins.py` plays thousands more."""

from functools import partial

import pytest

import experiments
from checks.twins import check, dinobots, greedy_and_expert, play_bots_in_step, play_in_step
from policies.expert.apprentice import Journal, write_down
from policies.expert.features import Features
from policies.expert.lesson import Lesson, push
from policies.expert.net import ActorCritic
from policies.loading import load_policy
from sim.catalog import find_game
from sim.jit.entry import entry_point
from sim.jit.records import untouched

pytestmark = pytest.mark.compiled


@pytest.mark.parametrize("is_standard", [True, False])
@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_the_rules_agree_at_every_decision(game, is_standard):
    assert check(play_in_step, game, 20 if is_standard else 40, 0, is_standard) > 2000


@pytest.mark.parametrize("is_standard", [True, False])
@pytest.mark.parametrize("game", ["evolution", "megafauna"])
@pytest.mark.parametrize(("lineup", "games"), [(dinobots, 6), (greedy_and_expert, 1)])
def test_the_bots_agree_at_every_decision(lineup, games, game, is_standard):
    assert check(partial(play_bots_in_step, lineup), game, games, 0, is_standard) > 50


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_greedy_plays_the_same_whatever_the_unit_of_the_score(game):
    points = experiments.show(game).to_dict()["score"]

    def games(times):
        changes = {"score": {source: times * worth for source, worth in points.items()}}
        rows = experiments.run(game, ["greedy"] * 3, games=300, set=changes, jobs=1).rows()
        return (rows.score // times).tolist()

    assert games(1) == games(2) == games(3)


def use_the_trainers_twins(journal, features, actor_critic, lesson):
    for row in range(8):
        slope = lesson.critic.rows[row]
        push(
            actor_critic.critic,
            lesson.critic,
            actor_critic.critic.rows[row],
            2016 * (row - 4),
            slope,
        )
    return write_down(journal, features) + write_down(journal, features)


def test_the_trainers_twins_agree():
    classes = [Journal, Features, ActorCritic, Lesson]
    actor_critic = load_policy(find_game("evolution"), "expert").weights.actor_critic
    features = Features(count=37, items=tuple(range(100, 200)))

    def result(function):
        journal, lesson = untouched(Journal), untouched(Lesson)
        ends = function(journal, features, actor_critic, lesson)
        return ends, journal.items[: journal.item_count], bytes(lesson)

    plain = result(use_the_trainers_twins)
    assert any(plain[-1])
    assert result(entry_point(use_the_trainers_twins, classes, title="a test")) == plain
