"""What each Evolution move gains, by greedy's estimate."""

from typing import Annotated

from policies.evolution.estimate import (
    CARD,
    KEPT_CARD,
    Outlook,
    Prospect,
    add_prospect,
    add_to,
    row_worth,
    survey,
)
from policies.evolution.reading import expected_lake, grazers_in, largest_prey
from policies.greedy import Gains, estimate_gains
from sim.evolution.cards import NO_TRAIT, TRAITS, Trait, trait_of
from sim.evolution.moves import (
    Kind,
    Side,
    card_of,
    kind_of,
    other_trait_of,
    place_of,
    prey_place_of,
    prey_seat_of,
    side_of,
)
from sim.evolution.rules import Rules
from sim.evolution.species import add_species, has, hunger, room
from sim.evolution.state import MAX_ROW, Phase, Row, Species
from sim.evolution.view import View
from sim.jit import Array, Float, Int32, Record, copy, kernel, members, record

PLANNED_GROWTH = 4  # population that a player is expected to add after laying its food card
SPECIES_LOST = 2.0  # beyond its traits and its last population
# Each distinct change to a species has a number: these, or a trait that it gains or loses.
POPULATED, GROWN, SPECIATED = TRAITS + 1, TRAITS + 2, TRAITS + 3
CHANGES = 32


@record
class Plan(Record):
    """One decision of the play phase. Many moves make the same change, which is judged once."""

    outlook: Outlook
    row: Row  # a copy, to try changes on
    total: Prospect
    worth: Float
    parts: Annotated[Array[Prospect], MAX_ROW]
    judged: Annotated[Array[Int32], MAX_ROW]  # for each species, a set of changes


@estimate_gains.of(View)
def estimate_evolution(view: View, moves: Array[int], rules: Rules, gains: Gains) -> None:
    if view.phase == Phase.PLAY:
        estimate_plays(view, moves, rules, gains)
        return
    for index in range(len(moves)):
        if view.phase == Phase.FOOD:
            gains.of_move[index] = gain_of_food_card(view, rules, card_of(moves[index]))
        else:
            gains.of_move[index] = gain_of_feeding(view, rules, moves[index])


@kernel
def gain_of_food_card(view: View, rules: Rules, card: int) -> float:
    """What the lake would feed of its own herbivores, less what it would of an average rival's."""
    share, gain = expected_lake(view, rules, card) / view.seats, 0.0
    for seat in range(view.seats):
        fed = min(share, grazers_in(view.rows[seat]) + PLANNED_GROWTH)
        gain += fed if seat == view.seat else -fed / (view.seats - 1)
    return round(gain * 1024) / 1024  # so that rounding never breaks a true tie


@kernel
def estimate_plays(view: View, moves: Array[int], rules: Rules, gains: Gains) -> None:
    """Replacing a trait counts as losing one and gaining the other."""
    plan = Plan()
    survey(view, rules, plan.outlook)
    copy(plan.row, view.rows[view.seat])
    for place in range(plan.row.count):
        add_prospect(view, rules, plan.outlook, plan.row, place, plan.parts[place])
        add_to(plan.total, plan.parts[place], 1)
    plan.worth = row_worth(plan.total, plan.outlook)

    for move in moves[: len(moves) - 1]:
        plan.judged[place_of(move)] |= 1 << change_of(move) | 1 << replaced_by(move)
    for place in range(max(plan.row.count, 1)):
        gains.notes[place * CHANGES + NO_TRAIT] = 0.0
        for change in members(plan.judged[place] & ~(1 << NO_TRAIT)):
            gains.notes[place * CHANGES + change] = gain_of_change(view, rules, plan, place, change)

    card = KEPT_CARD * (plan.outlook.rounds_left > 0)
    for index in range(len(moves) - 1):
        move, start = moves[index], place_of(moves[index]) * CHANGES
        gain = gains.notes[start + change_of(move)] + gains.notes[start + replaced_by(move)]
        gains.of_move[index] = gain * (change_of(move) != replaced_by(move)) - card
    gains.of_move[len(moves) - 1] = 0.0  # done comes last


@kernel
def change_of(move: int) -> int:
    kind = kind_of(move)
    discarded_for = POPULATED + kind - Kind.POPULATE + side_of(move)
    return trait_of(card_of(move)) if kind == Kind.TRAIT else discarded_for


@kernel
def replaced_by(move: int) -> int:
    return other_trait_of(move) * (kind_of(move) == Kind.TRAIT)


@kernel
def gain_of_change(view: View, rules: Rules, plan: Plan, place: int, change: int) -> float:
    """Only a Warning Call and a new species are felt by the neighbours."""
    row, total = plan.row, Prospect()
    species = row.species[place]
    copy(total, plan.total)
    first, last, shift = place, place, 0
    if change >= SPECIATED:
        add_species(row, rules, change - SPECIATED)
        shift = int(change - SPECIATED == Side.LEFT)
        first = 0 if shift else max(row.count - 2, 0)
        last = 0 if shift else row.count - 1
    elif change >= POPULATED:
        species.population += change == POPULATED
        species.size += change == GROWN
    else:
        species.card_count += -1 if has(species, change) else 1
        species.traits ^= 1 << change
        if change == Trait.WARNING_CALL:
            first, last = max(place - 1, 0), min(place + 1, row.count - 1)
    for felt in range(first, last + 1):
        add_to(total, plan.parts[felt], shift - 1)  # a newcomer on the left replaces nothing
        add_prospect(view, rules, plan.outlook, row, felt, total)
    copy(row, view.rows[view.seat])
    return row_worth(total, plan.outlook) - plan.worth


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
    return taken * rules.food_points + eaten * rules.population_points + saved


@kernel
def loss_of_species(rules: Rules, species: Species) -> float:
    return SPECIES_LOST + species.card_count * rules.trait_points / 2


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
    return gain + worth_of_meal(rules, attacker, prey.size)


@kernel
def loss_of_population(rules: Rules, species: Species, loss: int) -> float:
    points = float(loss * (rules.population_points + rules.food_points))
    return points + loss_of_species(rules, species) if species.population <= loss else points
