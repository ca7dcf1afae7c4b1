"""What each move of the play phase gains, by sixteen trials or moves at a time."""

from typing import Annotated

from policies.evolution import plays
from policies.evolution.estimate import Outlook, Prospect, row_worth
from policies.evolution.fast.changes import (
    Trials,
    change_in,
    changed_place,
    felt_place,
    list_trials,
)
from policies.evolution.fast.estimate import prospects
from policies.evolution.plays import CHANGES, NO_CHANGE, POPULATED, SPECIATED, plus
from policies.greedy import Gains
from sim.evolution.cards import trait_of
from sim.evolution.moves import Kind, card_of, kind_of, other_trait_of, place_of, side_of
from sim.evolution.rules import Rules
from sim.evolution.view import View
from sim.jit import Array, Float, Record, faster, kernel, record
from sim.jit.lanes import LANES, gather, load_lanes, store_lanes, strides, where


@record
class Prospects(Record):
    """The prospects of sixteen trials, or of the species at each place as it is."""

    points: Annotated[Array[Float], LANES]
    appetite: Annotated[Array[Float], LANES]
    edge: Annotated[Array[Float], LANES]


@faster(plays.add_up_changes)
def add_up_changes(moves: Array[int], card: float, gains: Gains) -> None:
    for start in strides(len(moves) - 1):
        move = load_lanes(moves, start)
        is_trait, place = kind_of(move) == Kind.TRAIT, place_of(move)
        discarded_for = POPULATED + kind_of(move) - Kind.POPULATE + side_of(move)
        change = where(is_trait, trait_of(card_of(move)), discarded_for)
        replaced = where(is_trait, other_trait_of(move), NO_CHANGE)
        gain = gather(gains.notes, note_of(place, change))
        gain = gain + gather(gains.notes, note_of(place, replaced))
        store_lanes(gains.of_move, start, where(change == replaced, 0.0, gain) - card)


@kernel
def note_of(place: int, change: int) -> int:
    """A move names no place for a new species."""
    note: int = where(change >= SPECIATED, 0, place) * CHANGES + (change & CHANGES - 1)
    return note


@faster(plays.note_gains_of_changes)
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
                was = item(after, place)
                before.points[place], before.appetite[place], before.edge[place] = was
                whole = plus(whole, was, 1)
                notes[note_of(place, NO_CHANGE)] = 0.0
            notes[NO_CHANGE] = 0.0
            worth = row_worth(whole, outlook)
        for lane in range(first, min(trials.count - start, LANES)):
            trial = trials.items[start + lane]
            note = note_of(changed_place(trial), change_in(trial))
            lost = item(before, felt_place(trial))
            changed = plus(changed if note == previous else whole, lost, -1)
            changed = plus(changed, item(after, lane), 1)
            notes[note], previous = row_worth(changed, outlook) - worth, note


@kernel
def keep(kept: Prospects, lanes: Prospect) -> None:
    store_lanes(kept.points, 0, lanes.points)
    store_lanes(kept.appetite, 0, lanes.appetite)
    store_lanes(kept.edge, 0, lanes.edge)


@kernel
def item(parts: Prospects, index: int) -> Prospect:
    return Prospect(parts.points[index], parts.appetite[index], parts.edge[index])
