"""Lists the actions without branches, and the rows' cards all at once."""

from sim.jit import faster, members
from sim.jit.lanes import as_flags, as_set, gather, greater, lane_numbers, load_lanes
from sim.megafauna import actions, automa, cards, mutation
from sim.megafauna.cards import cost_for
from sim.megafauna.fast.organs import OwnOrgans, comes_again, list_own_organs, shape_and_card
from sim.megafauna.moves import Kind, make_move
from sim.megafauna.names import NONE, ORGAN_COLOURS, Deck
from sim.megafauna.rules import MAX_ROW, Rules
from sim.megafauna.species import emotion_count, hexes_of, is_plant, lacks, litter_of, species_of
from sim.megafauna.state import Species, World
from sim.moves import Moves, offer_if, offer_where


@faster(actions.list_actions_of)
def list_actions_of(world: World, rules: Rules, species: Species, moves: Moves) -> None:
    shape = species.shape
    offer_if(moves, litter_of(species, rules) > 0, make_move(Kind.POPULATE, shape, 0))
    if world.players[species.seat].is_automa:
        return
    list_mutations(world, rules, species, moves)
    offer_if(moves, species.size < rules.max_size[shape], make_move(Kind.GROW, shape, 0))
    offer_if(moves, species.size > 1, make_move(Kind.SHRINK, shape, 0))
    for colour in range(ORGAN_COLOURS):
        offer_if(moves, species.basal[colour] > 0, make_move(Kind.NEOTENY, shape, colour))


@faster(mutation.list_mutations)
def list_mutations(world: World, rules: Rules, species: Species, moves: Moves) -> None:
    slots, shown = lane_numbers(), load_lanes(world.rows, 0)
    is_offered = (shown != NONE) & (slots >= Deck.GREEN_BLUE * MAX_ROW * is_plant(species.seat))
    affordable = as_set(
        is_offered & (gather(rules.costs, slots & MAX_ROW - 1) <= world.actions_left)
    )
    if emotion_count(species) > 0:  # a shortcut: the others get no discount
        for slot in members(as_set(is_offered)):
            affordable |= (cost_for(world, rules, species, slot) <= world.actions_left) << slot
    offer_where(moves, as_flags(affordable), make_move(Kind.MUTATE, species.shape, slots))


@faster(mutation.daughter_hexes)
def daughter_hexes(world: World, rules: Rules, parent: Species, card: int) -> int:
    shape = max(rules.cards[card].shape, 0)
    is_new_shape = (rules.cards[card].shape != NONE) & lacks(world, parent.seat, shape)
    return (hexes_of(parent) & world.habitat[shape]) * is_new_shape


@faster(mutation.list_promotions)
def list_promotions(world: World, rules: Rules, moves: Moves) -> None:
    own = OwnOrgans()
    list_own_organs(world, rules, world.to_move, own)
    for index in range(own.count):
        shape, card = shape_and_card(own.items[index])
        species, is_newest = species_of(world, world.to_move, shape), not comes_again(own, index)
        hexes = daughter_hexes(world, rules, species, card) * is_newest
        offer_if(moves, is_newest & (hexes == 0), make_move(Kind.PROMOTE, shape, card))
        if hexes:
            mutation.offer_daughters(species, card, hexes, moves)


@faster(automa.showing_new_shapes)
def showing_new_shapes(world: World, rules: Rules, seat: int) -> int:
    shown, player = load_lanes(world.rows, 0), world.players[seat]
    shapes = gather(rules.shape_of_card, greater(shown, 0))
    is_lacking = (player.shapes | player.barred) >> (shapes & 7) & 1 == 0
    return as_set((shown != NONE) & (shapes != NONE) & is_lacking)


@faster(cards.slide_left)
def slide_left(world: World, start: int, end: int) -> int:
    kept = start
    for slot in range(start, end):
        card = world.rows[kept] = world.rows[slot]
        kept += card != NONE
    return kept
