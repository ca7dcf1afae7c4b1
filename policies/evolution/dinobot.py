"""Dinobot's turn in Evolution: our own port, with the sheet's machinery and no privileges."""

from pathlib import Path
from typing import Any

from policies.dinobot.deck import draw_card, is_special, reshuffle, take_action
from policies.dinobot.records import NO_ACTION, SPECIAL_ACTION, Note, note
from policies.dinobot.repertoire import Repertoire
from policies.dinobot.sieve import add_option, add_option_if, draw_option, only_option, sift
from policies.evolution.criteria import (
    BLUE,
    GREEN,
    RED,
    STAPLES,
    YELLOW,
    Arrow,
    Criterion,
    costs_its_own,
    growth_it_can_feed,
    is_gored,
    stops_attack,
)
from policies.evolution.reading import is_threatened, largest_prey
from sim.evolution.cards import NO_TRAIT, Trait, trait_of
from sim.evolution.moves import (
    Kind,
    card_of,
    kind_of,
    other_trait_of,
    place_of,
    prey_place_of,
    prey_seat_of,
)
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger
from sim.evolution.state import MAX_ROW, Phase
from sim.evolution.view import View
from sim.jit import Array, Code, kernel

HUNTING_AIDS = 1 << Trait.AMBUSH | 1 << Trait.PACK_HUNTING
SMALLEST_ROW_LIMIT = 2
ALL_PLACES = (1 << MAX_ROW) - 1


class Action(Code):
    RESHUFFLE = 0
    POPULATE = 1
    GROW = 2
    SPECIATE = 3
    MUTATE_RED = 4
    MUTATE_YELLOW = 5
    MUTATE_GREEN = 6
    MUTATE_BLUE = 7


class List(Code):
    FOOD = 0
    POPULATE = 1
    GROW = 2
    SPECIATE = 3
    MUTATE = 4
    SPEND = 5
    FEED = 6


class Switch(Code):
    BREED = 0
    ROW = 1
    LAST_ROUND = 2
    DEFEND = 3


class Rule(Code):
    DONE = 0
    BAN = 1
    OPTIONAL = 2
    INTELLIGENCE = 3
    PASS = 4


@kernel
def choose(view: View, moves: Array[int], context: Any) -> int:
    context.scratch.count = 0
    if view.phase == Phase.PLAY:
        return choose_play(view, moves, context)
    if view.phase == Phase.FEED:
        return choose_feeding(view, moves, context)
    for index in range(len(moves)):
        add_option(context.scratch, index)
    sift(view, moves, context, List.FOOD)
    return draw_option(context)


def turns_begun(view: View) -> tuple[int, bool]:
    return view.round - (view.phase == Phase.FOOD), view.phase == Phase.PLAY


@kernel
def draw_next(context: Any) -> None:
    draw_card(context)
    while is_special(context.memory):
        reshuffle(context.memory)
        draw_card(context)


@kernel
def choose_play(view: View, moves: Array[int], context: Any) -> int:
    """It draws card after card while its hand lasts and some action of its deck can apply."""
    memory = context.memory
    if memory.turn != view.round:
        memory.turn = view.round
        draw_next(context)
    useless = 1 << SPECIAL_ACTION
    while context.params.actions_in_deck & ~useless:
        action = take_action(memory)
        if action == NO_ACTION:
            draw_next(context)
            continue
        if useless >> action & 1 == 0:
            gather_plays(view, moves, context, action)
        if context.scratch.count > 0:
            note(context, Note.DOES, action, 0)
            sift(view, moves, context, min(action, List.MUTATE))  # lists follow the actions' order
            if action < Action.MUTATE_RED:
                sift(view, moves, context, List.SPEND)
            return draw_option(context)
        useless |= 1 << action
        note(context, Note.SKIPPED, action, 0)
    note(context, Note.RULE, Rule.DONE, 0)
    return only_option(context, len(moves) - 1)  # done comes last


@kernel
def action_of(view: View, move: int) -> int:
    kind = kind_of(move)
    if kind != Kind.TRAIT:
        return kind if Kind.POPULATE <= kind <= Kind.SPECIATE else NO_ACTION  # numbered alike
    return mutation_of(card_of(move))


@kernel
def mutation_of(card: int) -> int:
    trait = 1 << trait_of(card)
    if trait & (RED | GREEN):
        return Action.MUTATE_RED if trait & RED else Action.MUTATE_GREEN
    return Action.MUTATE_BLUE if trait & BLUE else Action.MUTATE_YELLOW


@kernel
def holds_colour(view: View, mutation: int) -> bool:
    is_held = False
    for index in range(view.hand.count):
        is_held |= mutation_of(view.hand.cards[index]) == mutation
    return is_held


