"""The food phase: each lays one card face down on the lake."""

from sim.evolution.cards import NO_CARD, take_from_hand
from sim.evolution.moves import Kind, make_move, offer_with_each_card
from sim.evolution.play import begin_playing
from sim.evolution.state import State
from sim.jit import kernel
from sim.moves import Moves
from sim.seats import seat_after


@kernel
def list_food_cards(state: State, moves: Moves) -> None:
    hand = state.players[state.to_move].hand
    offer_with_each_card(moves, hand, make_move(Kind.FOOD, 0, NO_CARD, 0))


@kernel
def lay_food_card(state: State, card: int) -> None:
    player = state.players[state.to_move]
    take_from_hand(player.hand, card)
    player.food_card = card
    end_food_turn(state)


@kernel
def end_food_turn(state: State) -> None:
    state.to_move = seat_after(state, state.to_move)
    if state.to_move == state.first:
        begin_playing(state)
