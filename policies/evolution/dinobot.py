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
from policies.dinobot.records import NO_ACTION, SPECIAL_ACTION, Note, note
from policies.dinobot.repertoire import Repertoire
from policies.dinobot.sieve import (
    add_every_option,
    add_option,
    add_options,
    draw_option,
    only_option,
    sift,
)
from policies.evolution import criteria, quantities
from policies.evolution.figures import figures, option_words
from policies.evolution.judging import (
    STAPLES,
    costs_its_own,
    growth_it_can_feed,
    is_gored,
    would_be_safe,
)
from policies.evolution.own_traits import and_their_likes
from policies.evolution.reading import (
    largest_prey,
    largest_prey_of_each,
    threatened_places,
    traits_in_hand,
)
from sim.evolution.cards import trait_of
from sim.evolution.fast.rows import places_with
from sim.evolution.moves import (
    Kind,
    card_of,
    kind_of,
    other_trait_of,
    place_of,
    prey_place_of,
    prey_seat_of,
)
from sim.evolution.rules import Rules, trait_limit
from sim.evolution.species import has, hunger
from sim.evolution.state import Phase
from sim.evolution.traits import NO_TRAIT, Family, Trait
from sim.evolution.view import View
from sim.jit import Array, Code, kernel, members, outlined
from sim.jit.lanes import (
    Lanes,
    as_flags,
    as_set,
    first_lanes,
    lane_numbers,
    load_lanes,
    look_up,
    side_by_side,
    strides,
    where,
)

HUNTING_AIDS = 1 << Trait.AMBUSH | 1 << Trait.PACK_HUNTING
GRAZING_AIDS = 1 << Trait.FORAGING | 1 << Trait.LONG_NECK
SMALLEST_ROW_LIMIT = 2
ANY_CARD = -1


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
    return view.round - (view.phase == Phase.FOOD), view.phase == Phase.PLAY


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
    """It draws card after card while its hand lasts and some action of its deck can apply."""
    memory = context.memory
    if memory.turn != view.round:
        memory.turn = view.round
        draw_next(view, context)
    useless = 1 << SPECIAL_ACTION
    while context.params.actions_in_deck & ~useless:
        action = take_action(view, context)
        if action == NO_ACTION:
            if context.params.has_conditions:
                useless |= ~actions_allowed(view, context)
            if context.params.actions_in_deck & ~useless:
                draw_next(view, context)
            continue
        if useless >> action & 1 == 0:
            gather_plays(view, moves, context, action)
        if context.scratch.count > 0:
            do_action(context, action)
            sift(view, context, min(action, List.MUTATE))  # lists follow the actions' order
            if action < Action.MUTATE_RED:
                sift(view, context, List.SPEND)
            return draw_option(context)
        useless |= 1 << action
        note(context, Note.SKIPPED, action, 0)
    note(context, Note.RULE, Rule.DONE, 0)
    return only_option(context, len(moves) - 1)  # done comes last


def action_of(view: View, rules: Rules, move: int) -> int:
    kind = kind_of(move)
    if kind != Kind.TRAIT:
        return kind if Kind.POPULATE <= kind <= Kind.SPECIATE else NO_ACTION  # numbered alike
    is_its_colour = [colour >> trait_of(card_of(move)) & 1 for colour in rules.families]
    return Action.MUTATE_RED + is_its_colour.index(1)


@outlined
def gather_plays(view: View, moves: Array[int], context: Any, action: int) -> None:
    """It never replaces a trait."""
    cards, kind = useful_cards(view, context, action), min(action, Kind.TRAIT)
    if as_set(first_lanes(max(view.rows[view.seat].count, 1)) & (cards != 0)) == 0:
        return
    for start in strides(len(moves)):
        move = load_lanes(moves, start)
        is_wanted = (kind_of(move) == kind) & first_lanes(len(moves) - start)
        is_useful = look_up(cards, place_of(move)) >> trait_of(card_of(move)) & 1 != 0
        is_replacing = (other_trait_of(move) != NO_TRAIT) & (kind == Kind.TRAIT)
        add_options(context.scratch, start, is_wanted & is_useful & ~is_replacing, move)


@kernel
def useful_cards(view: View, context: Any, action: int) -> Lanes:
    """For each of its species, the traits of the cards that the action could usefully spend."""
    row, rules, switches = view.rows[view.seat], context.rules, context.params.switches
    if action >= Action.MUTATE_RED:
        return suitable_traits(
            view, context, rules.families[action - Action.MUTATE_RED] & traits_in_hand(view)
        )
    if action == Action.POPULATE:
        is_useful = growth_it_can_feed(view, rules, switches.hunt != 0) + switches.breed > 0
    elif action == Action.SPECIATE:
        is_useful = first_lanes(1) & (row.count < SMALLEST_ROW_LIMIT + switches.row)
    elif view.last_round and switches.last_round != 0:
        is_useful = as_flags(0)
    elif switches.size != 0:
        is_useful = first_lanes(row.count)
    else:
        is_useful = as_flags(
            places_with(row, 1 << Trait.CARNIVORE) | threatened_places(view, rules)
        )
    return where(is_useful, ANY_CARD, 0)


@kernel
def suitable_traits(view: View, context: Any, held: int) -> Lanes:
    """For each of its species, those of these traits that it could use."""
    row, rules, switches = view.rows[view.seat], context.rules, context.params.switches
    every = side_by_side(row.species)
    suitable = where(
        first_lanes(row.count) & (every.card_count < trait_limit(rules, view.seats)),
        held & ~every.traits,
        0,
    )
    if held >> Trait.CARNIVORE & 1:
        can_hunt = every.traits & and_their_likes(rules, STAPLES) == 0
        if switches.hunt == 0:
            can_hunt = can_hunt & (largest_prey_of_each(view, rules, every) > 0)
        suitable = where(can_hunt, suitable, suitable & ~(1 << Trait.CARNIVORE))
    if view.last_round and switches.last_round != 0:
        return suitable
    if switches.defend != 0 and held & rules.families[Family.YELLOW]:
        return suitable & defences_that_help(view, rules, held)
    for_grazers, for_hunters = (
        and_their_likes(rules, GRAZING_AIDS),
        and_their_likes(rules, HUNTING_AIDS),
    )
    return suitable & ~where(has(every, Trait.CARNIVORE), for_grazers, for_hunters)


@outlined
def defences_that_help(view: View, rules: Rules, held: int) -> Lanes:
    helpful = lane_numbers() * 0
    for place in members(threatened_places(view, rules)):
        for trait in members(held):
            is_helpful = would_be_safe(view, rules, place, trait)
            helpful = helpful | ((lane_numbers() == place) & is_helpful) << trait
    return helpful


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
