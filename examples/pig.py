"""Pig: roll a die as often as you dare. A one loses what the turn has gathered.

dinolab run examples/pig.py greedy random
"""

from typing import Annotated

from dinolab import kit

MOST_ROLLS = 100  # in a turn, so that every turn ends


class Rules(kit.Rules):
    rounds: int = kit.whole(1, 100, 5, "turns that each player has")
    faces: int = kit.whole(2, 100, 6, "of the die")
    head_start: int = kit.whole(0, 100, 0, "points for the first seat")
    goal: int = kit.whole(0, 1000, 0, "if above 0, there are no rounds: first to bank this wins")


class State(kit.State):
    rolls: int
    gathered: int
    banked: kit.PerSeat[Annotated[int, kit.seat_option("bonus", 100, tried=(1, 2, 10))]]


GAME = kit.DeclaredGame("Pig", State, Rules, seats=range(2, 7))
rolled = GAME.event("safe_roll", "It is a {amount}")
busted = GAME.event("bust", "It is a 1, so {seat} loses {amount}")


@GAME.set_up
def give_head_start(state: State, rules: Rules) -> None:
    state.banked[0] += rules.head_start


def pass_the_die(state: State, rules: Rules) -> None:
    has_won = state.banked[state.turn] >= rules.goal
    state.gathered = state.rolls = 0
    state.end_turn()
    state.is_over = has_won if rules.goal else state.round > rules.rounds


def roll_gain(view: State, rules: Rules, seat: int) -> float:
    if 0 < rules.goal <= view.banked[seat] + view.gathered:
        return -1.0
    return (rules.faces * (rules.faces + 1) / 2 - 1 - view.gathered) / rules.faces


@GAME.move("{seat} rolls", when=lambda state, _, __: state.rolls < MOST_ROLLS, gain=roll_gain)
def roll(state: State, rules: Rules, seat: int) -> None:
    face = state.roll(rules.faces)
    if face == 1:
        busted(state, seat, state.gathered)
        pass_the_die(state, rules)
    else:
        rolled(state, face)
        state.gathered += face
        state.rolls += 1


@GAME.move("{seat} holds")
def hold(state: State, rules: Rules, seat: int) -> None:
    state.banked[seat] += state.gathered
    pass_the_die(state, rules)


@GAME.score
def banked(state: State, rules: Rules, seat: int) -> int:
    return state.banked[seat]
