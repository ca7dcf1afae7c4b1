"""The map: neighbours, seams, continents, and how far a creeple can travel."""

from typing import Annotated

from sim.jit import Array, Int64, Record, kernel, members, record
from sim.megafauna.names import CRATONS, SPOTS
from sim.megafauna.rules import Rules
from sim.megafauna.state import World

ALL_SEAMS = (1 << CRATONS) - 1
CRATON_MASK = (1 << SPOTS) - 1
REMEMBERED = 32  # a power of two above `MAX_STEP_COST`


@record
class Journey(Record):
    """The hexes reached with each of the latest numbers of points, as a ring."""

    reached: Annotated[Array[Int64], REMEMBERED]


@kernel
def east_of(craton: int) -> int:
    return (craton + 1) % CRATONS


@kernel
def neighbours(world: World, rules: Rules, hexes: int) -> int:
    """Every hex that is next to one of these."""
    found = across(rules, hexes, world.joined)
    for craton in range(CRATONS):
        shift = craton * SPOTS
        found |= rules.spread[hexes >> shift & CRATON_MASK] << shift
    return found


@kernel
def across(rules: Rules, hexes: int, seams: int) -> int:
    """The hexes that these seams link to these hexes. A seam has its western craton's number."""
    if seams == 0:
        return 0
    found = 0
    for craton in range(CRATONS):
        west, east = craton * SPOTS, east_of(craton) * SPOTS
        linked = rules.linked_east[hexes >> west & CRATON_MASK] << east
        linked |= rules.linked_west[hexes >> east & CRATON_MASK] << west
        found |= linked * (seams >> craton & 1)
    return found


@kernel
def raft_seams(world: World, rules: Rules) -> int:
    """The open seams whose two sides are near enough for a raft."""
    seams = 0
    for craton in range(CRATONS):
        if abs(world.latitude[craton] - world.latitude[east_of(craton)]) <= rules.raft_latitudes:
            seams |= 1 << craton
    return seams & ~world.joined


@kernel
def continent_of(world: World, craton: int) -> int:
    """The set of cratons that are joined to this one, itself included."""
    continent = 1 << craton
    for _ in range(CRATONS - 1):
        for west in members(world.joined):
            pair = 1 << west | 1 << east_of(west)
            if continent & pair:
                continent |= pair
    return continent


@kernel
def within_reach(world: World, rules: Rules, shape: int, start: int, points: int) -> int:
    """The hexes that a creeple of this shape can reach from any of `start`."""
    hostile_step, raft = rules.hostile_step[shape], rules.raft[shape]
    habitat = world.habitat[shape]
    rafts = raft_seams(world, rules) if points >= raft else 0
    # `edge` is what lies one step from `journey`, for the same numbers of points.
    journey, edge = Journey(), Journey()
    reached = start
    for spent in range(1, points + 1):
        journey.reached[(spent - 1) % REMEMBERED] = reached
        edge.reached[(spent - 1) % REMEMBERED] = neighbours(world, rules, reached)
        if spent >= rules.step:
            reached |= edge.reached[(spent - rules.step) % REMEMBERED] & habitat
        if spent >= hostile_step:
            reached |= edge.reached[(spent - hostile_step) % REMEMBERED] & ~habitat
        if spent >= raft:
            reached |= across(rules, journey.reached[(spent - raft) % REMEMBERED], rafts)
    return reached
