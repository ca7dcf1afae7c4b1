"""Evolution for learning agents.

An action names a card by its place in the sorted hand, so only the first `HAND_PLACES` cards can
be spent, and a trait to replace by its place on the species.
"""

from sim.encoding import NO_ACTION, Encoding, action_of, observe, starts
from sim.evolution.cards import NO_CARD, NO_TRAIT, Trait, food_of, trait_of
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
from sim.evolution.state import MAX_ROW, MAX_TRAITS, Species
from sim.evolution.view import View
from sim.game import MAX_SEATS
from sim.jit import Array, count_members, kernel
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


@action_of.of(View)
def action_in_evolution(view: View, rules: Rules, move: int) -> int:
    kind, place = kind_of(move), place_of(move)
    if card_of(move) == NO_CARD:
        if kind == Kind.ATTACK:
            prey = seats_after(view, prey_seat_of(move)) * MAX_ROW + prey_place_of(move)
            return ATTACK + place * MAX_SEATS * MAX_ROW + prey
        return GRAZE + place if kind == Kind.GRAZE else 0
    card = 0
    while view.hand.cards[card] != card_of(move):
        card += 1
    if card >= HAND_PLACES:
        return NO_ACTION
    if kind in (Kind.FOOD, Kind.SPECIATE):
        return FOOD + card if kind == Kind.FOOD else SPECIATE + 2 * card + side_of(move)
    spent, other = card * MAX_ROW + place, other_trait_of(move)
    if kind == Kind.TRAIT:
        replaced = place_on(view.rows[view.seat].species[place], other)
        return TRAIT + spent * (1 + MAX_TRAITS) + replaced
    if kind == Kind.INTELLIGENCE:
        return INTELLIGENCE + spent * THOUGHTS + count_members(IGNORABLE & (2 << other) - 1)
    return (POPULATE if kind == Kind.POPULATE else GROW) + spent


@kernel
def place_on(species: Species, trait: int) -> int:
    """From 1, in the order of the traits' numbers; 0 for no trait."""
    return 0 if trait == NO_TRAIT else count_members(species.traits & (2 << trait) - 1)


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
