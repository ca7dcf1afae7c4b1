"""Greedy's estimate of what its row is worth in Evolution, in points, while it plays cards.

A row is worth the food that it can expect this round and the population that this keeps alive,
plus its traits and the cards that its species will draw, less its exposure to carnivores.
"""

from typing import Any, NamedTuple

from policies.evolution.own_traits import Promise, and_their_likes, weigh_trait
from policies.evolution.reading import (
    Hunters,
    expected_lake,
    grazers_in,
    largest_prey,
    list_hunters,
    rivals_of,
)
from sim.evolution.defences import can_attack, size_in_defence
from sim.evolution.rules import Rules
from sim.evolution.species import has, lacks
from sim.evolution.state import Row, Species
from sim.evolution.traits import Trait
from sim.evolution.view import View
from sim.jit import Float, Int32, Record, count_members, kernel, members, only, record, without

LATER_MEALS = 1.0  # the share of the remaining rounds in which a fed population will eat again
CARD = 0.7  # a card in a later round
KEPT_CARD = 0.6  # a card held back now
RIVALS_GROWTH = 2.0  # population that each opponent is expected to add
ATTACK_RISK = 0.6  # that a carnivore able to attack a species does so
UNSEEN_RISK = 0.25  # that a carnivore yet to come attacks an undefended species of size 1
ATTACKS_A_ROUND = 4.0
SCAVENGING = 0.8  # meals for each carnivore at the table
SHARED_MEALS = 0.35  # the share of a cooperator's meals that find its neighbour hungry
HIDING = only(Trait.BURROWING) | only(Trait.CLIMBING) | only(Trait.DEFENSIVE_HERDING)


@record
class Outlook(Record):
    """What holds for every move of one decision."""

    rounds_left: Float
    meal: Float  # the worth of one population that is fed
    plants: Float  # its share of the lake
    deterrents: Int32  # the traits that make an attacker think twice
    hunters: Hunters


class Prospect(NamedTuple):
    """A species' or a row's part in the estimate. Prospects add up."""

    points: Any
    appetite: Any  # plants that it would take from the lake
    edge: Any  # plants that its traits take ahead of the other players


@kernel
def survey(view: View, rules: Rules, outlook: Outlook) -> None:
    species, rival_grazers = view.rows[view.seat].count, 0.0
    for seat in members(rivals_of(view)):
        row = view.rows[seat]
        species += row.count
        rival_grazers += grazers_in(row) + RIVALS_GROWTH
    list_hunters(view, outlook.hunters)
    if not view.last_round:
        dealt = view.seats * rules.cards_dealt + species * rules.cards_per_species
        outlook.rounds_left = 1 if view.next_round_is_last else 1 + view.deck_size // dealt
    outlook.meal = rules.population_worth + rules.food_worth * (
        1 + LATER_MEALS * outlook.rounds_left
    )
    outlook.deterrents = and_their_likes(rules, only(Trait.HORNS))
    if rules.horns_damage == 0:
        outlook.deterrents = without(outlook.deterrents, only(Trait.HORNS))
    lake = expected_lake(view, rules, view.food_card)
    outlook.plants = max(lake / view.seats, lake - rival_grazers)


@kernel
def row_worth(prospect: Prospect, outlook: Outlook) -> float:
    eaten = min(prospect.appetite, outlook.plants + prospect.edge)
    return float(prospect.points + outlook.meal * eaten)


@kernel
def prospect_of(view: View, rules: Rules, outlook: Outlook, row: Row, place: int) -> Prospect:
    """The prospect of one species, in its own row or in a changed copy of it."""
    species = row.species[place]
    is_hunter, food = has(species, Trait.CARNIVORE), free_food(rules, outlook, species)
    herd, besides = float(species.population), 0.0
    if has(species, Trait.FERTILE) and view.lake > 0:
        herd += rules.fertile_population
    for trait in members(species.traits & rules.own_traits):
        promise = Promise()
        weigh_trait(rules, trait, is_hunter, outlook.meal, outlook.rounds_left, promise)
        food, herd, besides = food + promise.food, herd + promise.young, besides + promise.points
    mouths = min(herd, rules.max_population)
    fed = min(mouths, food)
    if is_hunter:
        fed = min(mouths, fed + ATTACKS_A_ROUND * largest_prey(view, rules, species, 0))
    draws = outlook.rounds_left * rules.cards_per_species * CARD
    points = outlook.meal * fed + rules.trait_worth * species.card_count + draws + besides
    at_stake = outlook.meal + draws if species.population == 1 else outlook.meal
    points -= at_stake * exposure(rules, outlook, row, place)
    if is_hunter:
        return Prospect(points if fed != 0 else 0.0, 0.0, 0.0)  # without food it will starve
    return Prospect(points, mouths - fed, edge_of(rules, row, place, mouths - fed))


@kernel
def free_food(rules: Rules, outlook: Outlook, species: Species) -> float:
    """What it gets without the lake and without hunting."""
    food = float(species.fat)
    if has(species, Trait.SCAVENGER):
        food += SCAVENGING * outlook.hunters.count * rules.scavenger_meat
    if has(species, Trait.LONG_NECK) and lacks(species, Trait.CARNIVORE):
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
        right, passed_on = row.species[place + 1], species.population * rules.cooperation_food
        if lacks(right, Trait.CARNIVORE):
            edge += SHARED_MEALS * min(passed_on, right.population)
    return edge


@kernel
def exposure(rules: Rules, outlook: Outlook, row: Row, place: int) -> float:
    """The population that it can expect to lose to attacks."""
    species, risk = row.species[place], 0.0
    for index in range(outlook.hunters.count):
        if can_attack(outlook.hunters.species[index], row, place, rules, 0):
            risk += ATTACK_RISK
    hiding = count_members(species.traits & (HIDING | rules.with_attacker_needs))
    risk += UNSEEN_RISK / max(size_in_defence(species, rules, 0) + hiding, 1)
    if species.traits & outlook.deterrents:
        risk /= 2
    return min(risk, species.population)
