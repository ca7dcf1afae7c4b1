"""The phases of a round, extinction, the end and the score."""

import pytest

from sim.outcomes import winners
from tests.support.evolution import before_feeding, carnivore, feeding, playing, species, table
from tests.support.table import new_game

FED = species(size=6, food=1)


def hand_sizes(game):
    return [len(player["hand"]) for player in game["players"]]


def test_the_deal_gives_a_species_to_whoever_has_none_then_three_cards_and_one_a_species():
    game = table("deal", [], [species(), species()], [species()])
    assert (hand_sizes(game), game["phase"]) == ([4, 5, 4], "food")
    assert (game.each(0, "size"), game.each(0, "population")) == ([1], [1])


@pytest.mark.parametrize(("players", "aside"), [(2, 40), (3, 0)])
def test_two_players_set_forty_cards_aside(players, aside):
    assert len(new_game("evolution", players, 0).document()["set_aside"]) == aside


def test_two_players_have_two_traits_a_species():
    own = {"species": [species("horns climbing")], "hand": ["ambush:0"]}
    assert "trait 0 ambush:0" not in table("play", own, []).moves
    assert "trait 0 ambush:0" in table("play", own, [], []).moves


def test_food_cards_are_laid_in_turn_from_the_first_player():
    game = table("food", *[{"hand": [f"horns:{n}", "climbing"]} for n in (1, 2, 3)], first=1)
    game.play("food horns:2", "food horns:3", "food horns:1")
    assert (game["phase"], game["to_move"], game.player(0)["food_card"]) == ("play", 1, "horns:1")


@pytest.mark.parametrize(
    ("card", "lake"), [("long_neck:8", 10), ("ambush:-1", 1), ("ambush:-3", 0)]
)
def test_the_food_cards_add_to_the_lake_which_never_goes_below_zero(card, lake):
    game = before_feeding({"food_card": card}, lake=2)
    assert (game["lake"], game["discards"]) == (lake, [card])


def test_a_card_buys_a_population_a_size_or_a_species_at_either_end():
    game = playing([species(size=2)], "horns:1 horns:2 horns:3 horns:4 horns:5")
    game.play("populate 0 horns", "grow 0 horns", "speciate left horns", "speciate right horns")
    assert (game.each(0, "size"), game.each(0, "population")) == ([1, 3, 1], [1, 2, 1])
    assert len(game["discards"]) == 4


def test_size_population_traits_and_the_row_have_limits():
    full = species("horns climbing fertile", size=6, population=6)
    game = playing([full] + [species()] * 9, "ambush:0")
    assert game.offered("populate 0") == game.offered("grow 0") == game.offered("speciate") == []
    assert all("replacing" in move for move in game.offered("trait 0"))


def test_a_trait_may_replace_another_on_a_species_that_is_not_full():
    game = playing([species("climbing:1")], "ambush:0").play("trait 0 ambush replacing climbing")
    assert (game.each(0, "traits"), game["discards"]) == ([["ambush"]], ["climbing:1"])


def test_a_player_keeps_the_cards_that_it_does_not_play():
    game = playing([species()], "ambush:0").play("done")
    assert (game["to_move"], game.hand(0)) == (1, ["ambush:0"])


def test_traits_lie_face_down_until_all_have_played():
    game = playing([species(population=2)], "long_neck").play("trait 0 long_neck")
    assert game.each(0, "face_down") == [["long_neck"]]
    assert game.play("done").bag(0) == 1


def test_fertile_acts_before_fat_and_fat_before_long_neck():
    one = species("fertile fat_tissue long_neck", size=2, fat=2)
    game = before_feeding([one], lake=1)
    assert [game.row(0)[0][key] for key in ("population", "food", "fat")] == [2, 2, 1]


def test_a_hungry_species_must_feed_even_at_a_loss():
    assert feeding([carnivore(), species(food=1)]).moves == ["attack 0 0.1"]


def test_storing_fat_and_intelligence_are_optional():
    assert feeding([species("fat_tissue", food=1)], lake=1).moves == ["graze 0", "pass"]
    own = {"species": [species("intelligence")], "hand": ["horns:3"]}
    assert feeding(own).moves == ["intelligence 0 horns:3", "pass"]
    assert feeding([carnivore("fat_tissue", food=1)], [species()]).moves[-1] == "pass"


