"""Steps many games at once, each as far as the next decision of a seat that has no agent."""

from typing import Annotated, Any

from sim.batch import Schedule, start_scheduled
from sim.encoding import NO_ACTION, actions_of, observe, prefetch_state
from sim.game import MAX_SEATS, look, score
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
    kernel,
    lowest_member,
    nth,
    prefetch,
    record,
)
from sim.jit.entry import Entry, entry_point
from sim.jit.lanes import (
    LANES,
    as_set,
    first_lanes,
    lane_numbers,
    load_lanes,
    store_lanes,
    store_where,
    strides,
)
from sim.match import Agent, Prompt, match_class, play_move, play_on
from sim.moves import Moves
from sim.outcomes import value_of, winners
from sim.rulebook import Rulebook

NO_BUDGET_LIMIT = 1 << 40
NEAR_AHEAD, FAR_AHEAD = 1, 3  # games
WHOLE = 1 << 30  # bytes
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
    is_backwards: Bool
    longest: Int32  # the most legal actions in any game
    culprit: Int64  # the game that a failure is in


@record
class StepRow(Record):
    action: Int64  # the one to take
    number: Int64
    legal_count: Int32
    seat: Int8
    slot_to_move: Int8
    is_done: Bool
    slot: Annotated[Array[Int8], MAX_SEATS]
    scores: Annotated[Array[Int32], MAX_SEATS]
    rewards: Annotated[Array[Float], MAX_SEATS]


def vector_classes(rulebook: Rulebook) -> tuple[Any, Any, Any, Any]:
    """One game's private part, its observation, its mask of actions, and the same as lists."""
    game, encoding = rulebook.game, rulebook.encoding
    actions, cells = encoding.action_count, encoding.cells
    env_game = {"lineup": Annotated[Array[Agent], MAX_SEATS], "match": match_class(game)}
    legal = {
        "actions": Annotated[Array[Int16], actions + 2 * LANES],
        "moves": Annotated[Array[Int32], actions + 2 * LANES],
    }
    return (
        compose("EnvGame", env_game),
        compose("Observation", {"cells": Annotated[Array[Int16], cells]}),
        compose("Mask", {"cells": Annotated[Array[Int8], actions]}),
        compose("Legal", legal),
    )


def vector_entry(rulebook: Rulebook) -> Entry:
    game = rulebook.game
    classes = [Control, *vector_classes(rulebook), StepRow, game.view, game.rules, Prompt]
    title = f"the vectorised {game.title}"
    return entry_point(step_all, classes, title=title, checked=game.file is not None)


def step_all(
    control: Control,
    env_games: Any,
    observations: Any,
    masks: Any,
    legal: Any,
    rows: Any,
    view: Any,
    rules: Any,
    prompt: Prompt,
) -> int:
    """The five records after `control` are each the first of an array. One view serves all."""
    for index in range(0 if control.is_reset else control.games):
        action, mask = nth(rows, index).action, nth(masks, index)
        if not 0 <= action < len(mask.cells) or not mask.cells[action]:
            control.culprit = index
            return Status.ILLEGAL_ACTION
    # A large batch does not fit the processor's caches. So each step starts from the games that
    # the last one left there, and each game's memory is asked for a little before its turn.
    control.is_backwards, control.longest = not (control.is_backwards or control.is_reset), 0
    for turn in range(control.games):
        far, near = in_turn(control, turn + FAR_AHEAD), in_turn(control, turn + NEAR_AHEAD)
        prefetch_state(nth(env_games, near).match.state, 0)
        index = control.culprit = in_turn(control, turn)
        env_game, row = nth(env_games, index), nth(rows, index)
        status = step_one(control, env_game, row, nth(legal, index), rules, prompt)
        if status != Status.STEPPED:
            return status
        prefetch_state(nth(env_games, near).match.state, 1)
        row.seat = env_game.match.progress.to_move
        row.slot_to_move = row.slot[row.seat]
        look(env_game.match.state, rules, row.seat, view)
        mark(row, nth(legal, index), nth(masks, index), False)
        prefetch_lists(nth(env_games, far), nth(rows, far), nth(legal, far))
        list_actions(view, rules, prompt.moves, row, nth(legal, index))
        prefetch_mask(row, nth(legal, index), nth(masks, index))
        clear(nth(observations, index))
        prefetch(nth(observations, near), 0, WHOLE)
        observe(view, rules, nth(observations, index).cells)
        prefetch_mask(nth(rows, near), nth(legal, near), nth(masks, near))
        mark(row, nth(legal, index), nth(masks, index), True)
        control.longest = max(control.longest, row.legal_count)
    return Status.STEPPED


