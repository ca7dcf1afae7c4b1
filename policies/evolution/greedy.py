"""What each Evolution move gains, by greedy's estimate."""

from policies.evolution.estimate import CARD
from policies.evolution.own_traits import backlash
from policies.evolution.plays import estimate_plays
from policies.evolution.reading import expected_lake, grazers_in, largest_prey
from policies.greedy import Gains, estimate_gains
from sim.evolution.attack import meat_of
from sim.evolution.moves import (
    Kind,
    card_of,
    kind_of,
    other_trait_of,
    place_of,
    prey_place_of,
    prey_seat_of,
)
from sim.evolution.rules import Rules, When
from sim.evolution.species import has, hunger, room
from sim.evolution.state import Phase, Row, Species
from sim.evolution.traits import NO_TRAIT, Trait
from sim.evolution.view import View
from sim.jit import Array, kernel
from sim.jit.lanes import where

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
        gain += where(seat == view.seat, fed, -fed / (view.seats - 1))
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
    after = largest_prey(view, rules, species, ignored | 1 << other_trait_of(move))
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
def worth_of_plants(rules: Rules, row: Row, place: int, amount: int) -> float:
    worth = 0.0
    while amount > 0 and place < row.count:
        species = row.species[place]
        if has(species, Trait.CARNIVORE) or room(species, rules) == 0:
            break
        foraged = rules.foraging_plants * has(species, Trait.FORAGING)
        worth += worth_of_meal(rules, species, amount + foraged)
        place, amount = place + 1, rules.cooperation_food * has(species, Trait.COOPERATION)
    return worth


@kernel
def gain_of_attack(view: View, rules: Rules, move: int) -> float:
    """Its own losses count in full, and an opponent's as a share of the field."""
    attacker = view.rows[view.seat].species[place_of(move)]
    prey = view.rows[prey_seat_of(move)].species[prey_place_of(move)]
    harm = loss_of_population(rules, prey, 1)
    gain = -harm if prey_seat_of(move) == view.seat else harm / (view.seats - 1)
    if has(prey, Trait.HORNS) and not view.ignored.traits[place_of(move)] >> Trait.HORNS & 1:
        gain -= loss_of_population(rules, attacker, rules.horns_damage)
        if attacker.population <= rules.horns_damage:
            return gain
    if prey.traits & rules.acting[When.ATTACKED]:
        harm = backlash(rules, prey.traits & ~view.ignored.traits[place_of(move)])
        gain -= harm * (rules.population_worth + rules.food_worth)
    return gain + worth_of_meal(rules, attacker, meat_of(prey, rules))


@kernel
def loss_of_population(rules: Rules, species: Species, loss: int) -> float:
    points = float(loss * (rules.population_worth + rules.food_worth))
    return points + loss_of_species(rules, species) if species.population <= loss else points
