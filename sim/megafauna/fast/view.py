"""All of the world is public, so a policy that only reads its view needs no copy."""

from sim.game import glance
from sim.megafauna.rules import Rules
from sim.megafauna.state import State, World


@glance.of(State)
def glance_at_megafauna(state: State, rules: Rules, seat: int, view: World) -> World:
    state.world.seat = seat
    return state.world
