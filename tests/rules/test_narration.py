"""What the rules tell. `checks/narration.py` audits many more games."""

import json

import pytest

import dinolab
from checks.narration import check
from experiments.inspect.frames import board_now
from experiments.inspect.stepping import narrator_for
from tests.lab import ROOT
from tests.support.table import new_game, random_walk

GAMES = ["evolution", "megafauna"]


@pytest.mark.parametrize("is_standard", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_the_events_account_for_every_change(game, is_standard):
    assert check(game, 5, is_standard) > 500


def told(game, *lineup, **options):
    moves = dinolab.play(game, *lineup, **options).moves
    return " ".join([*moves.says, *(line for events in moves.events for line in events)])


def test_a_meal_names_its_trait_and_an_own_trait_tells_what_it_does():
    rules = {"traits.dew.effects": [{"when": "before_feeding", "plants": 1}], "deck.dew": [3] * 60}
    story = told("evolution", "greedy", "greedy", set=rules)
    assert "Dew acts on" in story
    assert "eats 1 plant from the bank, by Dew" in story


def test_megafauna_tells_its_events_its_fossils_and_the_score_in_parts():
    story = told("megafauna", "dinobot", "dinobot")
    for words in ("Turn 2's event:", "The era ends: Green, with", "for creeples", " wins."):
        assert words in story


@pytest.mark.parametrize("game", [*GAMES, ROOT / "examples" / "pig.py"])
def test_the_page_has_a_frame_for_every_move(game):
    transcript = dinolab.play(game, "random", "random")
    data = transcript.html().partition("const game = ")[2].partition(";\n")[0]
    assert [one["says"] for one in json.loads(data)["frames"][1:]] == list(transcript.moves.says)


@pytest.mark.parametrize("game", GAMES)
def test_any_moment_is_a_position_in_which_dinobot_goes_on_as_it_did(game):
    transcript = dinolab.play(game, "dinobot", "dinobot", seed=2)
    moves, sure = transcript.moves, 0
    for step in range(0, len(moves), 4):
        position = transcript.position(step).to_dict()
        answer = dinolab.position(position, ask="dinobot")
        assert (answer.to_move, moves.move[step] in answer.moves) == (moves.seat[step], True)
        if not any("draws" in line for line in moves.reasons[step]):
            assert moves.move[step] in answer.advice["options"]
            sure += 1
    assert sure > 10


@pytest.mark.parametrize("game", GAMES)
def test_every_move_has_clicks_of_its_own_on_pieces_that_the_mover_sees(game):
    for position in random_walk(new_game(game, 2, 4), 4):
        if position.is_over:
            break
        seat, codes = position.to_move, position.codes
        narrator, board = narrator_for(position.rulebook, position.state), board_now(position, seat)
        clicks = {(*spots, label) for spots, label in (narrator.clicks(seat, one) for one in codes)}
        assert len(clicks) == len(codes)
        drawn = board["board"]
        assert all(f'data-spot="{spot}"' in drawn for *spots, _ in clicks for spot in spots)
        assert narrator.prompt(seat).endswith((".", "?"))
        assert all(narrator.contrast(seat, one, codes[0]).endswith("better") for one in codes[1:])
