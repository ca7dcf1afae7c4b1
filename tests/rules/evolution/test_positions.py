import re

import pytest

from sim.errors import InputError
from tests.support.evolution import carnivore, feeding, species, table


@pytest.mark.parametrize(
    ("own", "fields", "message"),
    [
        ([species("horns horns")], {}, "horns twice"),
        ([species("hornz")], {}, "nearest is 'horns'"),
        ([species("horns:x")], {}, "is not a card"),
        ([species("horns:9")], {}, "no horns:9 card"),
        ([species("horns")] * 8, {}, "that many horns"),
        ([species("horns climbing ambush fertile")], {}, "at most 3 traits"),
        ([species(food=2)], {}, "above its population"),
        ([species(fat=1)], {}, "no fat_tissue"),
        ([species("fat_tissue", fat=2)], {}, "more fat than"),
        ([species(size=7)], {}, "size is above"),
        ([species(population=7)], {}, "population is above"),
        ([species(size=0)], {}, "players.0.species.0.size"),
        ([species(sise=2)], {}, "nearest is 'size'"),
        ([species()] * 11, {}, "at most 10"),
        ([species("horns", face_down=["horns"])], {}, "only in the play phase"),
        ([species(food_numbers={"horns": 1})], {}, "not among its traits"),
        ([species("horns:2", food_numbers={"horns": 1})], {}, "two different food numbers"),
        ([species(ignoring=["horns"])], {}, "only an intelligent carnivore"),
        ({"food_card": "horns"}, {}, "food_card"),
        ([], {"to_move": 3}, "to_move must be below 3"),
        ([], {"lake": "3"}, "lake"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(own, fields, message):
    with pytest.raises(InputError, match=re.escape(message)):
        feeding(own, **fields)


def test_an_illegal_move_is_refused_with_the_nearest_legal_one():
    with pytest.raises(InputError, match=r"nearest is 'attack 0 1\.0'"):
        feeding([carnivore()], [species()]).play("attack 0 1.1")
    with pytest.raises(InputError, match="the game is over"):
        table("over", [], []).play("pass")


def test_a_move_may_be_typed_loosely():
    game = table("play", {"species": [species()], "hand": ["hard_shell:3", "ambush:-2"]}, [], [])
    assert game.play(" Trait 0  Hard Shell : 3").each(0, "traits") == [["hard_shell"]]


def test_the_cards_not_shown_are_the_deck_shuffled_by_the_seed():
    first, again, other = (feeding([], seed=seed)["deck"] for seed in (1, 1, 2))
    assert first == again != other
    assert sorted(first) == sorted(other)
    assert len(first) == 129 - 3
