"""What each move of the play phase gains, by greedy's estimate.

Many moves make the same change to the row, so each change is judged once.
"""

from typing import Annotated

from policies.evolution.changes import (
    CHANGES,
    NO_CHANGE,
    POPULATED,
    SPECIATED,
    Trials,
    change_in,
    changed_place,
    felt_place,
    list_trials,
)
from policies.evolution.estimate import KEPT_CARD, Outlook, Prospect, prospects, row_worth, survey
from policies.greedy import Gains
from sim.evolution.cards import trait_of
from sim.evolution.moves import Kind, card_of, kind_of, other_trait_of, place_of, side_of
from sim.evolution.rules import Rules
from sim.evolution.view import View
from sim.jit import Array, Float, Record, kernel, record
from sim.jit.lanes import LANES, gather, load_lanes, store_lanes, strides, where


@record
class Prospects(Record):
    """Of sixteen trials, or of the species at each place as it is."""

    points: Annotated[Array[Float], LANES]
    appetite: Annotated[Array[Float], LANES]
    edge: Annotated[Array[Float], LANES]


@kernel
def estimate_plays(view: View, moves: Array[int], rules: Rules, gains: Gains) -> None:
    """Replacing a trait counts as losing one and gaining the other."""
    outlook, last = Outlook(), len(moves) - 1
    survey(view, rules, outlook)
    note_gains_of_changes(view, rules, outlook, gains.notes)
    card = KEPT_CARD * (outlook.rounds_left > 0)
    for start in strides(last):
        move = load_lanes(moves, start)
        is_trait, place = kind_of(move) == Kind.TRAIT, place_of(move)
        discarded_for = POPULATED + kind_of(move) - Kind.POPULATE + side_of(move)
        change = where(is_trait, trait_of(card_of(move)), discarded_for)
        replaced = where(is_trait, other_trait_of(move), NO_CHANGE)
        gain = gather(gains.notes, note_of(place, change)) + gather(
            gains.notes, note_of(place, replaced)
        )
        store_lanes(gains.of_move, start, where(change == replaced, 0.0, gain) - card)
    gains.of_move[last] = 0.0  # done comes last


@kernel
def note_of(place: int, change: int) -> int:
    """A move names no place for a new species."""
    note: int = where(change >= SPECIATED, 0, place) * CHANGES + (change & CHANGES - 1)
    return note


@kernel
def note_gains_of_changes(view: View, rules: Rules, outlook: Outlook, notes: Array[float]) -> None:
    trials, before, after = Trials(), Prospects(), Prospects()
    list_trials(view, rules, trials)
    whole = changed = Prospect(0.0, 0.0, 0.0)
    worth, previous = 0.0, -1
    for start in strides(trials.count):
        keep(after, prospects(view, rules, outlook, load_lanes(trials.items, start)))
        first = 0
        if start == 0:  # the first trials change nothing
            first = view.rows[view.seat].count
            for place in range(first):
                before.points[place], before.appetite[place], before.edge[place] = (
                    after.points[place],
                    after.appetite[place],
                    after.edge[place],
                )
                whole = plus(whole, after, place, 1)
                notes[note_of(place, NO_CHANGE)] = 0.0
            notes[NO_CHANGE] = 0.0
            worth = row_worth(whole, outlook)
        for lane in range(first, min(trials.count - start, LANES)):
            trial = trials.items[start + lane]
            note = note_of(changed_place(trial), change_in(trial))
            changed = plus(changed if note == previous else whole, before, felt_place(trial), -1)
            changed = plus(changed, after, lane, 1)
            notes[note], previous = row_worth(changed, outlook) - worth, note


@kernel
def keep(kept: Prospects, lanes: Prospect) -> None:
    store_lanes(kept.points, 0, lanes.points)
    store_lanes(kept.appetite, 0, lanes.appetite)
    store_lanes(kept.edge, 0, lanes.edge)


@kernel
def plus(total: Prospect, parts: Prospects, index: int, times: int) -> Prospect:
    return Prospect(
        total.points + times * parts.points[index],
        total.appetite + times * parts.appetite[index],
        total.edge + times * parts.edge[index],
    )
