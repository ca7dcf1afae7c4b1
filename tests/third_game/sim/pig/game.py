from pathlib import Path
from typing import Annotated

from pydantic import Field

from sim import svg
from sim.game import (
    MAX_SEATS,
    Game,
    Measure,
    apply,
    complete_tally,
    duration,
    imagine,
    look,
    next_decision,
    score,
    set_up,
    tie_break,
)
from sim.jit import Array, Code, Int8, Int32, Record, clear, copy, record
from sim.moves import offer
from sim.rng import Stream, below, next_key
from sim.schema import Section, validate, whole

MOST_ROLLS = 100  # in a turn, so that every game ends


class Move(Code):
    ROLL = 0
    HOLD = 1


class RulesFile(Section):
    rounds: int = whole(1, 100)
    faces: int = whole(2, 100)


@record
class Rules(Record):
    rounds: Int8
    faces: Int8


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
def set_up_pig(state, rules, seats, roles, key):
    clear(state)
    state.seats = state.public.seats = seats
    state.die.position = key


@next_decision.of(State)
def list_moves(state, rules, moves):
    moves.count = 0
    if state.public.turns < rules.rounds * state.seats:
        if state.public.rolls < MOST_ROLLS:
            offer(moves, Move.ROLL)
        offer(moves, Move.HOLD)
    return state.public.turns % state.seats


@apply.of(State)
def roll_or_hold(state, rules, move):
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
def banked(state, rules, seat):
    return state.public.banked[seat]


@tie_break.of(State)
def no_tie_break(state, rules, seat):
    return 0


@duration.of(State)
def current_round(state):
    return 1 + max(state.public.turns - 1, 0) // state.seats


@look.of(State)
def look_at_pig(state, rules, seat, view):
    copy(view, state.public)
    view.seat = seat


@imagine.of(View)
def imagine_pig(view, rules, stream, state):
    state.seats = view.seats
    copy(state.public, view)
    state.die.position = next_key(stream)


@complete_tally.of(State)
def nothing_more_to_count(state, rules):
    pass


class PositionFile(Section):
    turns: int = whole(0, 600, 0)
    gathered: int = whole(0, 10_000, 0)
    banked: Annotated[
        list[Annotated[int, whole(0, 10**6)]], Field(min_length=2, max_length=MAX_SEATS)
    ]


def read_position(document, rules, key, source):
    file, state = validate(PositionFile, document, source), State()
    set_up_pig(state, rules, len(file.banked), [], key)
    state.public.turns, state.public.gathered = file.turns, file.gathered
    state.public.banked[: len(file.banked)] = file.banked
    return state


def write_position(state, rules):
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
    rules_text=Path(__file__).with_name("rules.toml").read_text(),
    rules_model=RulesFile,
    build_rules=lambda file: Rules(file.rounds, file.faces),
    seat_options=Section,
    move_text=lambda rules, move: Move(move).word,
    read_position=read_position,
    write_position=write_position,
    draw=lambda state, rules: svg.picture(
        400, 30, "Pig", [svg.text(5, 20, str(write_position(state, rules)))]
    ),
    measures=lambda rules: [Measure("busts", "Turns lost to a one", ["busts"], "times a game")],
)
