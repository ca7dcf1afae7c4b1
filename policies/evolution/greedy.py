"""What each Evolution move gains, by greedy's estimate."""

from policies.evolution.estimate import CARD
from policies.evolution.own_traits import backlash
from policies.evolution.plays import estimate_plays
from policies.evolution.reading import (
    expected_lake,
    grazers_in,
    largest_prey,
    prey_of,
    traits_in_force,
)
from policies.greedy import Gains, estimate_gains
from sim.evolution.attack import meat_of
from sim.evolution.chain import Source
from sim.evolution.meals import amount_for
from sim.evolution.moves import Kind, card_of, kind_of, other_trait_of, place_of, prey_seat_of
from sim.evolution.rules import Rules, When
from sim.evolution.species import hunger, lacks, room
from sim.evolution.state import Phase, Row, Species
from sim.evolution.traits import NO_TRAIT, Trait
from sim.evolution.view import View
from sim.jit import Array, contains, kernel, only

PLANNED_GROWTH = 4  # population that a player is expected to add after laying its food card
SPECIES_LOST = 2.0  # beyond its traits and its last population


@estimate_gains.of(View)
def estimate_evolution(view: View, moves: Array[int], rules: Rules, gains: Gains) -> None:
    if view.phase == Phase.PLAY:
        estimate_plays(view, moves, rules, gains)
    elif view.phase == Phase.FOOD:
        for seat in range(view.seats):
            gains.notes[seat] = grazers_in(view.rows[seat]) + PLANNED_GROWTH
        for index in range(len(moves)):
            gains.of_move[index] = gain_of_food_card(
                view, rules, gains.notes, card_of(moves[index])
            )
    else:
        for index in range(len(moves)):
            gains.of_move[index] = gain_of_feeding(view, rules, moves[index])


@kernel
def gain_of_food_card(view: View, rules: Rules, mouths: Array[float], card: int) -> float:
    """What the lake would feed of its own herbivores, less what it would of an average rival's."""
    share, gain = expected_lake(view, rules, card) / view.seats, 0.0
    for seat in range(view.seats):
        fed = min(share, mouths[seat])
        gain += fed if seat == view.seat else -fed / (view.seats - 1)
    return round(gain * 1024) / 1024  # so that rounding never breaks a true tie


@kernel
def gain_of_feeding(view: View, rules: Rules, move: int) -> float:
    kind, row, place = kind_of(move), view.rows[view.seat], place_of(move)
    species = row.species[place]
    if kind == Kind.GRAZE:
        return worth_of_plants(rules, row, place, 1)
    if kind == Kind.ATTACK:
        return gain_of_attack(view, rules, move)
    if kind == Kind.PASS:
        return 0.0
    card = 0.0 if view.last_round else CARD
    if other_trait_of(move) == NO_TRAIT:
        lake_will_do = view.lake >= hunger(species) * view.seats
        plants = worth_of_plants(rules, row, place, rules.intelligence_plants)
        return -card if lake_will_do and card > 0 else plants - card
    ignored = view.ignored.traits[place]
    before = largest_prey(view, rules, species, ignored)
    after = largest_prey(view, rules, species, ignored | only(other_trait_of(move)))
    return worth_of_meal(rules, species, after) - worth_of_meal(rules, species, before) - card


@kernel
def worth_of_meal(rules: Rules, species: Species, amount: int) -> float:
    """Food keeps population alive, and the first of it the whole species."""
    taken = min(amount, room(species, rules))
    eaten = min(taken, hunger(species))
    saved = loss_of_species(rules, species) if eaten > 0 and species.food == 0 else 0.0
    return taken * rules.food_worth + eaten * rules.population_worth + saved


@kernel
def loss_of_species(rules: Rules, species: Species) -> float:
    return SPECIES_LOST + species.card_count * rules.trait_worth / 2


@kernel
def worth_of_plants(rules: Rules, row: Row, first: int, amount: int) -> float:
    """The worth of one meal, along the whole chain of Cooperation."""
    worth = 0.0
    for place in range(first, row.count):
        species = row.species[place]
        meal = min(amount_for(species, rules, amount, Source.LAKE), room(species, rules))
        worth += worth_of_meal(rules, species, meal)
        if meal == 0 or lacks(species, Trait.COOPERATION):
            break
        amount = rules.cooperation_food
    return worth


@kernel
def gain_of_attack(view: View, rules: Rules, move: int) -> float:
    """An attack's gain. Its own losses count in full, and a rival's as a share of the field."""
    attacker = view.rows[view.seat].species[place_of(move)]
    prey, traits = prey_of(view, move), traits_in_force(view, move)
    harm = loss_of_population(rules, prey, 1)
    gain = -harm if prey_seat_of(move) == view.seat else harm / (view.seats - 1)
    if contains(traits, Trait.HORNS):
        gain -= loss_of_population(rules, attacker, rules.horns_damage)
        if attacker.population <= rules.horns_damage:
            return gain
    if traits & rules.acting[When.ATTACKED]:
        gain -= backlash(rules, traits) * (rules.population_worth + rules.food_worth)
    return gain + worth_of_meal(rules, attacker, meat_of(prey, rules))


@kernel
def loss_of_population(rules: Rules, species: Species, loss: int) -> float:
    points = float(loss * (rules.population_worth + rules.food_worth))
    return points + loss_of_species(rules, species) if species.population <= loss else points
