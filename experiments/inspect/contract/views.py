"""Checks every seat's imagined game at every decision of many games, compiled."""

import ctypes
from typing import Any

from experiments.inspect.contract.promises import check_view
from sim.errors import InputError, located
from sim.game import MAX_DECISIONS, apply, imagine, look, next_decision, set_up
from sim.jit import Int32, Int64, clear, compose, copy, kernel, peek
from sim.jit.entry import entry_point
from sim.jit.records import untouched
from sim.match import Roles
from sim.moves import Moves
from sim.position import Position
from sim.rng import Stream, below, sub_key
from sim.rulebook import Rulebook

GAMES_AT_A_TIME = 20  # since compiled code cannot be interrupted
CELL = 4  # bytes


def check_all_views(rulebook: Rulebook, seats: int, games: int) -> None:
    game = rulebook.game
    padded = compose("PaddedView", {"seen": game.view, "end": Int32})
    fields = {"true": game.state, "imagined": game.state, "first": padded, "second": padded}
    fields |= {"moves": Moves, "imagined_moves": Moves, "stream": Stream, "before": Stream}
    numbers = dict.fromkeys(("seats", "seat", "number", "stop", "step", "view_bytes"), Int64)
    trial = untouched(compose("ViewTrial", fields | numbers))
    trial.seats, trial.view_bytes = seats, ctypes.sizeof(game.view)
    entry = entry_point(try_games, [type(trial), game.rules], title=f"the checks of {game.title}")
    while trial.number < games:
        trial.stop = min(trial.number + GAMES_AT_A_TIME, games)
        if entry(trial, rulebook.record) != 1:
            with located(f"decision {trial.step} of a random game"):
                position = Position(rulebook, trial.true)
                check_view(position, trial.seat, trial.before)
                for move in position.codes:
                    apply(game.state.from_buffer_copy(trial.true), rulebook.record, move)
                raise InputError("the game fails, or imagines another view, only when compiled")


def try_games(trial: Any, rules: Any) -> int:
    """Stops at the first decision that fails, for Python to say why."""
    while trial.number < trial.stop:
        set_up(trial.true, rules, trial.seats, Roles().of_seat, sub_key(1, trial.number))
        for step in range(MAX_DECISIONS):
            mover = next_decision(trial.true, rules, trial.moves)
            if trial.moves.count == 0:
                break
            for seat in range(trial.seats):
                trial.step, trial.seat = step, seat
                if not imagines_the_same(trial, rules, seat, seat == mover):
                    return 0
            move = trial.moves.items[below(trial.stream, trial.moves.count)]
            copy(trial.imagined, trial.true)
            apply(trial.imagined, rules, move)
            copy(trial.true, trial.imagined)
        trial.number += 1
    return 1


@kernel
def imagines_the_same(trial: Any, rules: Any, seat: int, is_to_move: bool) -> bool:
    copy(trial.before, trial.stream)
    clear(trial.first)
    clear(trial.second)
    clear(trial.imagined)
    look(trial.true, rules, seat, trial.first.seen)
    imagine(trial.first.seen, rules, trial.stream, trial.imagined)
    look(trial.imagined, rules, seat, trial.second.seen)
    for offset in range(0, trial.view_bytes, CELL):
        if peek(trial.first, offset) != peek(trial.second, offset):
            return False
    if not is_to_move:
        return True
    mover = next_decision(trial.imagined, rules, trial.imagined_moves)
    return mover == seat and mixed(trial.moves) == mixed(trial.imagined_moves)


@kernel
def mixed(moves: Moves) -> int:
    """Alike for two lists of the same moves, in any order."""
    total = 0
    for index in range(moves.count):
        total ^= sub_key(0, moves.items[index])
    return total
