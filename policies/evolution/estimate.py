"""Greedy's estimate of what its row is worth in Evolution, in points, while it plays cards.

A row is worth the food that it can expect this round and the population that this keeps alive,
plus its traits and the cards that its species will draw, less its exposure to carnivores.
"""

from typing import Annotated, Any, NamedTuple

from policies.evolution.changes import changed_species
from policies.evolution.own_traits import Promise, and_their_likes, weigh_trait
from policies.evolution.reading import expected_lake, grazers_in, largest_prey_of_each, rivals_of
from sim.evolution.fast.defences import is_within_reach, strength, sturdiness, wards
from sim.evolution.rules import Rules
from sim.evolution.species import has, lacks
from sim.evolution.state import MAX_ROW, Species
from sim.evolution.traits import Trait
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import Array, Float, Int8, Int32, Record, kernel, members, record
from sim.jit.lanes import (
    LANES,
    Lanes,
    as_set,
    greater,
    lane_numbers,
    lesser,
    side_by_side,
    sizes_of,
    store_where,
    where,
)

LATER_MEALS = 1.0  # the share of the remaining rounds in which a fed population will eat again
CARD = 0.7  # a card in a later round
KEPT_CARD = 0.6  # a card held back now
RIVALS_GROWTH = 2.0  # population that each opponent is expected to add
ATTACK_RISK = 0.6  # that a carnivore able to attack a species does so
UNSEEN_RISK = 0.25  # that a carnivore yet to come attacks an undefended species of size 1
ATTACKS_A_ROUND = 4.0
SCAVENGING = 0.8  # meals for each carnivore at the table
SHARED_MEALS = 0.35  # the share of a cooperator's meals that find its neighbour hungry


@record
class Outlook(Record):
    """What holds for every move of one decision."""

    rounds_left: Float
    meal: Float  # the worth of one population that is fed
    plants: Float  # its share of the lake
    deterrents: Int32  # the traits that make an attacker think twice
    hunter_count: Int8
    hunters: Annotated[
        Array[Int8], MAX_SEATS * MAX_ROW + LANES
    ]  # opposing carnivores: seat * 16 + place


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
        is_hunter = has(side_by_side(row.species), Trait.CARNIVORE)
        outlook.hunter_count = store_where(
            outlook.hunters, outlook.hunter_count, is_hunter, seat << 4 | lane_numbers()
        )
    if not view.last_round:
        dealt = view.seats * rules.cards_dealt + species * rules.cards_per_species
        outlook.rounds_left = 1 if view.next_round_is_last else 1 + view.deck_size // dealt
    outlook.meal = rules.population_worth + rules.food_worth * (
        1 + LATER_MEALS * outlook.rounds_left
    )
    idle_horns = (rules.horns_damage == 0) << Trait.HORNS
    outlook.deterrents = and_their_likes(rules, 1 << Trait.HORNS) & ~idle_horns
    lake = expected_lake(view, rules, view.food_card)
    outlook.plants = max(lake / view.seats, lake - rival_grazers)


@kernel
def row_worth(prospect: Prospect, outlook: Outlook) -> float:
    eaten = min(prospect.appetite, outlook.plants + prospect.edge)
    return float(prospect.points + outlook.meal * eaten)


@kernel
def prospects(view: View, rules: Rules, outlook: Outlook, trials: Lanes) -> Prospect:
    """Of the species that feel these sixteen trials."""
    row = view.rows[view.seat]
    species: Any = changed_species(row, rules, trials, 0)
    left, right = changed_species(row, rules, trials, -1), changed_species(row, rules, trials, 1)
    young = (has(species, Trait.FERTILE) & (view.lake > 0)) * rules.fertile_population
    is_hunter, food = has(species, Trait.CARNIVORE), free_food(rules, outlook, species)
    herd, besides = (species.population + young) * 1.0, lane_numbers() * 0.0
    for trait in members(rules.own_traits):
        if as_set(has(species, trait)):
            grazer, hunter = Promise(), Promise()
            weigh_trait(rules, trait, outlook.meal, outlook.rounds_left, grazer, hunter)
            food = food + has(species, trait) * where(is_hunter, hunter.food, grazer.food)
            herd = herd + has(species, trait) * where(is_hunter, hunter.young, grazer.young)
            besides = besides + has(species, trait) * where(is_hunter, hunter.points, grazer.points)
    mouths = lesser(herd, rules.max_population)
    fed = lesser(mouths, food)
    if as_set(is_hunter):
        meat = ATTACKS_A_ROUND * largest_prey_of_each(view, rules, species)
        fed = where(is_hunter, lesser(mouths, fed + meat), fed)
    draws = outlook.rounds_left * rules.cards_per_species * CARD
    points = outlook.meal * fed + rules.trait_worth * species.card_count + draws + besides
    at_stake = outlook.meal + where(species.population == 1, draws, 0.0)
    losses = at_stake * exposure(view, rules, outlook, species, left, right)
    return Prospect(
        where(is_hunter & (fed == 0), 0.0, points - losses),  # it will starve
        where(is_hunter, 0.0, mouths - fed),
        where(is_hunter, 0.0, edge_of(rules, species, right, mouths - fed)),
    )


@kernel
def free_food(rules: Rules, outlook: Outlook, species: Species) -> Lanes:
    """What it gets without the lake and without hunting."""
    carrion = SCAVENGING * outlook.hunter_count * rules.scavenger_meat
    browses = has(species, Trait.LONG_NECK) & lacks(species, Trait.CARNIVORE)
    forages = browses & has(species, Trait.FORAGING) & (rules.long_neck_plants > 0)
    return (
        species.fat
        + where(has(species, Trait.SCAVENGER), carrion, 0.0)
        + browses * rules.long_neck_plants
        + forages * rules.foraging_plants
    )


@kernel
def edge_of(rules: Rules, species: Species, right: Any, appetite: Lanes) -> Lanes:
    foraged = greater(appetite - 0.5, 0.0) * rules.foraging_plants / (1 + rules.foraging_plants)
    shares = has(species, Trait.COOPERATION) & lacks(right, Trait.CARNIVORE)
    passed_on = lesser(species.population * rules.cooperation_food, right.population)
    return where(has(species, Trait.FORAGING), foraged, 0.0) + SHARED_MEALS * (shares * passed_on)


@kernel
def exposure(
    view: View, rules: Rules, outlook: Outlook, species: Species, left: Any, right: Any
) -> Lanes:
    """The population that it can expect to lose to attacks."""
    is_warned = has(left, Trait.WARNING_CALL) | has(right, Trait.WARNING_CALL)
    risk: Lanes = lane_numbers() * 0.0
    for index in range(outlook.hunter_count):
        hunter = view.rows[outlook.hunters[index] >> 4].species[outlook.hunters[index] & 0xF]
        is_unwarded = wards(hunter, species, right.size > species.size, is_warned, rules) == 0
        is_reached = is_within_reach(species, strength(hunter, rules), rules, 0)
        risk = risk + where(is_unwarded & is_reached, ATTACK_RISK, 0.0)
    protection = (
        sturdiness(species, rules, rules.with_defence_size)
        + sizes_of(species.traits & rules.with_attacker_needs)
        + rules.hard_shell_size * has(species, Trait.HARD_SHELL)
        + has(species, Trait.BURROWING)
        + has(species, Trait.CLIMBING)
        + has(species, Trait.DEFENSIVE_HERDING)
    )
    risk = risk + UNSEEN_RISK / greater(protection, 1)
    is_horned = species.traits & outlook.deterrents != 0
    return lesser(where(is_horned, risk / 2, risk), species.population)
