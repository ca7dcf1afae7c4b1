"""Pig, written by hand with the hooks. `examples/pig.py` is the same game, declared.

dinolab run tests/lab/pig.py greedy random
"""

from typing import Annotated

from pydantic import Field

from dinolab.kit import (
    MAX_SEATS,
    Array,
    Code,
    Document,
    Encoding,
    Gains,
    Game,
    Int8,
    Int32,
    Intervention,
    Measure,
    Moves,
    Record,
    Section,
    Stream,
    action_of,
    apply,
    below,
    check_game,
    clear,
    complete_tally,
    copy,
    duration,
    estimate_gains,
    imagine,
    look,
    next_decision,
    next_key,
    observe,
    offer,
    record,
    score,
    set_up,
    svg,
    tie_break,
    validate,
    whole,
)

RULES = """\
rounds = 5      # turns that each player has
faces = 6       # of the die
head_start = 0  # points for the first seat
"""
MOST_ROLLS = 100  # in a turn, so that every game ends


class Move(Code):
    ROLL = 0
    HOLD = 1


class RulesFile(Section):
    rounds: int = whole(1, 100)
    faces: int = whole(2, 100)
    head_start: int = whole(0, 100)


class SeatOptions(Section):
    bonus: int = whole(0, 100, 0)  # points that this seat starts with


@record
class Rules(Record):
    rounds: Int8
    faces: Int8
    head_start: Int8


@record
class View(Record):
    seat: Int8
    seats: Int8
    rolls: Int8
    turns: Int32
    gathered: Int32
    banked: Annotated[Array[Int32], MAX_SEATS]


@record
class Tally(Record):
    busts: Annotated[Array[Int32], 1]


@record
class State(Record):
    seats: Int8
    public: View
    die: Stream
    tally: Tally


@set_up.of(State)
def set_up_pig(state: State, rules: Rules, seats: int, roles: Array[int], key: int) -> None:
    clear(state)
    state.seats = state.public.seats = seats
    state.die.position = key
    for seat in range(seats):
        state.public.banked[seat] = roles[seat]
    state.public.banked[0] += rules.head_start


@next_decision.of(State)
def list_moves(state: State, rules: Rules, moves: Moves) -> int:
    moves.count = 0
    if state.public.turns < rules.rounds * state.seats:
        if state.public.rolls < MOST_ROLLS:
            offer(moves, Move.ROLL)
        offer(moves, Move.HOLD)
    return state.public.turns % state.seats


@apply.of(State)
def roll_or_hold(state: State, rules: Rules, move: int) -> None:
    public = state.public
    if move == Move.ROLL:
        face = 1 + below(state.die, rules.faces)
        if face > 1:
            public.gathered += face
            public.rolls += 1
            return
        state.tally.busts[0] += 1
    else:
        public.banked[public.turns % state.seats] += public.gathered
    public.gathered = public.rolls = 0
    public.turns += 1


@score.of(State)
def banked(state: State, rules: Rules, seat: int) -> int:
    return state.public.banked[seat]


@tie_break.of(State)
def no_tie_break(state: State, rules: Rules, seat: int) -> int:
    return 0


@duration.of(State)
def current_round(state: State) -> int:
    return 1 + max(state.public.turns - 1, 0) // state.seats


@look.of(State)
def look_at_pig(state: State, rules: Rules, seat: int, view: View) -> None:
    copy(view, state.public)
    view.seat = seat


@imagine.of(View)
def imagine_pig(view: View, rules: Rules, stream: Stream, state: State) -> None:
    state.seats = view.seats
    copy(state.public, view)
    state.die.position = next_key(stream)


@complete_tally.of(State)
def nothing_more_to_count(state: State, rules: Rules) -> None:
    pass


# The rest is optional. This gives Pig the policies `greedy` and `search`:
@estimate_gains.of(View)
def expected_points(view: View, moves: Array[int], rules: Rules, gains: Gains) -> None:
    faces_above_one = rules.faces * (rules.faces + 1) / 2 - 1
    for index in range(len(moves)):
        is_roll = moves[index] == Move.ROLL
        gains.of_move[index] = (faces_above_one - view.gathered) / rules.faces if is_roll else 0.0


# These two give it the learning environments:
@action_of.of(View)
def action_of_move(view: View, rules: Rules, move: int) -> int:
    return move


@observe.of(View)
def observe_pig(view: View, rules: Rules, row: Array[int]) -> None:
    row[0], row[1] = view.gathered, rules.rounds - view.turns // view.seats
    for place in range(view.seats):
        row[2 + place] = view.banked[(view.seat + place) % view.seats]


# And these give it position files:
class PositionFile(Section):
    turns: int = whole(0, 600, 0)
    gathered: int = whole(0, 10_000, 0)
    banked: Annotated[
        list[Annotated[int, whole(0, 10**6)]], Field(min_length=2, max_length=MAX_SEATS)
    ]


def read_position(document: Document, rules: Rules, key: int, source: str) -> State:
    file, state = validate(PositionFile, document, source), State()
    state.seats = state.public.seats = len(file.banked)
    state.die.position = key
    state.public.turns, state.public.gathered = file.turns, file.gathered
    for seat, points in enumerate(file.banked):
        state.public.banked[seat] = points
    return state


def write_position(state: State, rules: Rules) -> Document:
    public = state.public
    return {
        "turns": public.turns,
        "gathered": public.gathered,
        "banked": public.banked[: state.seats],
    }


GAME = Game(
    name="pig",
    title="Pig",
    version=1,
    seats=range(2, MAX_SEATS + 1),
    length_unit="round",
    state=State,
    view=View,
    rules=Rules,
    rules_text=RULES,
    rules_model=RulesFile,
    build_rules=lambda file: Rules(file.rounds, file.faces, file.head_start),
    seat_options=SeatOptions,
    role=lambda options, rules: options.bonus,
    move_text=lambda rules, move: Move(move).word,
    read_position=read_position,
    write_position=write_position,
    draw=lambda state, rules: svg.picture(
        400, 30, "Pig", [svg.text(5, 20, str(write_position(state, rules)))]
    ),
    measures=lambda rules: [Measure("busts", "Turns lost to a one", ["busts"], "times a game")],
    encoding=lambda rules: Encoding(
        actions=[("roll", 1), ("hold", 1)],
        observation=[("gathered", 1), ("rounds_left", 1), ("banked", MAX_SEATS)],
    ),
    interventions=lambda rules: [
        Intervention("bonus", f"of {points}", {"bonus": points}) for points in (1, 2, 10)
    ],
    intervention_groups={"bonus": "One seat starts with this many points."},
)

if __name__ == "__main__":
    check_game(__file__)
