"""Evolution for learning agents.

An action names a card by its place in the sorted hand, so only the first `HAND_PLACES` cards can
be spent, and a trait to replace by its place on the species.
"""

from sim.encoding import NO_ACTION, Encoding, action_of, observe, starts
from sim.evolution.cards import NO_CARD, food_of, trait_of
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
from sim.evolution.state import MAX_ROW, MAX_TRAITS
from sim.evolution.traits import FIRST_OWN_TRAIT, MAX_OWN_TRAITS, TRAITS
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import Array, contains, count_members, kernel, only
from sim.seats import seats_after

HAND_PLACES = 16
LARGEST_NUMBER = 32_767
IGNORABLE = sum(only(trait) for trait, printed in TRAITS.items() if printed.can_be_ignored)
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
# Own traits add parts at the end, so that all else keeps its number.
WITH_OWN_TRAITS = Encoding(
    actions=[*ENCODING.actions, ("ignoring_own_trait", HAND_PLACES * MAX_ROW * MAX_OWN_TRAITS)],
    observation=[*ENCODING.observation, ("own_traits", MAX_SEATS * MAX_ROW)],
)
_, GRAZE, ATTACK, FOOD, SPECIATE, POPULATE, GROW, TRAIT, INTELLIGENCE, IGNORING_OWN = starts(
    ENCODING.actions
).values()
_, HAND, SEATS, OWN_TRAITS = starts(ENCODING.observation).values()


def encoding(rules: Rules) -> Encoding:
    return WITH_OWN_TRAITS if rules.own_traits else ENCODING


@action_of.of(View)
def action_in_evolution(view: View, rules: Rules, move: int) -> int:
    kind, place, other = kind_of(move), place_of(move), other_trait_of(move)
    if kind in (Kind.DONE, Kind.PASS):
        return 0
    if kind == Kind.GRAZE:
        return GRAZE + place
    if kind == Kind.ATTACK:
        prey = seats_after(view, prey_seat_of(move)) * MAX_ROW + prey_place_of(move)
        return ATTACK + place * MAX_SEATS * MAX_ROW + prey
    card = 0
    while view.hand.cards[card] != card_of(move):
        card += 1
    if card >= HAND_PLACES:
        return NO_ACTION
    if kind == Kind.FOOD:
        return FOOD + card
    if kind == Kind.SPECIATE:
        return SPECIATE + 2 * card + side_of(move)
    spent = card * MAX_ROW + place
    if kind == Kind.TRAIT:
        held = view.rows[view.seat].species[place].traits
        return TRAIT + spent * (1 + MAX_TRAITS) + place_among(held, other)
    if kind != Kind.INTELLIGENCE:
        return (POPULATE if kind == Kind.POPULATE else GROW) + spent
    if other >= FIRST_OWN_TRAIT:
        return IGNORING_OWN + spent * MAX_OWN_TRAITS + other - FIRST_OWN_TRAIT
    return INTELLIGENCE + spent * THOUGHTS + place_among(IGNORABLE, other)


@kernel
def place_among(traits: int, trait: int) -> int:
    """From 1, in the order of the traits' numbers; 0 for no trait."""
    return count_members(traits & (2 << trait) - 1)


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
            row[cell + 5] = species.traits >> 10 & 0x1FF | species.face_down << 9
            if rules.own_traits:  # as bits, and above them whether it rests
                rests = contains(view.rows[seat].resting, place) << MAX_OWN_TRAITS
                own = OWN_TRAITS + seats_after(view, seat) * MAX_ROW + place
                row[own] = species.traits >> FIRST_OWN_TRAIT | rests
