"""Glenn and Aloi's Rule of 28, as a bot for Can't Stop. It reads the fields of the game's state.

dinolab run examples/cant_stop.py examples/rule_of_28.py
"""

from typing import Any

from dinolab.kit import argument_of, kind_of

ROLL, STOP, CLIMB, CLIMB_ONLY = range(4)  # the game's moves, in the order of its file
LIMIT, COST_OF_A_RUNNER = 28, 6


def risk(view: Any) -> int:
    total, odd, low, high = 0, 0, 0, 0
    for column in range(2, 13):
        if view.runner[column]:
            steps = view.runner[column] - view.height[view.seat][column]
            total += (steps + 1) * (1 + abs(column - 7))
            odd, low, high = odd + column % 2, low + (column <= 7), high + (column >= 7)
    total += 2 if odd == 3 else -2 if odd == 0 else 0
    return total + (4 if low == 3 or high == 3 else 0)


def would_win(view: Any) -> bool:
    columns = view.columns[view.seat]
    for column in range(2, 13):
        columns += view.runner[column] == view.top[column]
    return bool(columns >= 3)


def value_of(view: Any, move: int) -> int:
    first, second = argument_of(move, 0), argument_of(move, 1)
    value = 6 - abs(first - 7) - COST_OF_A_RUNNER * (view.runner[first] == 0)
    if kind_of(move) == CLIMB:
        needs_a_runner = second != first and view.runner[second] == 0
        value += 6 - abs(second - 7) - COST_OF_A_RUNNER * needs_a_runner
    return int(value)


def choose(view: Any, moves: Any, context: Any) -> int:
    if kind_of(moves[0]) == ROLL:
        stops = would_win(view) or (view.runners_out == 3 and risk(view) >= LIMIT)
        return 1 if stops else 0
    best = 0
    for index in range(len(moves)):
        if value_of(view, moves[index]) > value_of(view, moves[best]):
            best = index
    return best
