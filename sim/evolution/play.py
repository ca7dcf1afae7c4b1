"""The food phase and the play phase, in which cards leave the hand."""

from sim.evolution.cards import FACE_DOWN, NO_CARD, NO_TRAIT, Trait, push, take_from_hand, trait_of
from sim.evolution.feeding import begin_feeding
from sim.evolution.moves import (
    Kind,
    card_of,
    kind_of,
    make_move,
    offer_with_each_card,
    other_trait_of,
    place_of,
    side_of,
)
from sim.evolution.rules import Rules
from sim.evolution.species import add_species, add_trait, copy_row, remove_trait
from sim.evolution.state import Event, Phase, Player, State
from sim.evolution.uses import forget_uses, list_uses_of
from sim.jit import kernel, members, outlined
from sim.jit.lanes import as_set, side_by_side
from sim.moves import Moves
from sim.seats import seat_after


@kernel
def list_food_cards(state: State, moves: Moves) -> None:
    offer_with_each_card(
        moves, state.players[state.to_move].hand, make_move(Kind.FOOD, 0, NO_CARD, 0)
    )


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
        state.phase = Phase.PLAY
        for seat in range(state.seats):
            show_as_it_is(state, seat)


@kernel
def show_as_it_is(state: State, seat: int) -> None:
    copy_row(state.shown_rows[seat], state.players[seat].row)
    state.shown_hand_sizes[seat] = state.players[seat].hand.count
    state.shown_discards = state.discards.count


@outlined
def show(state: State, seat: int) -> None:
    """Let the others see a player's row as it is now, with its new traits face down."""
    row = state.players[seat].row
    show_as_it_is(state, seat)
    for place in members(as_set(side_by_side(row.species).face_down > 0)):
        species, seen = row.species[place], state.shown_rows[seat].species[place]
        hidden = 0
        for index in range(species.card_count - species.face_down, species.card_count):
            hidden |= 1 << trait_of(species.cards[index])
            seen.cards[index] = FACE_DOWN
        seen.traits = species.traits & ~hidden


@kernel
def play_card(state: State, rules: Rules, move: int) -> None:
    player, kind = state.players[state.to_move], kind_of(move)
    take_from_hand(player.hand, card_of(move))
    if kind == Kind.TRAIT:
        play_trait(state, player, move)
        list_uses_of(state, rules, place_of(move))
        return
    push(state.discards, card_of(move))
    if kind == Kind.SPECIATE:
        add_species(player.row, rules, side_of(move))
        state.tally.events[Event.SPECIES_FOUNDED] += 1
        forget_uses(state)
        return
    species = player.row.species[place_of(move)]
    species.population += kind == Kind.POPULATE
    species.size += kind == Kind.GROW
    if (species.population == rules.max_population) | (species.size == rules.max_size):
        list_uses_of(state, rules, place_of(move))


@kernel
def play_trait(state: State, player: Player, move: int) -> None:
    species, replaced = player.row.species[place_of(move)], other_trait_of(move)
    if replaced != NO_TRAIT:
        push(state.discards, remove_trait(species, replaced))
    if replaced == Trait.FAT_TISSUE:
        player.bag += species.fat
        species.fat = 0
    add_trait(species, card_of(move))
    species.face_down += 1
    state.tally.played[trait_of(card_of(move)) - 1] += 1


@kernel
def end_play_turn(state: State, rules: Rules) -> None:
    seat = state.to_move
    state.to_move = seat_after(state, seat)
    forget_uses(state)
    if state.to_move == state.first:
        begin_feeding(state, rules)
    elif not rules.simultaneous:
        show(state, seat)
