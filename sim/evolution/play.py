"""The food phase and the play phase, in which cards leave the hand."""

from typing import Annotated, Any

from sim.evolution.cards import (
    FACE_DOWN,
    NO_CARD,
    NO_TRAIT,
    Trait,
    is_repeat,
    push,
    remove,
    trait_of,
)
from sim.evolution.deal import seat_after
from sim.evolution.feeding import begin_feeding
from sim.evolution.moves import (
    Kind,
    Side,
    card_of,
    kind_of,
    make_move,
    other_trait_of,
    place_of,
    side_of,
    with_card,
)
from sim.evolution.rules import Rules, trait_limit
from sim.evolution.species import add_species, add_trait, has, remove_trait
from sim.evolution.state import MAX_ROW, MAX_TRAITS, Event, Phase, Player, Row, State
from sim.jit import Array, Int32, Record, copy, kernel, record
from sim.moves import STRIDE, Moves, offer, offer_each, offer_if


@kernel
def list_food_cards(state: State, moves: Moves) -> None:
    hand = state.players[state.to_move].hand
    for index in range(hand.count):
        offer_if(moves, not is_repeat(hand, index), make_move(Kind.FOOD, 0, hand.cards[index], 0))


@kernel
def lay_food_card(state: State, card: int) -> None:
    player = state.players[state.to_move]
    remove(player.hand, card)
    player.food_card = card
    end_food_turn(state)


@kernel
def end_food_turn(state: State) -> None:
    state.to_move = seat_after(state, state.to_move)
    if state.to_move == state.first:
        state.phase = Phase.PLAY
        for seat in range(state.seats):
            show(state, seat)


@kernel
def show(state: State, seat: int) -> None:
    """Let the others see a player's row as it is now, with its new traits face down."""
    shown = state.shown[seat]
    copy(shown.row, state.players[seat].row)
    shown.hand_size = state.players[seat].hand.count
    state.shown_discards = state.discards.count
    for place in range(shown.row.count):
        species = shown.row.species[place]
        for index in range(species.card_count - species.face_down, species.card_count):
            species.traits &= ~(1 << trait_of(species.cards[index]))
            species.cards[index] = FACE_DOWN


@record
class Uses(Record):
    """The ways to spend any one card: moves that lack only the card."""

    count: Int32
    items: Annotated[Array[Int32], MAX_ROW * (3 + MAX_TRAITS) + STRIDE]


@kernel
def list_plays(state: State, rules: Rules, moves: Moves) -> None:
    hand, row = state.players[state.to_move].hand, state.players[state.to_move].row
    if hand.count == 0:
        return
    uses = Uses()
    traits_in_row = list_uses(row, rules, trait_limit(rules, state.seats), uses)
    for index in range(hand.count):
        if is_repeat(hand, index):
            continue
        card = hand.cards[index]
        if traits_in_row >> trait_of(card) & 1:
            for use in uses.items[: uses.count]:
                offer_if(moves, keeps_traits_different(row, use, card), with_card(use, card))
        else:
            offer_each(moves, uses.items, uses.count, with_card(0, card))
    offer(moves, make_move(Kind.DONE, 0, NO_CARD, 0))


@kernel
def list_uses(row: Row, rules: Rules, most_traits: int, uses: Any) -> int:
    """Returns the set of all the traits in the row."""
    traits = 0
    for place in range(row.count):
        species = row.species[place]
        can_populate = species.population < rules.max_population
        offer_if(uses, can_populate, make_move(Kind.POPULATE, place, NO_CARD, 0))
        offer_if(uses, species.size < rules.max_size, make_move(Kind.GROW, place, NO_CARD, 0))
        has_space = species.card_count < most_traits
        offer_if(uses, has_space, make_move(Kind.TRAIT, place, NO_CARD, NO_TRAIT))
        for index in range(most_traits):
            replaced = trait_of(species.cards[index])
            offer_if(uses, replaced != NO_TRAIT, make_move(Kind.TRAIT, place, NO_CARD, replaced))
        traits |= species.traits
    for side in (Side.LEFT, Side.RIGHT):
        offer_if(uses, row.count < rules.max_in_row, make_move(Kind.SPECIATE, 0, NO_CARD, side))
    return traits


@kernel
def keeps_traits_different(row: Row, use: int, card: int) -> bool:
    """A trait that a species has can only replace itself."""
    is_twice = has(row.species[place_of(use)], trait_of(card))
    return not (is_twice & (kind_of(use) == Kind.TRAIT) & (other_trait_of(use) != trait_of(card)))


@kernel
def play_card(state: State, rules: Rules, move: int) -> None:
    player, kind = state.players[state.to_move], kind_of(move)
    remove(player.hand, card_of(move))
    if kind == Kind.TRAIT:
        play_trait(state, player, move)
        return
    push(state.discards, card_of(move))
    if kind == Kind.POPULATE:
        player.row.species[place_of(move)].population += 1
    elif kind == Kind.GROW:
        player.row.species[place_of(move)].size += 1
    else:
        add_species(player.row, rules, side_of(move))
        state.tally.events[Event.SPECIES_FOUNDED] += 1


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
    if not rules.simultaneous:
        show(state, state.to_move)
    state.to_move = seat_after(state, state.to_move)
    if state.to_move == state.first:
        begin_feeding(state, rules)
