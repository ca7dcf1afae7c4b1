"""Turn order."""

from sim.jit import kernel
from sim.megafauna.state import World
from sim.seats import seat_after


@kernel
def pass_to_next_seat(world: World) -> bool:
    """Move on, and say whether every seat has now had its turn in this phase."""
    world.to_move = seat_after(world, world.to_move)
    return world.to_move == world.first
