"""Dinobot's criteria in Megafauna. `wording.toml` says each in words, and which list may use it."""

from typing import Any

from policies.dinobot.sieve import rate, rate_one_by_one, rate_options
from policies.megafauna.losses import (
    disks_after,
    losses_of,
    losses_of_seat,
    may_cause_losses,
    total_of,
)
from sim.jit import Array, Code, count_members, kernel, members, outlined
from sim.jit.lanes import LANES, as_set, load_lanes, store_lanes, strides, where
from sim.megafauna.cards import row_cost
from sim.megafauna.climate import actions_reservoir, actions_with, limit_reservoir, limit_with
from sim.megafauna.contests import first_colour
from sim.megafauna.fast.geography import REMEMBERED, Journey, across
from sim.megafauna.geography import (
    ALL_SEAMS,
    neighbours,
    neighbours_of,
)
from sim.megafauna.moves import Kind, detail_of, hex_of, kind_of, role_of, shape_of
from sim.megafauna.names import HEXES, SHAPES, SPOTS, Deck, Role, Shape
from sim.megafauna.rules import MAX_ROW, Rules
from sim.megafauna.species import (
    dispersal_points,
    hexes_of,
    is_plant,
    litter_of,
    living_of_player,
    organ_count,
    species_of,
)
from sim.megafauna.state import Species, World

CRATON_WIDTH = 4  # in the coordinates that the arrow compares
LATITUDE_HEIGHT = 4


class Arrow(Code):
    NORTH = 1
    EAST = 2
    SOUTH = 3
    WEST = 4


class Switch(Code):
    SPARE = 0
    LOSSES = 1


class Criterion(Code):
    # Of a species
    MOST_NEWBORNS = 0
    LEAST_PRESENT = 1
    MOST_PRESENT = 2
    MOST_ORGANS = 3
    FEWEST_ORGANS = 4
    FEWEST_POINTS = 5
    MOST_POINTS = 6
    MOST_ROOM = 7
    # Of a card
    CHEAPEST = 8
    OWN_ROW = 9
    SWIMMER = 10
    FLYER = 11
    LAND_SHAPE = 12
    # Of the losses that a move causes
    NO_LOSSES = 13
    FEWEST_OWN_LOSSES = 14
    MOST_ENEMY_LOSSES = 15
    MOST_LEADER_LOSSES = 16
    # Of a place or a reservoir
    MOST_NEIGHBOURS = 17
    FEWEST_ENEMY_NEIGHBOURS = 18
    BEST_BIOME = 19
    HERBIVORE = 20
    CARNIVORE = 21
    FARTHEST = 22
    MOST_ACTIONS = 23
    HIGHEST_LIMIT = 24
    ARROW = 25


@rate_options.of(World)
@outlined
def rate_options_in_megafauna(
    world: World, moves: Array[int], context: Any, criterion: int
) -> None:
    """The sheet's commonest criteria get loops of their own."""
    if Criterion.NO_LOSSES <= criterion < Criterion.MOST_NEIGHBOURS:
        rate_options_by_losses(world, context, criterion)
    elif criterion == Criterion.MOST_NEIGHBOURS:
        rate_one_by_one(world, moves, context, Criterion.MOST_NEIGHBOURS)
    elif criterion == Criterion.BEST_BIOME:
        rate_one_by_one(world, moves, context, Criterion.BEST_BIOME)
    else:
        rate_one_by_one(world, moves, context, criterion)


