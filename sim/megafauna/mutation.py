"""A player's mutations and promotions, and the daughters that they bear."""

from sim.jit import kernel, members, outlined
from sim.jit.lanes import as_flags, as_set, gather, lane_numbers, load_lanes
from sim.megafauna.cards import add_derived, cost_for, discard_derived, newest_like, take_from_row
from sim.megafauna.creeples import count, lift, offer_at, put, settle, settle_after_losing_organs
from sim.megafauna.moves import Kind, make_move
from sim.megafauna.names import NONE, ORGAN_COLOURS, Deck, Role
from sim.megafauna.organs import OwnOrgans, comes_again, list_own_organs, shape_and_card
from sim.megafauna.rules import MAX_ROW, Rules
from sim.megafauna.species import (
    add_basal,
    emotion_count,
    found_species,
    hexes_of,
    is_plant,
    lacks,
    number_of,
    species_of,
)
from sim.megafauna.state import Mechanism, Species, State, World
from sim.moves import Moves, offer_if, offer_where


@kernel
def list_mutations(world: World, rules: Rules, species: Species, moves: Moves) -> None:
    """The plant takes only green and blue cards."""
    slots, cards = lane_numbers(), load_lanes(world.rows, 0)
    is_offered = (cards != NONE) & (slots >= Deck.GREEN_BLUE * MAX_ROW * is_plant(species.seat))
    affordable = as_set(
        is_offered & (gather(rules.costs, slots & MAX_ROW - 1) <= world.actions_left)
    )
    if emotion_count(species) > 0:  # a shortcut: the others get no discount
        for slot in members(as_set(is_offered)):
            affordable |= (cost_for(world, rules, species, slot) <= world.actions_left) << slot
    offer_where(moves, as_flags(affordable), make_move(Kind.MUTATE, species.shape, slots))


@kernel
def mutate(state: State, rules: Rules, species: Species, slot: int) -> None:
    add_derived(state.world, rules, species, take_from_row(state.world, slot))
    count(state, Mechanism.MUTATION)


@kernel
def daughter_hexes(world: World, rules: Rules, parent: Species, card: int) -> int:
    """Where promoting this card would bear a daughter; nowhere if it would not."""
    shape = max(rules.cards[card].shape, 0)
    is_new_shape = (rules.cards[card].shape != NONE) & lacks(world, parent.seat, shape)
    return (hexes_of(parent) & world.habitat[shape]) * is_new_shape


@kernel
def list_promotions(world: World, rules: Rules, moves: Moves) -> None:
    """Of a species' cards that are alike, only the newest is offered."""
    own = OwnOrgans()
    list_own_organs(world, rules, world.to_move, own)
    for index in range(own.count):
        shape, card = shape_and_card(own.items[index])
        species, is_newest = species_of(world, world.to_move, shape), not comes_again(own, index)
        hexes = daughter_hexes(world, rules, species, card) * is_newest
        offer_if(moves, is_newest & (hexes == 0), make_move(Kind.PROMOTE, shape, card))
        if hexes:
            move = make_move(Kind.BEAR_DAUGHTER, shape, card)
            offer_at(move, hexes & species.herbivores, Role.HERBIVORE, moves)
            offer_at(move, hexes & species.carnivores, Role.CARNIVORE, moves)


@kernel
def promote(state: State, rules: Rules, species: Species, card: int) -> None:
    world = state.world
    discard_derived(world, rules, newest_like(world, rules, number_of(species), card))
    for colour in range(ORGAN_COLOURS):
        add_basal(species, colour, rules.cards[card].cubes[colour])
    if rules.cards[card].emotion != NONE:
        species.halves[rules.cards[card].emotion] += 1
    settle_after_losing_organs(state, species)
    count(state, Mechanism.PROMOTION)


@outlined
def bear_daughter(
    state: State, rules: Rules, parent: Species, card: int, hex_: int, role: int
) -> None:
    world = state.world
    daughter = species_of(world, parent.seat, rules.cards[card].shape)
    found_species(world, daughter)
    daughter.size = min(parent.size, rules.max_size[daughter.shape])
    for colour in range(ORGAN_COLOURS):
        add_basal(daughter, colour, parent.basal[colour] + rules.cards[card].cubes[colour])
    discard_derived(world, rules, newest_like(world, rules, number_of(parent), card))
    lift(world, hex_, role)
    put(world, daughter, hex_, role)
    settle(state, hex_)
    settle_after_losing_organs(state, parent)
    count(state, Mechanism.DAUGHTER_BORN)
