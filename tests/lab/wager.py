"""Wager: each seat in turn bets safely or boldly on one shared die of ten faces.

A safe bet scores +1, or -2 on a 0 or a 1: it is above 0 in 80% of games, and its mean is +0.4.
A bold bet scores -1, or +19 on a 0 or a 1: it is above 0 in 20% of games, and its mean is +3.
So wins and stakes disagree. The outcome depends on the seats, so one file serves every test.
"""

from typing import Annotated

from dinolab.kit import (
    MAX_SEATS,
    Array,
    Encoding,
    Gains,
    Game,
    Int8,
    Int32,
    Intervention,
    Moves,
    Record,
    Section,
    Stream,
    action_of,
    apply,
    below,
    clear,
    complete_tally,
    duration,
    estimate_gains,
    imagine,
    look,
    next_decision,
    observe,
    offer,
    record,
    score,
    set_up,
    tie_break,
    whole,
)

SAFE, BOLD = 0, 1
OUTCOMES = {1: "payoff", 2: "payoff", 3: "together", 4: "win", 5: "win", 6: "win"}
TEAMS = {4: [(0, 2), (1, 3)], 5: [(0, 1), (2, 3, 4)], 6: [(0, 1), (2, 5), (3, 4)]}


class RulesFile(Section):
    unit: int = whole(1, 10**8)
    toll: int = whole(0, 100)


class SeatOptions(Section):
    bonus: int = whole(0, 100, 0)


@record
class Rules(Record):
    unit: Int32
    toll: Int32


@record
class View(Record):
    seat: Int8
    seats: Int8


@record
class Tally(Record):
    nothing: Annotated[Array[Int32], 1]


@record
class State(Record):
    seats: Int8
    turn: Int8
    die: Int8
    points: Annotated[Array[Int32], MAX_SEATS]
    tally: Tally


@set_up.of(State)
def roll(state: State, rules: Rules, seats: int, roles: Array[int], key: int) -> None:
    clear(state)
    stream = Stream()
    stream.position = key
    state.seats, state.die = seats, below(stream, 10)
    for seat in range(seats):
        state.points[seat] = roles[seat]


@next_decision.of(State)
def list_bets(state: State, rules: Rules, moves: Moves) -> int:
    moves.count = 0
    if state.turn < state.seats:
        offer(moves, SAFE)
        offer(moves, BOLD)
    return state.turn % state.seats


@apply.of(State)
def bet(state: State, rules: Rules, move: int) -> None:
    if move == SAFE:
        state.points[state.turn] += -2 if state.die < 2 else 1
    else:
        state.points[state.turn] += 19 if state.die < 2 else -1
    if state.turn == 0 and state.die == 0:
        state.points[0] -= 20 * rules.toll
    elif state.turn == 0:
        state.points[0] += rules.toll
    state.turn += 1


@score.of(State)
def points(state: State, rules: Rules, seat: int) -> int:
    return state.points[seat] * rules.unit


@tie_break.of(State)
def no_tie_break(state: State, rules: Rules, seat: int) -> int:
    return 0


@duration.of(State)
def one_round(state: State) -> int:
    return 1


@look.of(State)
def look_at_nothing(state: State, rules: Rules, seat: int, view: View) -> None:
    view.seat, view.seats = seat, state.seats


@imagine.of(View)
def imagine_a_die(view: View, rules: Rules, stream: Stream, state: State) -> None:
    clear(state)
    state.seats, state.turn, state.die = view.seats, view.seat, below(stream, 10)


@complete_tally.of(State)
def nothing_to_count(state: State, rules: Rules) -> None:
    pass


@estimate_gains.of(View)
def prefer_safety(view: View, moves: Array[int], rules: Rules, gains: Gains) -> None:
    for index in range(len(moves)):
        gains.of_move[index] = 1.0 if moves[index] == SAFE else 0.0


@action_of.of(View)
def action_of_bet(view: View, rules: Rules, move: int) -> int:
    return move


@observe.of(View)
def observe_seats(view: View, rules: Rules, row: Array[int]) -> None:
    row[0] = view.seats


GAME = Game(
    name="wager",
    title="Wager",
    version=1,
    seats=range(1, 7),
    outcome=lambda seats: OUTCOMES[seats],
    teams=lambda seats: TEAMS.get(seats),
    length_unit="round",
    state=State,
    view=View,
    rules=Rules,
    rules_text="""\
unit = 1  # multiplies every score
toll = 0  # the first seat gains this, but on a 0 loses twenty times as much
""",
    rules_model=RulesFile,
    build_rules=lambda file: Rules(file.unit, file.toll),
    seat_options=SeatOptions,
    role=lambda options, rules: options.bonus,
    move_text=lambda rules, move: "bold" if move == BOLD else "safe",
    encoding=lambda rules: Encoding(actions=[("bet", 2)], observation=[("seats", 1)]),
    interventions=lambda rules: [
        Intervention("bonus", f"of {points}", {"bonus": points}) for points in (1, 3)
    ],
    intervention_groups={"bonus": "One seat starts with this many points."},
)
