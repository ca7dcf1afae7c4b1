"""Dinobot's turn in Evolution: our own port, with the sheet's machinery and no privileges."""

from pathlib import Path
from typing import Any

from policies.dinobot.deck import (
    actions_allowed,
    do_action,
    draw_card,
    is_special,
    reshuffle,
    take_action,
)
from policies.dinobot.records import NO_ACTION, SPECIAL_ACTION, Note, Workspace, note
from policies.dinobot.sieve import add_every_option, add_option, draw_option, only_option, sift
from policies.dinobot.spec import AutomaSpec
from policies.evolution import criteria, quantities
from policies.evolution.figures import figures, option_words
from policies.evolution.judging import STAPLES, costs_its_own, is_gored, spare_food, would_be_safe
from policies.evolution.own_traits import and_their_likes
from policies.evolution.reading import (
    hunters_in,
    largest_prey,
    prey_of,
    threatened_places,
    traits_in_hand,
)
from sim.evolution.cards import trait_of
from sim.evolution.moves import Kind, card_of, kind_of, other_trait_of, place_of, prey_seat_of
from sim.evolution.rules import Rules
from sim.evolution.species import hunger, places_with
from sim.evolution.state import Phase
from sim.evolution.traits import NO_TRAIT, Family, Trait
from sim.evolution.view import View
from sim.jit import Array, Code, contains, first_members, kernel, members, only, outlined, without

HUNTING_AIDS = 1 << Trait.AMBUSH | 1 << Trait.PACK_HUNTING
GRAZING_AIDS = 1 << Trait.FORAGING | 1 << Trait.LONG_NECK
SMALLEST_ROW_LIMIT = 2
ANY_TRAIT = ANY_PLACE = -1  # as sets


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
    add_every_option(context.scratch, moves, len(moves))
    sift(view, context, List.FOOD)
    return draw_option(context)


def turns_begun(view: View) -> tuple[int, bool]:
    return view.round - 1 if view.phase == Phase.FOOD else view.round, view.phase == Phase.PLAY


@outlined
def draw_next(view: View, context: Any) -> None:
    draw_card(context)
    while is_special(context.memory):
        if take_action(view, context) != NO_ACTION:
            context.scratch.done[SPECIAL_ACTION] += 1
            reshuffle(context.memory)
        draw_card(context)


@kernel
def choose_play(view: View, moves: Array[int], context: Any) -> int:
    """Its next play. It draws card after card while some action of its deck can apply."""
    memory = context.memory
    if memory.turn != view.round:
        memory.turn = view.round
        draw_next(view, context)
    useless = only(SPECIAL_ACTION)
    while without(context.params.actions_in_deck, useless):
        action = take_action(view, context)
        if action == NO_ACTION:
            if context.params.has_conditions:
                useless |= ~actions_allowed(view, context)
            if without(context.params.actions_in_deck, useless):
                draw_next(view, context)
            continue
        if not contains(useless, action):
            gather_plays(view, moves, context, action)
        if context.scratch.count > 0:
            do_action(context, action)
            sift(view, context, min(action, List.MUTATE))  # lists follow the actions' order
            if action < Action.MUTATE_RED:
                sift(view, context, List.SPEND)
            return draw_option(context)
        useless |= only(action)
        note(context, Note.SKIPPED, action, 0)
    note(context, Note.RULE, Rule.DONE, 0)
    return only_option(context, len(moves) - 1)  # done comes last


def action_of(view: View, rules: Rules, move: int) -> int:
    kind = kind_of(move)
    if kind != Kind.TRAIT:
        return kind if Kind.POPULATE <= kind <= Kind.SPECIATE else NO_ACTION  # numbered alike
    is_its_colour = [contains(colour, trait_of(card_of(move))) for colour in rules.families]
    return Action.MUTATE_RED + is_its_colour.index(True)


@outlined
def gather_plays(view: View, moves: Array[int], context: Any, action: int) -> None:
    """Make an option of each move that carries out the action to some effect."""
    space, row, switches = context.scratch, view.rows[view.seat], context.params.switches
    if action == Action.POPULATE:
        add_plays(space, moves, Kind.POPULATE, places_to_populate(view, context), ANY_TRAIT)
    elif action == Action.GROW:
        add_plays(space, moves, Kind.GROW, places_to_grow(view, context), ANY_TRAIT)
    elif action == Action.SPECIATE:
        if row.count < SMALLEST_ROW_LIMIT + switches.row:
            add_plays(space, moves, Kind.SPECIATE, ANY_PLACE, ANY_TRAIT)
    else:
        colour = context.rules.families[action - Action.MUTATE_RED]
        for trait in members(colour & traits_in_hand(view)):
            add_plays(space, moves, Kind.TRAIT, places_suited_by(view, context, trait), only(trait))


