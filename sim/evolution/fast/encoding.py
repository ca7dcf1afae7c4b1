"""Numbers sixteen moves at once."""

from sim.encoding import NO_ACTION, actions_of, prefetch_state
from sim.evolution.encoding import (
    ATTACK,
    FOOD,
    GRAZE,
    GROW,
    HAND_PLACES,
    IGNORABLE,
    IGNORING_OWN,
    INTELLIGENCE,
    POPULATE,
    SPECIATE,
    THOUGHTS,
    TRAIT,
)
from sim.evolution.fast.rows import USUAL_ROW_BYTES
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
from sim.evolution.state import MAX_ROW, MAX_TRAITS, Phase, State
from sim.evolution.traits import FIRST_OWN_TRAIT, MAX_OWN_TRAITS
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import kernel, prefetch
from sim.jit.lanes import Lanes, lane_numbers, load_lanes, look_up, side_by_side, sizes_of, where
from sim.jit.records import CACHE_LINE
from sim.moves import Moves
from sim.seats import seats_after


@actions_of.of(View)
def actions_in_evolution(view: View, rules: Rules, moves: Moves, start: int) -> Lanes:
    move = load_lanes(moves.items, start)
    kind, place, other = kind_of(move), place_of(move), other_trait_of(move)
    card = lane_numbers() * 0
    for index in range(view.hand.count):
        card = card + (view.hand.cards[index] < card_of(move))
    spent, traits = (
        card * MAX_ROW + place,
        look_up(side_by_side(view.rows[view.seat].species).traits, place),
    )
    prey = seats_after(view, prey_seat_of(move)) * MAX_ROW + prey_place_of(move)

    action = where(kind == Kind.GRAZE, GRAZE + place, 0)
    action = where(kind == Kind.ATTACK, ATTACK + place * MAX_SEATS * MAX_ROW + prey, action)
    action = where(kind == Kind.FOOD, FOOD + card, action)
    action = where(kind == Kind.SPECIATE, SPECIATE + 2 * card + side_of(move), action)
    action = where(kind == Kind.POPULATE, POPULATE + spent, action)
    action = where(kind == Kind.GROW, GROW + spent, action)
    replacing = TRAIT + spent * (1 + MAX_TRAITS) + place_among(traits, other)
    action = where(kind == Kind.TRAIT, replacing, action)
    thinking = INTELLIGENCE + spent * THOUGHTS + place_among(IGNORABLE, other)
    ignoring_own = IGNORING_OWN + spent * MAX_OWN_TRAITS + other - FIRST_OWN_TRAIT
    thinking = where(other >= FIRST_OWN_TRAIT, ignoring_own, thinking)
    action = where(kind == Kind.INTELLIGENCE, thinking, action)
    return where(card < HAND_PLACES, action, NO_ACTION)


@kernel
def place_among(traits: Lanes, trait: Lanes) -> Lanes:
    """From 1, in the order of the traits' numbers; 0 for no trait."""
    return sizes_of(traits & (2 << trait) - 1)


@prefetch_state.of(State)
def prefetch_evolution(state: State, half: int) -> None:
    is_playing = state.phase != Phase.FEED
    if half == 0:
        prefetch(state.ignored, 0, 1)
        prefetch(state.memo, 0, 2 * CACHE_LINE * is_playing)
        prefetch(state.deck, 0, 1)
        prefetch(state.discards, 0, 1)
        prefetch(state.tally, 0, 2 * CACHE_LINE)
        for seat in range(state.seats):
            prefetch(state.players[seat].hand, 0, 1)
        prefetch(state.players[state.to_move].row, 0, USUAL_ROW_BYTES)
    else:
        for seat in range(state.seats):
            row = where(is_playing, state.shown_rows[seat], state.players[seat].row)
            prefetch(row, 0, USUAL_ROW_BYTES)