@kernel
def rate_options_by_losses(world: World, context: Any, criterion: int) -> None:
    space, counts_losses = context.scratch, context.params.switches[Switch.LOSSES] != 0
    asks_only_if_any = (criterion == Criterion.NO_LOSSES) & (not counts_losses)
    for start in strides(space.count):
        options = load_lanes(space.moves, start)
        may_oust = may_cause_losses(world, options)
        is_settled = (kind_of(options) == Kind.PLACE) & asks_only_if_any
        store_lanes(space.ratings, start, where(may_oust & is_settled, -1, 0))
        for lane in members(space.standing[start // LANES] & as_set(may_oust & ~is_settled)):
            losses = losses_of(world, context.rules, space.moves[start + lane])
            space.ratings[start + lane] = rate_losses(world, criterion, losses, counts_losses)


@rate.of(World)
def rate_in_megafauna(world: World, context: Any, criterion: int, move: int) -> int:
    """By any criterion but the losses."""
    if criterion < Criterion.CHEAPEST:
        species = species_of(world, world.seat, shape_of(move))
        return rate_species(world, context.rules, criterion, species)
    if criterion < Criterion.NO_LOSSES:
        return rate_card(world, context.rules, criterion, move)
    if criterion == Criterion.ARROW:
        return along_arrow(world, context.rules, context.memory.card.arrow, move)
    return rate_place(world, context.rules, criterion, move)


@kernel
def rate_species(world: World, rules: Rules, criterion: int, species: Species) -> int:
    if criterion == Criterion.MOST_NEWBORNS:
        return litter_of(species, rules)
    if criterion == Criterion.LEAST_PRESENT:
        return -species.living
    if criterion == Criterion.MOST_PRESENT:
        return species.living
    if criterion == Criterion.MOST_ORGANS:
        return organ_count(species)
    if criterion == Criterion.FEWEST_ORGANS:
        return -organ_count(species)
    if criterion == Criterion.FEWEST_POINTS:
        return -dispersal_points(species)
    if criterion == Criterion.MOST_POINTS:
        return dispersal_points(species)
    near = neighbours(world, rules, hexes_of(species))
    return count_members(near & world.habitat[species.shape] & ~world.grazed)


@kernel
def rate_card(world: World, rules: Rules, criterion: int, move: int) -> int:
    if criterion == Criterion.CHEAPEST:
        return -row_cost(rules, detail_of(move))
    if criterion == Criterion.OWN_ROW:
        own_row = Deck.GREEN_BLUE if is_plant(world.seat) else Deck.RED_YELLOW
        return int(detail_of(move) // MAX_ROW == own_row)
    if criterion == Criterion.LAND_SHAPE:
        return int(shape_of(move) != Shape.SWIMMER)
    return int(shape_of(move) == (Shape.SWIMMER if criterion == Criterion.SWIMMER else Shape.FLYER))


@kernel
def rate_losses(world: World, criterion: int, losses: int, counts_losses: bool) -> int:
    own = losses_of_seat(losses, world.seat)
    if criterion == Criterion.NO_LOSSES:
        return -total_of(losses) if counts_losses else -int(losses != 0)
    if criterion == Criterion.FEWEST_OWN_LOSSES:
        return -own
    if criterion == Criterion.MOST_ENEMY_LOSSES:
        return total_of(losses) - own
    return leader_losses(world, losses) if losses else 0


@kernel
def leader_losses(world: World, losses: int) -> int:
    """The leaders are the opponents with the most living creeples, before the choice."""
    most, lost = 0, 0
    for seat in range(world.seats):
        if seat == world.seat:
            continue
        living = living_of_player(world, seat)
        if living > most:
            most, lost = living, 0
        if living == most:
            lost += losses_of_seat(losses, seat)
    return lost


@kernel
def rate_place(world: World, rules: Rules, criterion: int, move: int) -> int:
    seat, hex_, role = world.seat, hex_of(move), role_of(move)
    if criterion == Criterion.MOST_NEIGHBOURS:
        return creeples_on(world, seat, neighbours_of(world, rules, hex_))
    if criterion == Criterion.BEST_BIOME:
        species = species_of(world, seat, shape_of(move))
        return species.organs[first_colour(world, rules, hex_, role)]
    if criterion == Criterion.MOST_ACTIONS:
        return actions_with(rules, seat, disks_after(world, move, actions_reservoir(seat)))
    if criterion == Criterion.HIGHEST_LIMIT:
        return limit_with(rules, seat, disks_after(world, move, limit_reservoir(seat)))
    if criterion == Criterion.FEWEST_ENEMY_NEIGHBOURS:
        near = neighbours_of(world, rules, hex_)
        everyone = count_members(near & world.grazed) + count_members(near & world.hunted)
        return creeples_on(world, seat, near) - everyone
    if criterion == Criterion.FARTHEST:
        return distance_to_life(world, rules, hex_)
    return int(role == (Role.HERBIVORE if criterion == Criterion.HERBIVORE else Role.CARNIVORE))


@kernel
def creeples_on(world: World, seat: int, hexes: int) -> int:
    herbivores = carnivores = 0
    for shape in range(SHAPES):
        herbivores |= species_of(world, seat, shape).herbivores
        carnivores |= species_of(world, seat, shape).carnivores
    return count_members(herbivores & hexes) + count_members(carnivores & hexes)


@outlined
def distance_to_life(world: World, rules: Rules, hex_: int) -> int:
    """Steps to the nearest living creeple. An open seam counts as a raft, at any latitudes."""
    seam, journey = rules.raft[Shape.ARCHETYPE], Journey()
    reached, distance = 1 << hex_, 0
    while reached & world.grazed == 0 and distance < HEXES + 2 * seam:
        journey.reached[distance % REMEMBERED] = reached
        distance += 1
        reached |= neighbours(world, rules, reached)
        if distance >= seam:
            reached |= across(rules, journey.reached[(distance - seam) % REMEMBERED], ALL_SEAMS)
    return distance


@kernel
def along_arrow(world: World, rules: Rules, arrow: int, move: int) -> int:
    """The arrow cannot tell species or reservoirs apart."""
    if kind_of(move) == Kind.DISEASE:
        return 0
    craton, spot = hex_of(move) // SPOTS, hex_of(move) % SPOTS
    east = CRATON_WIDTH * craton + rules.x[spot]
    north = rules.y[spot] - LATITUDE_HEIGHT * world.latitude[craton]
    if arrow in (Arrow.NORTH, Arrow.SOUTH):
        return north if arrow == Arrow.NORTH else -north
    if arrow in (Arrow.EAST, Arrow.WEST):
        return east if arrow == Arrow.EAST else -east
    return 0