@kernel
def gather_plays(view: View, moves: Array[int], context: Any, action: int) -> None:
    places = useful_places(view, context, action)
    if places == 0:
        return
    space, kind = context.scratch, min(action, Kind.TRAIT)
    for index in range(len(moves)):
        move = moves[index]
        add_option_if(space, index, (kind_of(move) == kind) & (places >> place_of(move) & 1 != 0))
    if kind == Kind.TRAIT:
        offered, space.count = space.count, 0
        for option in range(offered):
            move = moves[space.options[option]]
            if action_of(view, move) == action and suits(view, context, move):
                add_option(space, space.options[option])


@kernel
def useful_places(view: View, context: Any, action: int) -> int:
    """The set of its species on which an action could be of use."""
    row, rules, switches = view.rows[view.seat], context.rules, context.params.switches
    if view.last_round and switches[Switch.LAST_ROUND] != 0 and action == Action.GROW:
        return 0
    if action >= Action.MUTATE_RED:
        return ALL_PLACES if holds_colour(view, action) else 0
    if action == Action.SPECIATE:
        return int(row.count < SMALLEST_ROW_LIMIT + switches[Switch.ROW])
    places = 0
    for place in range(row.count):
        if action == Action.POPULATE:
            is_useful = growth_it_can_feed(view, rules, place) + switches[Switch.BREED] > 0
        else:
            is_useful = has(row.species[place], Trait.CARNIVORE) or is_threatened(
                view, rules, place
            )
        places |= is_useful << place
    return places


@kernel
def suits(view: View, context: Any, move: int) -> bool:
    """It never replaces a trait, and gives none to a species that could not use it."""
    species, trait = view.rows[view.seat].species[place_of(move)], trait_of(card_of(move))
    if other_trait_of(move) != NO_TRAIT:
        return False
    if trait == Trait.CARNIVORE:
        return species.traits & STAPLES == 0 and largest_prey(view, context.rules, species, 0) > 0
    if view.last_round and context.params.switches[Switch.LAST_ROUND] != 0:
        return True
    if YELLOW >> trait & 1 and context.params.switches[Switch.DEFEND] != 0:
        return stops_attack(view, context.rules, move)
    if has(species, Trait.CARNIVORE):
        return trait not in (Trait.FORAGING, Trait.LONG_NECK)
    return HUNTING_AIDS >> trait & 1 == 0


@kernel
def choose_feeding(view: View, moves: Array[int], context: Any) -> int:
    space, rules = context.scratch, context.rules
    may_pass = kind_of(moves[len(moves) - 1]) == Kind.PASS
    if may_pass:
        for index in range(len(moves) - 1):
            if is_worth_a_card(view, rules, moves[index]):
                add_option(space, index)
        if space.count > 0:
            note(context, Note.RULE, Rule.INTELLIGENCE, 0)
            sift(view, moves, context, List.SPEND)
            return draw_option(context)
    feedings = 0
    for index in range(len(moves)):
        move = moves[index]
        if kind_of(move) in (Kind.GRAZE, Kind.ATTACK):
            feedings += 1
            is_avoided = costs_its_own(view, rules, move) and (
                may_pass or wipes_out(view, rules, move)
            )
            if not is_avoided:
                add_option(space, index)
    if space.count == 0 and may_pass:
        note(context, Note.RULE, Rule.PASS, 0)
        return only_option(context, len(moves) - 1)
    if space.count == 0:  # the rules leave no other choice
        for index in range(len(moves)):
            if kind_of(moves[index]) == Kind.ATTACK:
                add_option(space, index)
    elif space.count < feedings:
        note(context, Note.RULE, Rule.OPTIONAL if may_pass else Rule.BAN, 0)
    sift(view, moves, context, List.FEED)
    return draw_option(context)


@kernel
def is_worth_a_card(view: View, rules: Rules, move: int) -> bool:
    """Whether this is a use of Intelligence that lets a hungry species eat."""
    species = view.rows[view.seat].species[place_of(move)]
    if kind_of(move) != Kind.INTELLIGENCE or hunger(species) == 0:
        return False
    if other_trait_of(move) == NO_TRAIT:
        return rules.intelligence_plants > 0
    ignored = view.ignored.traits[place_of(move)] | 1 << other_trait_of(move)
    return largest_prey(view, rules, species, ignored) > 0


@kernel
def wipes_out(view: View, rules: Rules, attack: int) -> bool:
    """Whether an attack would end one of its own species."""
    row = view.rows[view.seat]
    if prey_seat_of(attack) == view.seat and row.species[prey_place_of(attack)].population == 1:
        return True
    is_frail = row.species[place_of(attack)].population <= rules.horns_damage
    return is_frail and is_gored(view, rules, attack)


REPERTOIRE = Repertoire(
    choose=choose,
    turns_begun=turns_begun,
    is_mid_card=lambda view: False,
    arrows=Arrow,
    actions=Action,
    lists=List,
    criteria=Criterion,
    switches=Switch,
    rules=Rule,
    required_seat={},
    tunable_seat={},
    action_of=action_of,
    folder=Path(__file__).parent,
)
