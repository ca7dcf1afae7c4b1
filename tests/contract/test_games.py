"""What every game must do."""

import pytest

from checks.fuzz import fuzz_inputs
from dinolab.kit import check_game
from sim.catalog import game_names


@pytest.mark.parametrize("game", game_names())
def test_it_keeps_the_contract(game):
    check_game(game, games=1)


def test_a_sample_of_damaged_files_is_played_or_refused():
    """`checks.fuzz` tries many more, with bounds checked."""
    outcomes = fuzz_inputs(100, seed=0)
    assert sum("refused" in one for one in outcomes) == 4
    assert sum("accepted" in one for one in outcomes) >= 3