@kernel
def add_plays(space: Workspace, moves: Array[int], kind: int, places: int, traits: int) -> None:
    """Add the moves of a kind that spend one of these traits on one of these places."""
    for index in range(len(moves)):
        move = moves[index]
        if kind_of(move) != kind or (kind == Kind.TRAIT and other_trait_of(move) != NO_TRAIT):
            continue  # it never replaces a trait
        if contains(places, place_of(move)) and contains(traits, trait_of(card_of(move))):
            add_option(space, moves, index)


@kernel
def places_to_populate(view: View, context: Any) -> int:
    switches, places = context.params.switches, 0
    for place in range(view.rows[view.seat].count):
        if spare_food(view, context.rules, place, switches.hunt != 0) >= 1 - switches.breed:
            places |= only(place)
    return places


@kernel
def places_to_grow(view: View, context: Any) -> int:
    if plays_for_points(view, context):
        return 0
    if context.params.switches.size != 0:
        return ANY_PLACE
    return hunters_in(view.rows[view.seat]) | threatened_places(view, context.rules)


@kernel
def places_suited_by(view: View, context: Any, trait: int) -> int:
    rules, hunters = context.rules, hunters_in(view.rows[view.seat])
    if trait == Trait.CARNIVORE:
        return places_that_could_hunt(view, rules, context.params.switches.hunt != 0)
    if plays_for_points(view, context):
        return ANY_PLACE
    if context.params.switches.defend != 0 and contains(rules.families[Family.YELLOW], trait):
        return places_made_safe(view, rules, trait)
    if contains(and_their_likes(rules, GRAZING_AIDS), trait):
        return without(ANY_PLACE, hunters)
    return hunters if contains(and_their_likes(rules, HUNTING_AIDS), trait) else ANY_PLACE


@kernel
def plays_for_points(view: View, context: Any) -> bool:
    return view.last_round and context.params.switches.last_round != 0


@kernel
def places_that_could_hunt(view: View, rules: Rules, is_eager: bool) -> int:
    """The species without staples. Unless it is eager, they also need opposing prey at once."""
    row, places = view.rows[view.seat], 0
    with_staples = places_with(row, and_their_likes(rules, STAPLES))
    for place in members(without(first_members(row.count), with_staples)):
        if is_eager or largest_prey(view, rules, row.species[place], 0) > 0:
            places |= only(place)
    return places


@outlined
def places_made_safe(view: View, rules: Rules, trait: int) -> int:
    places = 0
    for place in members(threatened_places(view, rules)):
        if would_be_safe(view, rules, place, trait):
            places |= only(place)
    return places


@kernel
def choose_feeding(view: View, moves: Array[int], context: Any) -> int:
    space, rules = context.scratch, context.rules
    may_pass = kind_of(moves[len(moves) - 1]) == Kind.PASS
    if may_pass:
        for index in range(len(moves) - 1):
            if is_worth_a_card(view, rules, moves[index]):
                add_option(space, moves, index)
        if space.count > 0:
            note(context, Note.RULE, Rule.INTELLIGENCE, 0)
            sift(view, context, List.SPEND)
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
                add_option(space, moves, index)
    if space.count == 0 and may_pass:
        note(context, Note.RULE, Rule.PASS, 0)
        return only_option(context, len(moves) - 1)
    if space.count == 0:  # the rules leave no other choice
        for index in range(len(moves)):
            if kind_of(moves[index]) == Kind.ATTACK:
                add_option(space, moves, index)
    elif space.count < feedings:
        note(context, Note.RULE, Rule.OPTIONAL if may_pass else Rule.BAN, 0)
    sift(view, context, List.FEED)
    return draw_option(context)


@kernel
def is_worth_a_card(view: View, rules: Rules, move: int) -> bool:
    """Whether this is a use of Intelligence that lets a hungry species eat."""
    species = view.rows[view.seat].species[place_of(move)]
    if kind_of(move) != Kind.INTELLIGENCE or hunger(species) == 0:
        return False
    if other_trait_of(move) == NO_TRAIT:
        return rules.intelligence_plants > 0
    ignored = view.ignored.traits[place_of(move)] | only(other_trait_of(move))
    return largest_prey(view, rules, species, ignored) > 0


@kernel
def wipes_out(view: View, rules: Rules, attack: int) -> bool:
    """Whether an attack would end one of its own species."""
    row = view.rows[view.seat]
    if prey_seat_of(attack) == view.seat and prey_of(view, attack).population == 1:
        return True
    is_frail = row.species[place_of(attack)].population <= rules.horns_damage
    return is_frail and is_gored(view, rules, attack)


SPEC = AutomaSpec(
    choose=choose,
    turns_begun=turns_begun,
    is_mid_card=lambda view: False,
    arrows=criteria.Arrow,
    actions=Action,
    lists=List,
    rules=Rule,
    criteria_in=criteria,
    quantities_in=quantities,
    required_seat={},
    tunable_seat={},
    action_of=action_of,
    figures=figures,
    option_words=option_words,
    folder=Path(__file__).parent,
)
