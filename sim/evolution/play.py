"""The food phase and the play phase, in which cards leave the hand."""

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
)
from sim.evolution.rules import Rules, trait_limit
from sim.evolution.species import add_species, add_trait, has, remove_trait
from sim.evolution.state import Event, Phase, Player, Species, State
from sim.jit import copy, kernel, members
from sim.moves import Moves, offer


@kernel
def list_food_cards(state: State, moves: Moves) -> None:
    hand = state.players[state.to_move].hand
    for index in range(hand.count):
        if not is_repeat(hand, index):
            offer(moves, make_move(Kind.FOOD, 0, hand.cards[index], 0))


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


@kernel
def list_plays(state: State, rules: Rules, moves: Moves) -> None:
    hand, row = state.players[state.to_move].hand, state.players[state.to_move].row
    if hand.count == 0:
        return
    most_traits = trait_limit(rules, state.seats)
    for index in range(hand.count):
        if is_repeat(hand, index):
            continue
        card = hand.cards[index]
        for place in range(row.count):
            species = row.species[place]
            if species.population < rules.max_population:
                offer(moves, make_move(Kind.POPULATE, place, card, 0))
            if species.size < rules.max_size:
                offer(moves, make_move(Kind.GROW, place, card, 0))
            list_trait_plays(species, place, card, most_traits, moves)
        if row.count < rules.max_in_row:
            offer(moves, make_move(Kind.SPECIATE, 0, card, Side.LEFT))
            offer(moves, make_move(Kind.SPECIATE, 0, card, Side.RIGHT))
    offer(moves, make_move(Kind.DONE, 0, NO_CARD, 0))


@kernel
def list_trait_plays(species: Species, place: int, card: int, limit: int, moves: Moves) -> None:
    """A species' traits all differ, so one that it has can only replace itself."""
    if has(species, trait_of(card)):
        offer(moves, make_move(Kind.TRAIT, place, card, trait_of(card)))
        return
    if species.card_count < limit:
        offer(moves, make_move(Kind.TRAIT, place, card, NO_TRAIT))
    for replaced in members(species.traits):
        offer(moves, make_move(Kind.TRAIT, place, card, replaced))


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
