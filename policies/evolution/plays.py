"""What each move of the play phase gains, by greedy's estimate.

Many moves make the same change to the row, so each change is judged once.
"""

from policies.evolution.estimate import KEPT_CARD, Outlook, Prospect, prospect_of, row_worth, survey
from policies.evolution.reading import traits_in_hand
from policies.greedy import Gains
from sim.evolution.cards import trait_of
from sim.evolution.moves import Kind, Side, card_of, kind_of, other_trait_of, place_of, side_of
from sim.evolution.rules import Rules
from sim.evolution.species import add_species, has
from sim.evolution.state import Row
from sim.evolution.traits import NO_TRAIT, TRAIT_NUMBERS, Trait
from sim.evolution.view import View
from sim.jit import Array, copy, kernel, members, only

# Each change has a number: a trait that a species gains or loses, or one of these.
NO_CHANGE = NO_TRAIT
POPULATED, GROWN, SPECIATED = range(TRAIT_NUMBERS, TRAIT_NUMBERS + 3)  # and one for each side
CHANGES = 64  # notes for each place


@kernel
def estimate_plays(view: View, moves: Array[int], rules: Rules, gains: Gains) -> None:
    outlook = Outlook()
    survey(view, rules, outlook)
    note_gains_of_changes(view, rules, outlook, gains.notes)
    add_up_changes(moves, KEPT_CARD if outlook.rounds_left > 0 else 0.0, gains)
    gains.of_move[len(moves) - 1] = 0.0  # done comes last


@kernel
def add_up_changes(moves: Array[int], card: float, gains: Gains) -> None:
    """A move gains what its changes do, less its card. To replace a trait is two changes."""
    for index in range(len(moves) - 1):
        move, gain = moves[index], 0.0
        kind, trait, replaced = kind_of(move), trait_of(card_of(move)), other_trait_of(move)
        notes = gains.notes[place_of(move) * CHANGES : (place_of(move) + 1) * CHANGES]
        if kind == Kind.SPECIATE:
            gain = notes[SPECIATED + side_of(move)]
        elif kind != Kind.TRAIT:
            gain = notes[POPULATED if kind == Kind.POPULATE else GROWN]
        elif replaced != trait:
            gain = notes[trait] if replaced == NO_TRAIT else notes[trait] + notes[replaced]
        gains.of_move[index] = gain - card


@kernel
def note_gains_of_changes(view: View, rules: Rules, outlook: Outlook, notes: Array[float]) -> None:
    """Note what the row gains by each change that the hand could make."""
    row, whole = view.rows[view.seat], Prospect(0.0, 0.0, 0.0)
    for place in range(row.count):
        whole = plus(whole, prospect_of(view, rules, outlook, row, place), 1)
    worth = row_worth(whole, outlook)
    for place in range(row.count):
        traits = traits_in_hand(view) | row.species[place].traits
        for change in members(traits | only(POPULATED) | only(GROWN)):
            after = with_change(view, rules, outlook, whole, place, change)
            notes[place * CHANGES + change] = row_worth(after, outlook) - worth
    if row.count < rules.max_in_row:
        for side in (Side.LEFT, Side.RIGHT):
            after = with_new_species(view, rules, outlook, whole, side)
            notes[SPECIATED + side] = row_worth(after, outlook) - worth


@kernel
def with_change(
    view: View, rules: Rules, outlook: Outlook, whole: Prospect, place: int, change: int
) -> Prospect:
    """The row's prospect once a species has changed. Neighbours feel only a Warning Call."""
    changed = Row()
    copy(changed, view.rows[view.seat])
    species = changed.species[place]
    if change == POPULATED:
        species.population += 1
    elif change == GROWN:
        species.size += 1
    else:
        species.card_count += -1 if has(species, change) else 1
        species.traits ^= only(change)
    reach = 1 if change == Trait.WARNING_CALL else 0
    for felt in range(max(place - reach, 0), min(place + reach + 1, changed.count)):
        whole = judged_anew(view, rules, outlook, whole, changed, felt)
    return whole


@kernel
def with_new_species(
    view: View, rules: Rules, outlook: Outlook, whole: Prospect, side: int
) -> Prospect:
    """The row's prospect with one more species. Only a neighbour on its left feels it."""
    changed = Row()
    copy(changed, view.rows[view.seat])
    place = 0 if side == Side.LEFT else changed.count
    add_species(changed, rules, side)
    if place > 0:
        whole = judged_anew(view, rules, outlook, whole, changed, place - 1)
    return plus(whole, prospect_of(view, rules, outlook, changed, place), 1)


@kernel
def judged_anew(
    view: View, rules: Rules, outlook: Outlook, whole: Prospect, changed: Row, place: int
) -> Prospect:
    others = plus(whole, prospect_of(view, rules, outlook, view.rows[view.seat], place), -1)
    return plus(others, prospect_of(view, rules, outlook, changed, place), 1)


@kernel
def plus(total: Prospect, part: Prospect, times: int) -> Prospect:
    return Prospect(
        total.points + times * part.points,
        total.appetite + times * part.appetite,
        total.edge + times * part.edge,
    )
