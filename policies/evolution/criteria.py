"""Dinobot's criteria in Evolution. `wording.toml` says each in words, and which list may use it.

Each rates one move, and the highest stays. Compiled code gives a criterion that is `at_once`
sixteen moves together, so it either has no `if` on its move or has a twin in `fast/dinobot.py`.
"""

from typing import Any

from policies.dinobot.registry import Criterion, marked
from policies.evolution.judging import (
    STAPLES,
    bank_plants_with,
    chances_to_eat,
    costs_its_own,
    helpers_at,
    leader_of,
    spare_food,
    would_be_safe,
)
from policies.evolution.own_traits import and_their_likes
from policies.evolution.reading import grazers_in, plants_taken, prey_of, threatened_places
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
from sim.evolution.species import has, hunger, lacks, room
from sim.evolution.state import MAX_ROW, Species
from sim.evolution.traits import Family, Trait
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import Code, contains, count_members, kernel, only
from sim.seats import seats_after

MEAT_EATERS = 1 << Trait.CARNIVORE | 1 << Trait.PACK_HUNTING | 1 << Trait.SCAVENGER
SHELTERS = 1 << Trait.CLIMBING | 1 << Trait.WARNING_CALL | 1 << Trait.HARD_SHELL

of_a_move, at_once = marked(Criterion()), marked(Criterion(is_at_once=True))


class Arrow(Code):
    LEFT = 1
    RIGHT = 2


@kernel
def has_card_among(move: int, traits: int) -> int:
    return contains(traits, trait_of(card_of(move)))


@kernel
def mover(view: View, move: int) -> Species:
    """The species that the move is for. Only for criteria that are `at_once`, as is its twin."""
    return view.rows[view.seat].species[place_of(move)]


# Of the card


@at_once
def suits_row(view: View, rules: Rules, move: int) -> int:
    if grazers_in(view.rows[view.seat]) > grazers_in(view.rows[leader_of(view)]):
        return food_of(card_of(move))
    return -food_of(card_of(move))


@at_once
def highest_food(view: View, rules: Rules, move: int) -> int:
    return food_of(card_of(move))


@at_once
def lowest_food(view: View, rules: Rules, move: int) -> int:
    return -food_of(card_of(move))


@at_once
def red_card(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, rules.families[Family.RED])


@at_once
def yellow_card(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, rules.families[Family.YELLOW])


@at_once
def not_green(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, ~rules.families[Family.GREEN])


@at_once
def staple(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, and_their_likes(rules, STAPLES))


@at_once
def keep_staples(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, ~and_their_likes(rules, STAPLES))


@at_once
def keep_red(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, ~rules.families[Family.RED])


@at_once
def meat_eater(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, MEAT_EATERS)


@at_once
def keep_meat_eaters(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, ~MEAT_EATERS)


@at_once
def long_neck(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, only(Trait.LONG_NECK))


@at_once
def shelter(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, SHELTERS)


@at_once
def keep_shelters(view: View, rules: Rules, move: int) -> int:
    return has_card_among(move, ~SHELTERS)


# Of the species


@marked(Criterion(is_at_once=True, takes_context=True))
def most_newborns(view: View, context: Any, move: int) -> int:
    return spare_food(view, context.rules, place_of(move), context.params.switches.hunt != 0)


@at_once
def least_present(view: View, rules: Rules, move: int) -> int:
    return -mover(view, move).population


@at_once
def most_present(view: View, rules: Rules, move: int) -> int:
    return mover(view, move).population


@at_once
def most_organs(view: View, rules: Rules, move: int) -> int:
    return mover(view, move).card_count


@at_once
def fewest_organs(view: View, rules: Rules, move: int) -> int:
    return -mover(view, move).card_count


@at_once
def most_staples(view: View, rules: Rules, move: int) -> int:
    return count_members(mover(view, move).traits & and_their_likes(rules, STAPLES))


@at_once
def carnivore(view: View, rules: Rules, move: int) -> int:
    return has(mover(view, move), Trait.CARNIVORE)


@at_once
def herbivore(view: View, rules: Rules, move: int) -> int:
    return lacks(mover(view, move), Trait.CARNIVORE)


@at_once
def threatened(view: View, rules: Rules, move: int) -> int:
    return contains(threatened_places(view, rules), place_of(move))


@at_once
def safe(view: View, rules: Rules, move: int) -> int:
    return contains(~threatened_places(view, rules), place_of(move))


@at_once
def largest(view: View, rules: Rules, move: int) -> int:
    return mover(view, move).size


@at_once
def smallest(view: View, rules: Rules, move: int) -> int:
    return -mover(view, move).size


@at_once
def unfed(view: View, rules: Rules, move: int) -> int:
    return mover(view, move).food == 0


@at_once
def hungry(view: View, rules: Rules, move: int) -> int:
    return hunger(mover(view, move)) > 0


@at_once
def leftmost(view: View, rules: Rules, move: int) -> int:
    return -place_of(move)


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


@marked(Criterion(takes_context=True))
def arrow(view: View, context: Any, move: int) -> int:
    """How far along the arrow its species is, and then its prey, with the rows end to end."""
    rightwards = place_of(move) * MAX_SEATS * MAX_ROW
    if kind_of(move) == Kind.SPECIATE:
        rightwards = side_of(move)
    elif kind_of(move) == Kind.ATTACK:
        rightwards += seats_after(view, prey_seat_of(move)) * MAX_ROW + prey_place_of(move)
    if context.memory.card.arrow == Arrow.RIGHT:
        return rightwards
    return -rightwards if context.memory.card.arrow == Arrow.LEFT else 0
