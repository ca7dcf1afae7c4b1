"""Greedy's estimate of sixteen species at once, each as one trial changes it."""

from typing import Any

from policies.evolution.estimate import (
    ATTACK_RISK,
    ATTACKS_A_ROUND,
    CARD,
    HIDING,
    SCAVENGING,
    SHARED_MEALS,
    UNSEEN_RISK,
    Outlook,
    Prospect,
)
from policies.evolution.fast.changes import changed_species
from policies.evolution.own_traits import Promise, weigh_trait
from policies.evolution.reading import rivals_of
from sim.evolution.attack import meat_of
from sim.evolution.fast.defences import is_within_reach, strength, sturdiness, wards, wards_at
from sim.evolution.rules import Rules
from sim.evolution.species import has, lacks
from sim.evolution.state import Species
from sim.evolution.traits import Trait
from sim.evolution.view import View
from sim.jit import kernel, members
from sim.jit.lanes import Lanes, as_set, greater, lane_numbers, lesser, sizes_of, where


@kernel
def prospects(view: View, rules: Rules, outlook: Outlook, trials: Lanes) -> Prospect:
    """The prospects of the species that feel these sixteen trials."""
    row = view.rows[view.seat]
    species: Any = changed_species(row, rules, trials, 0)
    left, right = changed_species(row, rules, trials, -1), changed_species(row, rules, trials, 1)
    young = (has(species, Trait.FERTILE) & (view.lake > 0)) * rules.fertile_population
    is_hunter, food = has(species, Trait.CARNIVORE), free_food(rules, outlook, species)
    herd, besides = (species.population + young) * 1.0, lane_numbers() * 0.0
    for trait in members(rules.own_traits):
        if as_set(has(species, trait)):
            grazer, hunter = Promise(), Promise()
            weigh_trait(rules, trait, False, outlook.meal, outlook.rounds_left, grazer)
            weigh_trait(rules, trait, True, outlook.meal, outlook.rounds_left, hunter)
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
    losses = at_stake * exposure(rules, outlook, species, left, right)
    return Prospect(
        where(is_hunter & (fed == 0), 0.0, points - losses),  # it will starve
        where(is_hunter, 0.0, mouths - fed),
        where(is_hunter, 0.0, edge_of(rules, species, right, mouths - fed)),
    )


@kernel
def free_food(rules: Rules, outlook: Outlook, species: Species) -> Lanes:
    carrion = SCAVENGING * outlook.hunters.count * rules.scavenger_meat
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
def exposure(rules: Rules, outlook: Outlook, species: Species, left: Any, right: Any) -> Lanes:
    is_warned = has(left, Trait.WARNING_CALL) | has(right, Trait.WARNING_CALL)
    risk: Lanes = lane_numbers() * 0.0
    for index in range(outlook.hunters.count):
        hunter = outlook.hunters.species[index]
        is_unwarded = wards(hunter, species, right.size > species.size, is_warned, rules) == 0
        is_reached = is_within_reach(species, strength(hunter, rules), rules, 0)
        risk = risk + where(is_unwarded & is_reached, ATTACK_RISK, 0.0)
    protection = (
        sturdiness(species, rules, rules.with_defence_size)
        + sizes_of(species.traits & (HIDING | rules.with_attacker_needs))
        + rules.hard_shell_size * has(species, Trait.HARD_SHELL)
    )
    risk = risk + UNSEEN_RISK / greater(protection, 1)
    is_horned = species.traits & outlook.deterrents != 0
    return lesser(where(is_horned, risk / 2, risk), species.population)


@kernel
def largest_prey_of_each(view: View, rules: Rules, attackers: Any) -> Lanes:
    """`largest_prey` for sixteen species side by side."""
    largest, reach = lane_numbers() * 0, strength(attackers, rules)
    for seat in members(rivals_of(view)):
        row = view.rows[seat]
        for place in range(row.count):
            is_unwarded = wards_at(attackers, row, place, rules) == 0
            is_prey = is_unwarded & is_within_reach(row.species[place], reach, rules, 0)
            largest = greater(largest, meat_of(row.species[place], rules) * is_prey)
    return largest
