"""Thousands of games that must come out as they did in the first release of each game's version.

The large rules overflow one stride of lanes with their hands, rows, options and derived organs.
"""

from pathlib import Path

import pytest

import experiments
from policies.policy import shipped_files
from sim.catalog import find_game

pytestmark = pytest.mark.compiled
# Tuned Dinobots as the first release shipped them. Its best one is now the sparring partner.
RELEASED = Path(__file__).with_name("released_dinobots")
RULES = {
    "standard": {},
    "large rows": {
        "deal.cards": 14,
        "species.max_in_row": 12,
        "species.max_traits": 5,
        "species.start_size": 2,
        "lake.start": 200,
        "simultaneous": True,
    },
    "many organs": {
        "oxygen.animal_actions": [10] * 4,
        "oxygen.animal_organ_limit": [60] * 4,
        "dispersal.step": 2,
        "dispersal.hostile_step.archetype": 3,
    },
}
DIGESTS = {
    ("evolution", "standard", "dinobot greedy random dinobot_best"): "0bb312126e4ba87e",
    ("evolution", "large rows", "dinobot_40 greedy random"): "702524d97e2892c9",
    ("megafauna", "standard", "dinobot greedy random dinobot_best"): "7432e5b3b23e8de6",
    ("megafauna", "many organs", "dinobot_15 greedy random greedy:automa=true"): "7cd6c995d0793437",
}


@pytest.mark.parametrize(("game", "rules", "lineup"), DIGESTS)
def test_a_released_digest_stays(game, rules, lineup):
    files = {name: RELEASED / f"{game}_{name}.toml" for name in ("dinobot_15", "dinobot_40")}
    [files["dinobot_best"]] = shipped_files(find_game(game), ".toml", "opponents")
    policies = [files.get(name, name) for name in lineup.split()]
    run = experiments.run(game, policies, games=3000, rules="v1", set=RULES[rules], jobs=1)
    assert run.digest[:16] == DIGESTS[game, rules, lineup]