def test_feeding_ends_only_when_all_pass_one_after_another():
    storer = [species("fat_tissue", size=3, food=1)]
    game = table("feed", storer, storer, [FED], lake=5).play("pass", "graze 0", "pass")
    assert (game["phase"], game["to_move"]) == ("feed", 1)
    assert game.play("pass")["phase"] == "food"


def test_an_attack_takes_one_population_and_gives_the_preys_size_in_meat():
    game = feeding([carnivore(size=5, population=6)], [species(size=4, population=3, food=3)])
    game.play("attack 0 1.0")
    assert (game.each(0, "food"), game.each(1, "population"), game.bag(1)) == ([4], [2], 1)


def test_the_attacker_still_eats_after_its_own_row_closes_up():
    game = feeding([species(size=2, food=1), carnivore(population=3), species(size=5, food=1)])
    assert game.play("attack 1 0.0").each(0, "food") == [2, 1]


def test_extinction_bags_food_and_fat_and_draws_a_card_for_each_trait():
    game = feeding([carnivore()], [species("fat_tissue fertile", size=2, food=1, fat=2)])
    game.play("attack 0 1.0")
    assert (game.row(1), game.bag(1), len(game.hand(1)), len(game["discards"])) == ([], 3, 2, 2)


def test_at_the_end_population_falls_to_food_and_the_next_seat_is_first():
    game = table("feed", [species(population=4, food=2), species("horns")], [FED], [FED])
    assert (game.each(0, "population"), game.each(0, "food"), game.bag(0)) == ([2], [0], 2)
    assert (game["first"], game["round"], hand_sizes(game)) == (1, 2, [5, 4, 4])


def test_the_round_in_which_the_deal_empties_the_deck_is_the_last():
    assert not table("deal", [], [], [], deck=["carnivore"] * 12)["last_round"]
    game = table("deal", [], [], [], deck=["carnivore"] * 11)
    assert (game["last_round"], hand_sizes(game)) == (True, [4, 4, 4])


def test_a_card_is_not_drawn_when_there_are_no_discards_either():
    rules = {"deal.cards": 20, "deal.cards_per_species": 20}
    assert hand_sizes(table("deal", [], [], [], [], rules=rules)) == [40, 40, 40, 9]


@pytest.mark.parametrize(("rule", "phase"), [("this_round", "over"), ("next_round", "food")])
def test_the_deck_running_out_outside_the_deal(rule, phase):
    game = table("feed", [species("horns")], [FED], [FED], deck=[], rules={"late_reshuffle": rule})
    assert (game["phase"], game["last_round"]) == (phase, True)


def test_the_score_is_food_fat_population_and_traits():
    own = {"bag": 7, "species": [species("fat_tissue horns", size=3, population=2, fat=3)]}
    assert table("over", own, []).scores == [14, 0]


@pytest.mark.parametrize(
    ("rival", "rules", "won"),
    [
        ({"bag": 1, "species": [species(population=3)]}, {}, 0b01),
        ({"bag": 2, "species": [species("climbing")]}, {}, 0b01),
        ({"species": [species("climbing", population=3)]}, {}, 0b10),
        ({"bag": 1, "species": [species("climbing", population=2)]}, {}, 0b11),
        ({"bag": 4}, {"tie_break": False}, 0b11),
    ],
)
def test_a_tie_goes_to_traits_then_population_and_is_otherwise_shared(rival, rules, won):
    game = table(
        "over", {"bag": 1, "species": [species("horns", population=2)]}, rival, rules=rules
    )
    assert game.scores == [4, 4]
    assert winners(game.position.state, game.position.rules, 2) == won


def test_the_rules_file_sets_the_numbers():
    rules = {"foraging.plants": 3, "score.food": 2, "head_start": [5, 0, 0]}
    game = feeding([species("foraging", population=6)], lake=9, rules=rules).play("graze 0")
    assert (game.each(0, "food"), game.scores[0]) == ([4], 17)
