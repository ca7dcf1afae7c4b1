"""Turn order."""

from sim.jit import kernel
from sim.megafauna.state import World


@kernel
def seat_after(world: World, seat: int) -> int:
    return seat + 1 if seat + 1 < world.seats else 0


@kernel
def pass_to_next_seat(world: World) -> bool:
    """Move on, and say whether every seat has now had its turn in this phase."""
    world.to_move = seat_after(world, world.to_move)
    return world.to_move == world.first
