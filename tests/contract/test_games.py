"""What every game must do."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import dinolab
from checks.fuzz import fuzz_inputs
from dinolab.kit import check_game
from sim.catalog import game_names


@pytest.mark.parametrize("game", game_names())
def test_it_keeps_the_contract(game):
    check_game(game, games=1)


@pytest.mark.slow
def test_an_outside_file_can_register_all_that_evolution_does():
    Path("same.py").write_text("from sim.evolution.game import GAME\n")
    command = [sys.executable, "-m", "dinolab", "play", "same.py", "dinobot", "greedy", "--json"]
    told = json.loads(subprocess.check_output(command))["moves"]
    assert told == dinolab.play("evolution", "dinobot", "greedy").to_dict()["moves"]


def test_a_sample_of_damaged_files_is_played_or_refused():
    """`checks.fuzz` tries many more, with bounds checked."""
    outcomes = fuzz_inputs(100, seed=0)
    assert sum("refused" in one for one in outcomes) == 4
    assert sum("accepted" in one for one in outcomes) >= 3
