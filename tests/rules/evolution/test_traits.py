"""Each of the 17 traits."""

import pytest

from tests.support.evolution import before_feeding, carnivore, feeding, species


def can_attack(attacker, *row, place=0):
    """A hungry grazer beside it keeps the turn with its owner either way."""
    return f"attack 0 1.{place}" in feeding([attacker, species(size=6)], row, lake=1).moves


def test_ambush_ignores_warning_call():
    assert can_attack(carnivore("ambush"), species(), species("warning_call"))


def test_burrowing_is_safe_only_while_fed():
    assert not can_attack(carnivore(), species("burrowing", population=2, food=2))
    assert can_attack(carnivore(), species("burrowing", population=2, food=1))


def test_a_carnivore_attacks_only_what_is_smaller():
    assert can_attack(carnivore(size=3), species(size=2))
    assert not can_attack(carnivore(size=3), species(size=3))


def test_a_carnivore_never_takes_plants_by_any_means():
    assert feeding([carnivore()], [species()], lake=5).offered("graze") == []
    assert before_feeding([carnivore("long_neck")]).each(0, "food") == [0]
    table = feeding([species("cooperation"), carnivore()], lake=5).play("graze 0")
    assert (table.each(0, "food"), table["lake"]) == ([1, 0], 4)


def test_climbing_is_safe_from_an_attacker_that_does_not_climb():
    assert not can_attack(carnivore(), species("climbing"))
    assert can_attack(carnivore("climbing"), species("climbing"))


def test_cooperation_feeds_the_species_on_its_right_from_the_same_source():
    table = feeding([species(), species("cooperation"), species()], lake=5).play("graze 1")
    assert (table.each(0, "food"), table["lake"]) == ([0, 1, 1], 3)
    table = before_feeding([species("cooperation long_neck"), species()], lake=5)
    assert (table.each(0, "food"), table["lake"]) == ([1, 1], 5)


def test_defensive_herding_yields_only_to_a_greater_population():
    assert not can_attack(carnivore(population=2), species("defensive_herding", population=2))
    assert can_attack(carnivore(population=3), species("defensive_herding", population=2))


def test_fat_tissue_stores_food_up_to_its_size_once_fed():
    table = feeding([species("fat_tissue foraging", size=2, food=1, fat=1)], lake=5).play("graze 0")
    assert (table.each(0, "fat"), table["lake"]) == ([2], 4)


def test_fat_moves_to_food_before_feeding_as_far_as_it_is_hungry():
    table = before_feeding([species("fat_tissue", size=4, population=2, fat=3)])
    assert (table.each(0, "food"), table.each(0, "fat")) == ([2], [1])


@pytest.mark.parametrize(("lake", "before", "after"), [(1, 2, 3), (0, 2, 2), (1, 6, 6)])
def test_fertile_grows_if_the_lake_holds_food(lake, before, after):
    table = before_feeding([species("fertile", population=before)], lake=lake)
    assert table.each(0, "population") == [after]


def test_fertile_looks_at_the_lake_before_the_food_cards_are_turned_up():
    own = {"species": [species("fertile")], "food_card": "long_neck:8"}
    assert before_feeding(own, lake=0).each(0, "population") == [1]


def test_foraging_takes_one_more_plant_but_no_more_meat():
    table = feeding([species("foraging", population=4)], lake=5).play("graze 0")
    assert (table.each(0, "food"), table["lake"]) == ([2], 3)
    table = feeding([carnivore("foraging", population=4)], [species()]).play("attack 0 1.0")
    assert table.each(0, "food") == [1]


def test_hard_shell_counts_four_larger():
    assert not can_attack(carnivore(size=5), species("hard_shell"))
    assert can_attack(carnivore(size=6), species("hard_shell"))


def test_horns_cost_the_attacker_a_population_before_it_eats():
    table = feeding([carnivore(size=4, population=3)], [species("horns", size=3, population=2)])
    table.play("attack 0 1.0")
    assert (table.each(0, "population"), table.each(0, "food")) == ([2], [2])


def test_intelligence_gives_a_herbivore_two_plants_from_the_bank_for_a_card():
    own = {"species": [species("intelligence", population=4)], "hand": ["horns:3"]}
    table = feeding(own, lake=1).play("intelligence 0 horns:3")
    assert (table.each(0, "food"), table["lake"], table["discards"]) == ([2], 1, ["horns:3"])


def test_intelligence_lets_a_carnivore_ignore_a_trait_for_this_turn_only():
    own = {"species": [carnivore("intelligence", population=4)], "hand": ["horns:3"]}
    own["species"].append(species(size=6))
    table = feeding(own, [species("climbing", population=3, food=3)], lake=1)
    table.play("intelligence 0 horns:3 ignoring climbing", "attack 0 1.0")
    table.play("attack 0 2.1")
    assert (table["to_move"], table.each(0, "food")) == (0, [1, 0])
    assert "attack 0 1.0" not in table.moves


def test_intelligence_can_ignore_horns():
    own = {"species": [carnivore("intelligence")], "hand": ["horns:3"]}
    table = feeding(own, [species("horns")]).play("intelligence 0 horns ignoring horns")
    assert table.play("attack 0 1.0").each(0, "food") == [1]


def test_long_neck_takes_a_plant_from_the_bank_before_feeding():
    table = before_feeding([species("long_neck", population=3)], lake=2)
    assert (table.each(0, "food"), table["lake"]) == ([1], 2)


def test_pack_hunting_attacks_with_size_plus_population():
    assert can_attack(carnivore("pack_hunting", size=2, population=3), species(size=4))
    assert not can_attack(carnivore("pack_hunting", size=2, population=2), species(size=4))


def test_a_scavenger_takes_one_meat_after_every_attack():
    table = feeding([carnivore()], [species(population=2), species("scavenger", population=3)])
    assert table.play("attack 0 1.0").each(1, "food") == [0, 1]


def test_symbiosis_is_safe_while_the_species_on_its_right_is_larger():
    assert not can_attack(carnivore(), species("symbiosis"), species(size=2))
    assert can_attack(carnivore(), species("symbiosis", size=2), species(size=2))
    assert can_attack(carnivore(), species(size=2), species("symbiosis"), place=1)


def test_warning_call_protects_both_neighbours_but_not_itself():
    row = [species(), species("warning_call"), species(), species()]
    assert feeding([carnivore()], row).offered("attack") == ["attack 0 1.1", "attack 0 1.3"]
