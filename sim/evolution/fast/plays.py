"""Lists the moves of the play phase: every card in hand, with every use for a card.

A use is a move that lacks its card, and has a set of traits that cannot fill it. A card changes
few of them, so they are kept in the state's memo through a seat's turn.
"""

from sim.evolution import play
from sim.evolution.cards import NO_CARD, trait_of
from sim.evolution.moves import Kind, Side, kind_of, make_move, place_of, with_card
from sim.evolution.rules import Rules, trait_limit
from sim.evolution.state import Memo, Species, State
from sim.evolution.traits import NO_TRAIT
from sim.game import MAX_SEATS
from sim.jit import as_written, faster, kernel
from sim.jit.lanes import LANES, Lanes, load_lanes, load_or_fill
from sim.moves import Moves, offer, offer_where

ALL_BARRED = -1
SIDES = len(Side)

play_card_as_written = as_written(play.play_card)


@faster(play.list_plays)
def list_plays(state: State, rules: Rules, moves: Moves) -> None:
    player, memo = state.players[state.to_move], state.memo
    if player.hand.count == 0:
        return
    if memo.turn != turn_of(state):
        list_uses(state, rules)
    uses, barred, previous = load_lanes(memo.uses, 0), load_barred(memo, 0), NO_CARD
    for index in range(player.hand.count):
        card = player.hand.cards[index]
        if card != previous:
            offer_uses(moves, uses, barred, card)
            for start in range(LANES, memo.count, LANES):
                offer_uses(moves, load_lanes(memo.uses, start), load_barred(memo, start), card)
        previous = card
    offer(moves, make_move(Kind.DONE, 0, NO_CARD, 0))


@faster(play.play_card)
def play_card(state: State, rules: Rules, move: int) -> None:
    play_card_as_written(state, rules, move)
    if kind_of(move) == Kind.SPECIATE:
        state.memo.turn = 0
        return
    species = state.players[state.to_move].row.species[place_of(move)]
    is_at_a_limit = (species.population == rules.max_population) | (species.size == rules.max_size)
    if (kind_of(move) == Kind.TRAIT) or is_at_a_limit:
        list_uses_of(state, rules, place_of(move))


@faster(play.populate_or_grow)
def populate_or_grow(species: Species, kind: int) -> None:
    species.population += kind == Kind.POPULATE
    species.size += kind == Kind.GROW


@kernel
def turn_of(state: State) -> int:
    return state.round * MAX_SEATS + state.to_move


@kernel
def load_barred(memo: Memo, start: int) -> Lanes:
    return load_or_fill(memo.barred, start, memo.count, ALL_BARRED)


@kernel
def offer_uses(moves: Moves, uses: Lanes, barred: Lanes, card: int) -> None:
    offer_where(moves, barred & 1 << trait_of(card) == 0, with_card(uses, card))


@kernel
def list_uses(state: State, rules: Rules) -> None:
    row, memo = state.players[state.to_move].row, state.memo
    for place in range(row.count):
        list_uses_of(state, rules, place)
    end, is_full = row.count * uses_of_a_species(state, rules), row.count >= rules.max_in_row
    for side in (Side.LEFT, Side.RIGHT):
        note_use(memo, end + side, make_move(Kind.SPECIATE, 0, NO_CARD, side), is_full, 0)
    memo.count, memo.turn = end + SIDES, turn_of(state)


@kernel
def uses_of_a_species(state: State, rules: Rules) -> int:
    """To populate, to grow, to add a trait, and to replace each that it may have."""
    return 3 + trait_limit(rules, state.seats)


@kernel
def list_uses_of(state: State, rules: Rules, place: int) -> None:
    """Each species has its own run of uses, so that a card spent on it changes no other."""
    species, memo = state.players[state.to_move].row.species[place], state.memo
    start, most_traits = place * uses_of_a_species(state, rules), trait_limit(rules, state.seats)
    is_full, is_grown = species.population >= rules.max_population, species.size >= rules.max_size
    note_use(memo, start, make_move(Kind.POPULATE, place, NO_CARD, 0), is_full, 0)
    note_use(memo, start + 1, make_move(Kind.GROW, place, NO_CARD, 0), is_grown, 0)
    adding = make_move(Kind.TRAIT, place, NO_CARD, NO_TRAIT)
    note_use(memo, start + 2, adding, species.card_count >= most_traits, species.traits)
    for index in range(most_traits):
        replaced = trait_of(species.cards[index])
        replacing, kept = make_move(Kind.TRAIT, place, NO_CARD, replaced), ~(1 << replaced)
        note_use(memo, start + 3 + index, replacing, replaced == NO_TRAIT, species.traits & kept)


@kernel
def note_use(memo: Memo, index: int, use: int, is_impossible: bool, barred: int) -> None:
    memo.uses[index], memo.barred[index] = use, barred | is_impossible * ALL_BARRED
