"""The rulings in docs/reference/evolution.md, in their order."""

from tests.support.evolution import before_feeding, carnivore, feeding, playing, species


def test_a_meal_triggers_cooperation_once_and_chains_with_the_neighbours_foraging():
    row = [species("cooperation foraging", population=4)] * 2 + [species(population=4)]
    assert feeding(row, lake=9).play("graze 0").each(0, "food") == [2, 2, 1]


def test_a_species_that_took_nothing_triggers_nothing():
    row = [species("cooperation"), species("cooperation", food=1), species()]
    assert feeding(row, lake=9).play("graze 0").each(0, "food") == [1, 1, 0]


def test_foraging_takes_its_plant_before_cooperation_passes_one_on():
    row = [species("cooperation foraging", population=2), species()]
    assert feeding(row, lake=2).play("graze 0").each(0, "food") == [2, 0]


def test_cooperation_that_passes_nothing_sets_off_no_foraging():
    row, rules = [species("cooperation"), species("foraging")], {"cooperation.food": 0}
    assert feeding(row, lake=5, rules=rules).play("graze 0").each(0, "food") == [1, 0]


def test_a_herbivore_takes_meat_through_cooperation():
    table = feeding([carnivore("cooperation"), species(size=3)], [species()])
    assert table.play("attack 0 1.0").each(0, "food") == [1, 1]


def test_moving_stored_fat_is_not_a_meal():
    row = [species("fat_tissue cooperation foraging", population=3, fat=1), species()]
    assert before_feeding(row).each(0, "food") == [1, 0]


def test_the_fat_of_a_replaced_fat_tissue_goes_to_the_bag():
    table = playing([species("fat_tissue", size=3, fat=2)], "horns")
    table.play("trait 0 horns replacing fat_tissue")
    assert (table.bag(0), table.each(0, "fat")) == (2, [0])


def test_meat_and_symbiosis_use_plain_size():
    table = feeding([carnivore(size=6, population=6)], [species("hard_shell")])
    assert table.play("attack 0 1.0").each(0, "food") == [1]
    row = [species("symbiosis", size=2), species("hard_shell")]
    assert "attack 0 1.0" in feeding([carnivore()], row).moves


def test_horns_kill_a_lone_attacker_before_it_eats_and_scavengers_eat_once():
    table = feeding([carnivore()], [species("horns scavenger", population=4)])
    table.play("attack 0 1.0")
    assert (table.row(0), table.bag(0)) == ([], 0)
    assert (table.each(1, "population"), table.each(1, "food")) == ([3], [1])


def test_the_attackers_own_scavenger_counts():
    table = feeding([carnivore("scavenger", population=4)], [species()])
    assert table.play("attack 0 1.0").each(0, "food") == [2]


def test_intelligence_does_not_use_up_the_turn_and_costs_a_card_each_time():
    own = {"species": [species("intelligence", population=5)], "hand": ["horns:3", "horns:4"]}
    table = feeding(own, lake=1).play("intelligence 0 horns", "intelligence 0 horns")
    assert (table["to_move"], table.moves, table.hand(0)) == (0, ["graze 0"], [])


def test_intelligence_is_offered_only_to_a_species_with_room():
    own = {"species": [species("intelligence", food=1), species()], "hand": ["horns:3"]}
    assert feeding(own, lake=1).moves == ["graze 1"]


def test_a_carnivore_may_ignore_only_what_guards_a_possible_prey():
    own = {"species": [carnivore("intelligence")], "hand": ["ambush:0"]}
    row = [species("horns"), species("warning_call", size=3), species("climbing", size=3)]
    ignorable = [move.split()[-1] for move in feeding(own, row).offered("intelligence")]
    assert ignorable == ["horns", "warning_call"]


def test_cards_alike_in_trait_and_number_give_one_move():
    table = playing([species()], "horns:3 horns:3 horns:4")
    assert table.offered("grow") == ["grow 0 horns:3", "grow 0 horns:4"]


def test_a_trait_can_replace_itself_but_never_stand_twice():
    table = playing([species("horns:1 climbing")], "horns:3")
    assert table.offered("trait") == ["trait 0 horns:3 replacing horns"]
