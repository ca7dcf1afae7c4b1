"""Evolution for learning agents.

An action names a card by its place in the sorted hand, so only the first `HAND_PLACES` cards can
be spent, and a trait to replace by its place on the species.
"""

from sim.encoding import NO_ACTION, Encoding, actions_of, observe, prefetch_state, starts
from sim.evolution.cards import NO_CARD, Trait, food_of, trait_of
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
from sim.evolution.species import USUAL_ROW_BYTES
from sim.evolution.state import MAX_ROW, MAX_TRAITS, Phase, State
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import Array, kernel, prefetch
from sim.jit.lanes import Lanes, lane_numbers, load_lanes, look_up, side_by_side, sizes_of, where
from sim.jit.records import CACHE_LINE
from sim.moves import Moves
from sim.seats import seats_after

HAND_PLACES = 16
LARGEST_NUMBER = 32_767
IGNORABLE = sum(
    1 << Trait.named(name)
    for name in (
        "burrowing",
        "climbing",
        "defensive_herding",
        "hard_shell",
        "horns",
        "symbiosis",
        "warning_call",
    )
)
THOUGHTS = 1 + IGNORABLE.bit_count()
SPECIES_CELLS = 6
SEAT_CELLS = 2 + MAX_ROW * SPECIES_CELLS

ENCODING = Encoding(
    actions=[
        ("done_or_pass", 1),
        ("graze", MAX_ROW),
        ("attack", MAX_ROW * MAX_SEATS * MAX_ROW),
        ("food", HAND_PLACES),
        ("speciate", HAND_PLACES * 2),
        ("populate", HAND_PLACES * MAX_ROW),
        ("grow", HAND_PLACES * MAX_ROW),
        ("trait", HAND_PLACES * MAX_ROW * (1 + MAX_TRAITS)),
        ("intelligence", HAND_PLACES * MAX_ROW * THOUGHTS),
    ],
    observation=[("table", 12), ("hand", 2 * HAND_PLACES), ("seats", MAX_SEATS * SEAT_CELLS)],
)
_, GRAZE, ATTACK, FOOD, SPECIATE, POPULATE, GROW, TRAIT, INTELLIGENCE, _ = starts(
    ENCODING.actions
).values()
_, HAND, SEATS, _ = starts(ENCODING.observation).values()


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
        prefetch(state.uses, 0, 2 * CACHE_LINE * is_playing)
        prefetch(state.deck, 0, 1)
        prefetch(state.discards, 0, 1)
        prefetch(state.tally, 0, 2 * CACHE_LINE)
        for seat in range(state.seats):
            prefetch(state.players[seat].appetites, 0, 1)  # and the hand, which follows
        prefetch(state.players[state.to_move].row, 0, USUAL_ROW_BYTES)
    else:
        for seat in range(state.seats):
            row = where(is_playing, state.shown_rows[seat], state.players[seat].row)
            prefetch(row, 0, USUAL_ROW_BYTES)


@observe.of(View)
def observe_evolution(view: View, rules: Rules, row: Array[int]) -> None:
    row[0], row[1], row[2] = view.phase, view.round, view.last_round
    row[3], row[4] = view.seats, seats_after(view, view.first)
    row[5], row[6] = min(view.lake, LARGEST_NUMBER), min(view.bag, LARGEST_NUMBER)
    row[7], row[8], row[9] = view.deck_size, view.discards_size, view.passes
    if view.food_card != NO_CARD:
        row[10], row[11] = trait_of(view.food_card), food_of(view.food_card)
    for index in range(min(view.hand.count, HAND_PLACES)):
        card = view.hand.cards[index]
        row[HAND + 2 * index], row[HAND + 2 * index + 1] = trait_of(card), food_of(card)
    for seat in range(view.seats):
        start = SEATS + seats_after(view, seat) * SEAT_CELLS
        row[start], row[start + 1] = view.hand_sizes[seat], view.rows[seat].count
        for place in range(view.rows[seat].count):
            species, cell = view.rows[seat].species[place], start + 2 + place * SPECIES_CELLS
            row[cell], row[cell + 1] = species.size, species.population
            row[cell + 2], row[cell + 3] = species.food, species.fat
            # Traits 1 to 9 as bits; then 10 to 18, and above them the number that are face down.
            row[cell + 4] = species.traits >> 1 & 0x1FF
            row[cell + 5] = species.traits >> 10 | species.face_down << 9
