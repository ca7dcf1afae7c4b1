"""Lists the moves of the play phase: every card in hand, with every use for a card.

A use is a move that lacks its card. Above its own bits is the set of traits that cannot fill it.
"""

from sim.evolution.cards import NO_CARD, NO_TRAIT, trait_of
from sim.evolution.moves import Kind, Side, make_move, with_card
from sim.evolution.rules import Rules, trait_limit
from sim.evolution.state import Species, State
from sim.jit import kernel
from sim.jit.lanes import LANES, Lanes, load_or_fill
from sim.moves import Moves, offer, offer_where

BARRED = 12  # plus a trait's number, which starts at 1
USE_BITS = (1 << BARRED + 1) - 1
ALL_BARRED = -1
SIDES = len(Side)


@kernel
def list_plays(state: State, rules: Rules, moves: Moves) -> None:
    player = state.players[state.to_move]
    if player.hand.count == 0:
        return
    if state.use_count == 0:
        list_uses(state, rules)
    first, previous = load_uses(state, 0), NO_CARD
    for index in range(player.hand.count):
        card = player.hand.cards[index]
        if card != previous:  # cards alike in trait and number give one move, not two
            offer_uses(moves, first, card)
            for start in range(LANES, state.use_count, LANES):
                offer_uses(moves, load_uses(state, start), card)
        previous = card
    offer(moves, make_move(Kind.DONE, 0, NO_CARD, 0))


@kernel
def load_uses(state: State, start: int) -> Lanes:
    return load_or_fill(state.uses.items, start, state.use_count, ALL_BARRED)


@kernel
def offer_uses(moves: Moves, uses: Lanes, card: int) -> None:
    is_legal = uses & 1 << BARRED + trait_of(card) == 0
    offer_where(moves, is_legal, with_card(uses & USE_BITS, card))


@kernel
def list_uses(state: State, rules: Rules) -> None:
    row, uses = state.players[state.to_move].row, state.uses
    for place in range(row.count):
        list_uses_of(state, rules, place)
    end, is_full = row.count * uses_of_a_species(state, rules), row.count >= rules.max_in_row
    for side in (Side.LEFT, Side.RIGHT):
        uses.items[end + side] = unless(is_full, make_move(Kind.SPECIATE, 0, NO_CARD, side))
    state.use_count = end + SIDES


@kernel
def uses_of_a_species(state: State, rules: Rules) -> int:
    """To populate, to grow, to add a trait, and to replace each that it may have."""
    return 3 + trait_limit(rules, state.seats)


@kernel
def list_uses_of(state: State, rules: Rules, place: int) -> None:
    """Each species has its own run of uses, so that a card spent on it changes no other."""
    species, uses = state.players[state.to_move].row.species[place], state.uses.items
    start, most_traits = place * uses_of_a_species(state, rules), trait_limit(rules, state.seats)
    is_full, is_grown = species.population >= rules.max_population, species.size >= rules.max_size
    uses[start] = unless(is_full, make_move(Kind.POPULATE, place, NO_CARD, 0))
    uses[start + 1] = unless(is_grown, make_move(Kind.GROW, place, NO_CARD, 0))
    uses[start + 2] = unless(species.card_count >= most_traits, trait_use(species, place, NO_TRAIT))
    for index in range(most_traits):
        replaced = trait_of(species.cards[index])
        uses[start + 3 + index] = unless(replaced == NO_TRAIT, trait_use(species, place, replaced))


@kernel
def unless(is_impossible: bool, use: int) -> int:
    return use | is_impossible * ALL_BARRED


@kernel
def trait_use(species: Species, place: int, replaced: int) -> int:
    """A trait that a species has can only replace itself."""
    return (
        make_move(Kind.TRAIT, place, NO_CARD, replaced)
        | (species.traits & ~(1 << replaced)) << BARRED
    )


@kernel
def forget_uses(state: State) -> None:
    state.use_count = 0
