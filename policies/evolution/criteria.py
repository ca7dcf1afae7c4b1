"""Dinobot's criteria in Evolution. `wording.toml` says each in words, and which list may use it."""

from typing import Any

from policies.dinobot.registry import Criterion, marked
from policies.evolution.judging import (
    STAPLES,
    bank_plants_with,
    chances_to_eat,
    costs_its_own,
    growth_it_can_feed,
    helpers_at,
    leader_of,
    would_be_safe,
)
from policies.evolution.own_traits import and_their_likes
from policies.evolution.reading import (
    grazers_in,
    plants_taken,
    threatened_places,
)
from sim.evolution.attack import meat_of
from sim.evolution.cards import food_of, trait_of
from sim.evolution.moves import (
    Kind,
    Side,
    card_of,
    kind_of,
    place_of,
    prey_place_of,
    prey_seat_of,
    side_of,
)
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger, room
from sim.evolution.state import Species
from sim.evolution.traits import Family, Trait
from sim.evolution.view import View
from sim.jit import Code, kernel
from sim.jit.lanes import (
    Lanes,
    look_up,
    side_by_side,
    sizes_of,
    where,
)
from sim.seats import seats_after

MEAT_EATERS = 1 << Trait.CARNIVORE | 1 << Trait.PACK_HUNTING | 1 << Trait.SCAVENGER
SHELTERS = 1 << Trait.CLIMBING | 1 << Trait.WARNING_CALL | 1 << Trait.HARD_SHELL

of_a_move, of_sixteen = marked(Criterion()), marked(Criterion(is_at_once=True))
with_context = marked(Criterion(is_at_once=True, takes_context=True))


class Arrow(Code):
    LEFT = 1
    RIGHT = 2


@kernel
def has_card_among(moves: Lanes, traits: int) -> Lanes:
    return traits >> trait_of(card_of(moves)) & 1


@kernel
def own(view: View) -> Any:
    """Its species, side by side."""
    return side_by_side(view.rows[view.seat].species)


@kernel
def prey_of(view: View, attack: int) -> Species:
    return view.rows[prey_seat_of(attack)].species[prey_place_of(attack)]


# Of the card


@of_sixteen
def suits_row(view: View, rules: Rules, moves: Lanes) -> Lanes:
    needs_more = grazers_in(view.rows[view.seat]) > grazers_in(view.rows[leader_of(view)])
    return where(needs_more, 1, -1) * food_of(card_of(moves))


@of_sixteen
def highest_food(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return food_of(card_of(moves))


@of_sixteen
def lowest_food(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return -food_of(card_of(moves))


@of_sixteen
def red_card(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, rules.families[Family.RED])


@of_sixteen
def yellow_card(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, rules.families[Family.YELLOW])


@of_sixteen
def not_green(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, ~rules.families[Family.GREEN])


@of_sixteen
def staple(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, and_their_likes(rules, STAPLES))


@of_sixteen
def keep_staples(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, ~and_their_likes(rules, STAPLES))


@of_sixteen
def keep_red(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, ~rules.families[Family.RED])


@of_sixteen
def meat_eater(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, MEAT_EATERS)


@of_sixteen
def keep_meat_eaters(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, ~MEAT_EATERS)


@of_sixteen
def long_neck(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, 1 << Trait.LONG_NECK)


@of_sixteen
def shelter(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, SHELTERS)


@of_sixteen
def keep_shelters(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return has_card_among(moves, ~SHELTERS)


# Of the species


@with_context
def most_newborns(view: View, context: Any, moves: Lanes) -> Lanes:
    is_eager = context.params.switches.hunt != 0
    return look_up(growth_it_can_feed(view, context.rules, is_eager), place_of(moves))


@of_sixteen
def least_present(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(-own(view).population, place_of(moves))


@of_sixteen
def most_present(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(own(view).population, place_of(moves))


@of_sixteen
def most_organs(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(own(view).card_count, place_of(moves))


@of_sixteen
def fewest_organs(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(-own(view).card_count, place_of(moves))


@of_sixteen
def most_staples(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(sizes_of(own(view).traits & and_their_likes(rules, STAPLES)), place_of(moves))


@of_sixteen
def carnivore(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(where(has(own(view), Trait.CARNIVORE), 1, 0), place_of(moves))


@of_sixteen
def herbivore(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(where(has(own(view), Trait.CARNIVORE), 0, 1), place_of(moves))


@of_sixteen
def threatened(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return threatened_places(view, rules) >> place_of(moves) & 1


@of_sixteen
def safe(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return ~threatened_places(view, rules) >> place_of(moves) & 1


@of_sixteen
def largest(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(own(view).size, place_of(moves))


@of_sixteen
def smallest(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(-own(view).size, place_of(moves))


@of_sixteen
def unfed(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(where(own(view).food == 0, 1, 0), place_of(moves))


@of_sixteen
def hungry(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return look_up(where(hunger(own(view)) > 0, 1, 0), place_of(moves))


@of_sixteen
def leftmost(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return -place_of(moves)


# Of the whole move


@of_a_move
def fewest_chances(view: View, rules: Rules, move: int) -> int:
    return -chances_to_eat(view, rules, place_of(move))


@of_a_move
def no_own_losses(view: View, rules: Rules, move: int) -> bool:
    return not costs_its_own(view, rules, move)


@of_a_move
def strike_leader(view: View, rules: Rules, move: int) -> bool:
    return kind_of(move) == Kind.ATTACK and prey_seat_of(move) == leader_of(view)


@of_a_move
def most_food(view: View, rules: Rules, move: int) -> int:
    row = view.rows[view.seat]
    if kind_of(move) != Kind.ATTACK:
        return plants_taken(rules, row, place_of(move), 1)
    return min(meat_of(prey_of(view, move), rules), room(row.species[place_of(move)], rules))


@of_a_move
def kill(view: View, rules: Rules, move: int) -> bool:
    is_on_a_rival = kind_of(move) == Kind.ATTACK and prey_seat_of(move) != view.seat
    return is_on_a_rival and prey_of(view, move).population == 1


@of_a_move
def beside_helper(view: View, rules: Rules, move: int) -> int:
    return helpers_at(rules, view.rows[view.seat], side_of(move))


@of_a_move
def right_end(view: View, rules: Rules, move: int) -> bool:
    return side_of(move) == Side.RIGHT


@of_a_move
def stops_attack(view: View, rules: Rules, move: int) -> bool:
    return would_be_safe(view, rules, place_of(move), trait_of(card_of(move)))


@of_a_move
def pays_at_once(view: View, rules: Rules, move: int) -> int:
    return bank_plants_with(rules, view.rows[view.seat], place_of(move), trait_of(card_of(move)))


@with_context
def arrow(view: View, context: Any, moves: Lanes) -> Lanes:
    """Its own species first. Then the prey, with the rows laid end to end from its own."""
    points = context.memory.card.arrow
    prey = seats_after(view, prey_seat_of(moves)) << 4 | prey_place_of(moves)
    rightwards = place_of(moves) << 8 | where(kind_of(moves) == Kind.ATTACK, prey, 0)
    rightwards = where(kind_of(moves) == Kind.SPECIATE, side_of(moves), rightwards)
    return where(points == Arrow.RIGHT, rightwards, where(points == Arrow.LEFT, -rightwards, 0))
