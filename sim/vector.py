"""Steps many games at once, each as far as the next decision of a seat that has no agent."""

from functools import cache
from typing import Annotated, Any

from sim.batch import Schedule, seat_lineup, start_numbered
from sim.encoding import NO_ACTION, action_of, encoding_of, observe, starts
from sim.game import MAX_SEATS, Game, apply, look, score
from sim.jit import (
    Array,
    Bool,
    Code,
    Float,
    Int8,
    Int16,
    Int32,
    Int64,
    Record,
    clear,
    compose,
    copy,
    count_members,
    kernel,
    nth,
    record,
)
from sim.jit.entry import Entry, entry_point
from sim.match import Agent, Prompt, play_on, table_class, winners

NO_BUDGET_LIMIT = 1 << 40
MOST_FRESH_GAMES = 1000  # that may end unasked, before the line-up is taken never to ask


class Status(Code):
    KERNEL_FAULT = 0
    STEPPED = 1
    ILLEGAL_ACTION = 2
    AGENT_FAILED = 3
    NEVER_ASKED = 4


@record
class Control(Record):
    """What all the games share."""

    schedule: Schedule
    games: Int64
    is_reset: Bool
    restarts: Bool  # a game that ends is followed at once by the next
    culprit: Int64  # the game that a failure is in


@record
class Report(Record):
    action: Int64  # the one to take
    number: Int64
    seat: Int8
    is_done: Bool
    slot: Annotated[Array[Int8], MAX_SEATS]
    scores: Annotated[Array[Int32], MAX_SEATS]
    rewards: Annotated[Array[Float], MAX_SEATS]


@cache
def vector_classes(game: Game) -> tuple[Any, Any, Any]:
    """One game's private part, its observation, and its mask of actions."""
    encoding = encoding_of(game)
    actions, cells = starts(encoding.actions)["end"], starts(encoding.observation)["end"]
    lane = {
        "lineup": Annotated[Array[Agent], MAX_SEATS],
        "legal_count": Int32,
        "table": table_class(game),
        "legal": Annotated[Array[Int16], actions],
        "moves": Annotated[Array[Int32], actions],
    }
    return (
        compose("Lane", lane),
        compose("Observation", {"cells": Annotated[Array[Int16], cells]}),
        compose("Mask", {"cells": Annotated[Array[Int8], actions]}),
    )


def vector_entry(game: Game) -> Entry:
    classes = [Control, *vector_classes(game), Report, game.rules, Prompt]
    title = f"the vectorised {game.title}"
    return entry_point(step_all, classes, title=title, packages=[game.package])


def step_all(
    control: Control,
    lanes: Any,
    observations: Any,
    masks: Any,
    reports: Any,
    rules: Any,
    prompt: Prompt,
) -> int:
    """The four records after `control` are each the first of an array."""
    for index in range(0 if control.is_reset else control.games):
        action, mask = nth(reports, index).action, nth(masks, index)
        if not 0 <= action < len(mask.cells) or not mask.cells[action]:
            control.culprit = index
            return Status.ILLEGAL_ACTION
    for index in range(control.games):
        lane, report = nth(lanes, index), nth(reports, index)
        control.culprit = index
        status = step_one(control, lane, report, rules, prompt)
        if status != Status.STEPPED:
            return status
        describe(lane, report, rules, prompt, nth(observations, index), nth(masks, index))
    return Status.STEPPED


@kernel
def step_one(control: Control, lane: Any, report: Report, rules: Any, prompt: Prompt) -> int:
    table = lane.table
    report.is_done = False
    for seat in range(MAX_SEATS):
        report.rewards[seat], report.scores[seat] = 0.0, 0
    if not control.is_reset:
        chosen = 0
        while lane.legal[chosen] != report.action:
            chosen += 1
        apply(table.state, rules, lane.moves[chosen])
        table.progress.decisions += 1
    must_start = control.is_reset
    for _ in range(MOST_FRESH_GAMES):
        if must_start:
            start_lane(control.schedule, lane, report, rules)
        play_on(table, rules, prompt, NO_BUDGET_LIMIT)
        if table.progress.has_failed:
            return Status.AGENT_FAILED
        if not table.progress.is_over:
            return Status.STEPPED
        if not must_start:
            reward(table, rules, report)
            if not control.restarts:
                return Status.STEPPED
        report.number += control.games
        must_start = True
    return Status.NEVER_ASKED


@kernel
def start_lane(schedule: Schedule, lane: Any, report: Report, rules: Any) -> None:
    seat_lineup(schedule, report.number, report.slot)
    for seat in range(schedule.seats):
        copy(lane.table.agents[seat], lane.lineup[report.slot[seat]])
    start_numbered(lane.table, rules, schedule, report.number, report.number // schedule.rotations)


@kernel
def reward(table: Any, rules: Any, report: Report) -> None:
    """Each slot's share of the win, and its score."""
    won = winners(table.state, rules, table.progress.seats)
    report.is_done = True
    for seat in range(table.progress.seats):
        report.rewards[report.slot[seat]] = (won >> seat & 1) / count_members(won)
        report.scores[report.slot[seat]] = score(table.state, rules, seat)


@kernel
def describe(
    lane: Any, report: Report, rules: Any, prompt: Prompt, observation: Any, mask: Any
) -> None:
    table, seat = lane.table, lane.table.progress.to_move
    view = table.views[seat]
    report.seat = seat
    look(table.state, rules, seat, view)
    clear(observation)
    observe(view, rules, observation.cells)
    for index in range(lane.legal_count):
        mask.cells[lane.legal[index]] = 0
        lane.legal[index] = NO_ACTION
    count = 0
    for index in range(prompt.moves.count):
        action = action_of(view, rules, prompt.moves.items[index])
        if action != NO_ACTION:
            mask.cells[action] = 1
            lane.legal[count], lane.moves[count] = action, prompt.moves.items[index]
            count += 1
    lane.legal_count = count
