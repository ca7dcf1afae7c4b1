"""Kuhn poker: three cards, one each, an ante of 1, and one bet of 1 at most.

dinolab run examples/kuhn.py greedy random
"""

from dinolab import kit


class Rules(kit.Rules):
    cards: kit.Array[int] = kit.cards(["jack", "queen", "king"])  # numbered from 0, in this order


class State(kit.State):
    deck: kit.Deck
    card: kit.PerSeat[kit.Private[kit.Card]]
    has_bet: bool
    chips: kit.PerSeat[int]  # won or lost


GAME = kit.DeclaredGame("Kuhn", State, Rules, seats=2, outcome="payoff")
shows = GAME.event("showdown", "{seat} shows the {card}")


@GAME.set_up
def deal(state: State, rules: Rules) -> None:
    for seat in range(2):
        state.card[seat] = state.deck.draw()


def pay(state: State, winner: int, chips: int) -> None:
    state.chips[winner], state.chips[1 - winner] = chips, -chips
    state.is_over = True


def show_down(state: State, chips: int) -> None:
    for seat in range(2):
        shows(state, seat, state.card[seat])
    pay(state, 0 if state.card[0] > state.card[1] else 1, chips)


def strength(view: State, rules: Rules, seat: int) -> int:
    return view.card[seat] - 1  # greedy backs a king, never a jack, and a queen half the time


@GAME.move("{seat} checks", when=lambda state, rules, seat: not state.has_bet)
def check(state: State, rules: Rules, seat: int) -> None:
    if seat == 1:
        show_down(state, 1)
    state.turn = 1


@GAME.move("{seat} bets", when=lambda state, rules, seat: not state.has_bet, gain=strength)
def bet(state: State, rules: Rules, seat: int) -> None:
    state.has_bet = True
    state.turn = 1 - seat


@GAME.move("{seat} folds", when=lambda state, rules, seat: state.has_bet)
def fold(state: State, rules: Rules, seat: int) -> None:
    pay(state, 1 - seat, 1)


@GAME.move("{seat} calls", when=lambda state, rules, seat: state.has_bet, gain=strength)
def call(state: State, rules: Rules, seat: int) -> None:
    show_down(state, 2)


@GAME.score
def chips(state: State, rules: Rules, seat: int) -> int:
    return state.chips[seat]
