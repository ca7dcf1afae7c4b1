"""Greedy's estimate of what its row is worth in Evolution, in points, while it plays cards.

A row is worth the food that it can expect this round and the population that this keeps alive,
plus its traits and the cards that its species will draw, less its exposure to carnivores.
"""

from typing import Annotated

from policies.evolution.reading import expected_lake, grazers_in, largest_prey
from sim.evolution.cards import Trait
from sim.evolution.defences import can_attack
from sim.evolution.rules import Rules
from sim.evolution.species import has
from sim.evolution.state import MAX_ROW, Row, Species
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import Array, Float, Int8, Record, count_members, kernel, record

LATER_MEALS = 1.0  # the share of the remaining rounds in which a fed population will eat again
CARD = 0.7  # a card in a later round
KEPT_CARD = 0.6  # a card held back now
RIVALS_GROWTH = 2.0  # population that each opponent is expected to add
ATTACK_RISK = 0.6  # that a carnivore able to attack a species does so
UNSEEN_RISK = 0.25  # that a carnivore yet to come attacks an undefended species of size 1
ATTACKS_A_ROUND = 4.0
SCAVENGING = 0.8  # meals for each carnivore at the table
SHARED_MEALS = 0.35  # the share of a cooperator's meals that find its neighbour hungry
SELF_DEFENCES = 1 << Trait.BURROWING | 1 << Trait.CLIMBING | 1 << Trait.DEFENSIVE_HERDING


@record
class Outlook(Record):
    """What holds for every move of one decision."""

    rounds_left: Float
    meal: Float  # the worth of one population that is fed
    plants: Float  # its share of the lake
    hunter_count: Int8
    hunters: Annotated[Array[Int8], MAX_SEATS * MAX_ROW]  # opposing carnivores: seat * 16 + place


@record
class Prospect(Record):
    """A species' or a row's part in the estimate. Prospects add up."""

    points: Float
    appetite: Float  # plants that it would take from the lake
    edge: Float  # plants that its traits take ahead of the other players


@kernel
def survey(view: View, rules: Rules, outlook: Outlook) -> None:
    species, rival_grazers = 0, 0.0
    for seat in range(view.seats):
        row = view.rows[seat]
        species += row.count
        if seat == view.seat:
            continue
        rival_grazers += grazers_in(row) + RIVALS_GROWTH
        for place in range(row.count):
            if has(row.species[place], Trait.CARNIVORE):
                outlook.hunters[outlook.hunter_count] = seat << 4 | place
                outlook.hunter_count += 1
    if not view.last_round:
        dealt = view.seats * rules.cards_dealt + species * rules.cards_per_species
        outlook.rounds_left = 1 if view.next_round_is_last else 1 + view.deck_size // dealt
    outlook.meal = rules.population_points + rules.food_points * (
        1 + LATER_MEALS * outlook.rounds_left
    )
    lake = expected_lake(view, rules, view.food_card)
    outlook.plants = max(lake / view.seats, lake - rival_grazers)


@kernel
def row_worth(prospect: Prospect, outlook: Outlook) -> float:
    return prospect.points + outlook.meal * min(prospect.appetite, outlook.plants + prospect.edge)


@kernel
def add_to(total: Prospect, part: Prospect, times: int) -> None:
    total.points += times * part.points
    total.appetite += times * part.appetite
    total.edge += times * part.edge


@kernel
def add_prospect(
    view: View, rules: Rules, outlook: Outlook, row: Row, place: int, total: Prospect
) -> None:
    species = row.species[place]
    mouths = float(species.population)
    if has(species, Trait.FERTILE) and view.lake > 0:
        mouths = min(mouths + rules.fertile_population, rules.max_population)
    fed = min(mouths, free_food(rules, outlook, species))
    if has(species, Trait.CARNIVORE):
        fed = min(mouths, fed + ATTACKS_A_ROUND * largest_prey(view, rules, species, 0))
        if fed == 0:
            return  # it will starve
    else:
        total.appetite += mouths - fed
        total.edge += edge_of(rules, row, place, mouths - fed)
    draws = outlook.rounds_left * rules.cards_per_species * CARD
    points = outlook.meal * fed + rules.trait_points * species.card_count + draws
    at_stake = outlook.meal + (draws if species.population == 1 else 0.0)
    total.points += points - at_stake * exposure(view, rules, outlook, row, place)


@kernel
def free_food(rules: Rules, outlook: Outlook, species: Species) -> float:
    """What it gets without the lake and without hunting."""
    food = float(species.fat)
    if has(species, Trait.SCAVENGER):
        food += SCAVENGING * outlook.hunter_count * rules.scavenger_meat
    if has(species, Trait.LONG_NECK) and not has(species, Trait.CARNIVORE):
        food += rules.long_neck_plants
        if has(species, Trait.FORAGING) and rules.long_neck_plants > 0:
            food += rules.foraging_plants
    return food


@kernel
def edge_of(rules: Rules, row: Row, place: int, appetite: float) -> float:
    species, edge = row.species[place], 0.0
    if has(species, Trait.FORAGING):
        edge += max(appetite - 0.5, 0.0) * rules.foraging_plants / (1 + rules.foraging_plants)
    if has(species, Trait.COOPERATION) and place + 1 < row.count:
        neighbour = row.species[place + 1]
        if not has(neighbour, Trait.CARNIVORE):
            passed_on = min(species.population * rules.cooperation_food, neighbour.population)
            edge += SHARED_MEALS * passed_on
    return edge


@kernel
def exposure(view: View, rules: Rules, outlook: Outlook, row: Row, place: int) -> float:
    """The population that it can expect to lose to attacks."""
    species, risk = row.species[place], 0.0
    for index in range(outlook.hunter_count):
        hunter = view.rows[outlook.hunters[index] >> 4].species[outlook.hunters[index] & 0xF]
        risk += ATTACK_RISK * can_attack(hunter, row, place, rules, 0)
    size = species.size + rules.hard_shell_size * has(species, Trait.HARD_SHELL)
    defences = count_members(species.traits & SELF_DEFENCES)
    risk += UNSEEN_RISK / (size + defences)
    is_horned = has(species, Trait.HORNS) and rules.horns_damage > 0
    return min(risk / 2 if is_horned else risk, species.population)