@kernel
def in_turn(control: Control, turn: int) -> int:
    turn = min(turn, control.games - 1)
    return control.games - 1 - turn if control.is_backwards else turn


@kernel
def step_one(
    control: Control, env_game: Any, row: StepRow, legal: Any, rules: Any, prompt: Prompt
) -> int:
    match = env_game.match
    if row.is_done:
        row.is_done = False
        for seat in range(MAX_SEATS):
            row.rewards[seat], row.scores[seat] = 0.0, 0
    if not control.is_reset:
        play_move(match, rules, move_of(legal, row.action))
    must_start = control.is_reset
    for _ in range(MOST_FRESH_GAMES):
        if must_start:
            start_scheduled(match, rules, control.schedule, env_game.lineup, row.number, row.slot)
        play_on(match, rules, prompt, NO_BUDGET_LIMIT)
        if match.progress.has_failed:
            return Status.AGENT_FAILED
        if not match.progress.is_over:
            return Status.STEPPED
        if not must_start:
            reward(match, rules, row)
            if not control.restarts:
                return Status.STEPPED
        row.number += control.games
        must_start = True
    return Status.NEVER_ASKED


@kernel
def reward(match: Any, rules: Any, row: StepRow) -> None:
    """Each slot's stake or share of the win, and its score."""
    won = winners(match.state, rules, match.progress.seats)
    row.is_done = True
    for seat in range(match.progress.seats):
        row.rewards[row.slot[seat]] = value_of(match.state, rules, seat, won)
        row.scores[row.slot[seat]] = score(match.state, rules, seat)


@kernel
def move_of(legal: Any, action: int) -> int:
    start, found = -LANES, 0
    while not found:
        start += LANES
        found = as_set(load_lanes(legal.actions, start) == action)
    return int(legal.moves[start + lowest_member(found)])


@kernel
def prefetch_lists(env_game: Any, row: StepRow, legal: Any) -> None:
    prefetch(env_game.match.progress, 0, 1)
    for seat in range(0, MAX_SEATS, 3):
        prefetch(env_game.match.agents[seat], 0, 1)
    prefetch(env_game.match.state, 0, 1)
    prefetch(legal, 0, 2 * (row.legal_count + 2 * LANES))
    prefetch(legal, 2 * len(legal.actions), 4 * (row.legal_count + 2 * LANES))


@kernel
def prefetch_mask(row: StepRow, legal: Any, mask: Any) -> None:
    for index in range(0, row.legal_count, 2):
        prefetch(mask, legal.actions[index], 1)


@kernel
def mark(row: StepRow, legal: Any, mask: Any, is_legal: bool) -> None:
    for index in range(row.legal_count):
        mask.cells[legal.actions[index]] = is_legal


@kernel
def list_actions(view: Any, rules: Any, moves: Moves, row: StepRow, legal: Any) -> None:
    before, count = row.legal_count, 0
    for start in strides(moves.count):
        actions = actions_of(view, rules, moves, start)
        has_number = first_lanes(moves.count - start) & (actions != NO_ACTION)
        store_where(legal.moves, count, has_number, load_lanes(moves.items, start))
        count = store_where(legal.actions, count, has_number, actions)
    for start in strides(max(before, count + LANES) - count):
        store_lanes(legal.actions, count + start, lane_numbers() | NO_ACTION)
        store_lanes(legal.moves, count + start, lane_numbers() * 0)
    row.legal_count = count
