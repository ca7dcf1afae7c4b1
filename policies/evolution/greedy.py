"""What each Evolution move gains, by greedy's estimate."""

from typing import Annotated

from policies.evolution.estimate import (
    CARD,
    KEPT_CARD,
    Outlook,
    Prospect,
    add_prospect,
    row_worth,
    survey,
)
from policies.evolution.reading import expected_lake, grazers_in, largest_prey
from policies.greedy import Gains, estimate_gains
from sim.evolution.cards import NO_TRAIT, Trait, trait_of
from sim.evolution.moves import (
    Kind,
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
from sim.jit import Array, Float, Int64, Record, copy, kernel, record

PLANNED_GROWTH = 2  # population that a player is expected to add after laying its food card
SPECIES_LOST = 2.0  # beyond its traits and its last population
EFFECTS = 2 * MAX_ROW + 2


@record
class Known(Record):
    """The gains of discards, which do not depend on the card that is discarded."""

    effects: Int64  # a set
    gain: Annotated[Array[Float], EFFECTS]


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
    outlook, now, known, row = Outlook(), Prospect(), Known(), Row()
    survey(view, rules, outlook)
    copy(row, view.rows[view.seat])
    for place in range(row.count):
        add_prospect(view, rules, outlook, row, place, 1, now)
    standing = row_worth(now, outlook) + KEPT_CARD * CARD * (outlook.rounds_left > 0)
    for index in range(len(moves)):
        move, kind = moves[index], kind_of(moves[index])
        if kind == Kind.DONE:
            gains.of_move[index] = 0.0
        elif kind == Kind.TRAIT:
            gains.of_move[index] = (
                worth_after_change(view, rules, outlook, row, now, move) - standing
            )
        else:
            effect = 2 * place_of(move) + (kind == Kind.GROW)
            if kind == Kind.SPECIATE:
                effect = 2 * MAX_ROW + side_of(move)
            if known.effects >> effect & 1 == 0:
                known.effects |= 1 << effect
                if kind == Kind.SPECIATE:
                    known.gain[effect] = worth_with_new_species(view, rules, outlook, side_of(move))
                else:
                    known.gain[effect] = worth_after_change(view, rules, outlook, row, now, move)
            gains.of_move[index] = known.gain[effect] - standing


@kernel
def worth_with_new_species(view: View, rules: Rules, outlook: Outlook, side: int) -> float:
    row, total = Row(), Prospect()
    copy(row, view.rows[view.seat])
    add_species(row, rules, side)
    for place in range(row.count):
        add_prospect(view, rules, outlook, row, place, 1, total)
    return row_worth(total, outlook)


@kernel
def worth_after_change(
    view: View, rules: Rules, outlook: Outlook, row: Row, now: Prospect, move: int
) -> float:
    """The row's worth after one species changes. Only a Warning Call is felt by its neighbours."""
    place, kind, total = place_of(move), kind_of(move), Prospect()
    species, trait, replaced = row.species[place], trait_of(card_of(move)), other_trait_of(move)
    reach = int(kind == Kind.TRAIT and Trait.WARNING_CALL in (trait, replaced))
    felt = range(max(place - reach, 0), min(place + reach + 1, row.count))
    copy(total, now)
    for other in felt:
        add_prospect(view, rules, outlook, row, other, -1, total)
    if kind == Kind.TRAIT:
        species.traits = species.traits & ~(1 << replaced) | 1 << trait
        species.card_count += replaced == NO_TRAIT
    species.population += kind == Kind.POPULATE
    species.size += kind == Kind.GROW
    for other in felt:
        add_prospect(view, rules, outlook, row, other, 1, total)
    copy(species, view.rows[view.seat].species[place])
    return row_worth(total, outlook)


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
