"""Numbers sixteen moves at once."""

from sim.encoding import actions_of
from sim.jit import Array, faster, kernel, members
from sim.jit.lanes import Flags, Lanes, as_set, first_lanes, lane_numbers, load_lanes, where
from sim.megafauna.encoding import (
    CARD,
    CUBE,
    DISEASE,
    DISK,
    FIRST,
    GUN,
    NEOTENY,
    PLACE,
    RESIZE,
    SLOTS,
    SPECIES,
    Counts,
    as_seen,
    observe_organ,
    observe_organs,
    promotion_action,
    rescue_action,
)
from sim.megafauna.fast.organs import OwnOrgans, list_own_organs, older_than, shape_and_card
from sim.megafauna.moves import Kind, detail_of, hex_of, kind_of, role_of, shape_of
from sim.megafauna.names import (
    ORGAN_COLOURS,
    Reservoir,
)
from sim.megafauna.rules import SECOND, Rules
from sim.megafauna.state import World
from sim.moves import Moves


@actions_of.of(World)
def actions_in_megafauna(world: World, rules: Rules, moves: Moves, start: int) -> Lanes:
    move = load_lanes(moves.items, start)
    kind, shape, detail = kind_of(move), shape_of(move), detail_of(move)
    place, is_stored = 2 * hex_of(move) + role_of(move), detail != Reservoir.ATMOSPHERE

    action = where(is_either(kind, Kind.RESURRECT, Kind.CLAIM_MEDEA), FIRST, 0)
    action = where(kind == Kind.PLACE, PLACE + place, action)
    action = where(
        is_either(kind, Kind.MUTATE, Kind.SPECIATE), CARD + shape * SLOTS + detail, action
    )
    action = where(is_either(kind, Kind.PLACE_DISK, Kind.RELEASE), DISK + place + is_stored, action)
    action = where(kind == Kind.GUN, GUN + is_stored, action)
    action = where(is_either(kind, Kind.POPULATE, Kind.DISPERSE), SPECIES + shape, action)
    resizing = RESIZE + 2 * shape + (kind == Kind.SHRINK)
    action = where(is_either(kind, Kind.GROW, Kind.SHRINK), resizing, action)
    action = where(kind == Kind.NEOTENY, NEOTENY + shape * ORGAN_COLOURS + detail, action)
    action = where(kind == Kind.AUTOMA_MUTATE, CUBE + detail, action)
    action = where(kind == Kind.DISEASE, DISEASE + as_seen(world, detail), action)

    is_listed = first_lanes(moves.count - start)
    promotions = as_set(is_listed & is_either(kind, Kind.PROMOTE, Kind.BEAR_DAUGHTER))
    if promotions:
        own = OwnOrgans()
        list_own_organs(world, rules, world.seat, own)
        for lane in members(promotions):
            one = moves.items[start + lane]
            older = older_than(own, shape_of(one), detail_of(one) % SECOND)
            promoting = promotion_action(world, older, one)
            action = where(lane_numbers() == lane, promoting, action)
    for lane in members(as_set(is_listed & (kind == Kind.RESCUE))):
        rescuing = rescue_action(world, rules, moves.items[start + lane])
        action = where(lane_numbers() == lane, rescuing, action)
    return action


@kernel
def is_either(kind: Lanes, first: int, second: int) -> Flags:
    return (kind == first) | (kind == second)


@faster(observe_organs)
def observe_own_organs(world: World, rules: Rules, row: Array[int]) -> None:
    own, shown = OwnOrgans(), Counts()
    list_own_organs(world, rules, world.seat, own)
    for index in range(own.count):
        shape, card = shape_and_card(own.items[index])
        observe_organ(shown, shape, card, row)
