"""The end of a turn: an era's fossils, and the endings."""

from sim.jit import contains, kernel, tell
from sim.megafauna.climate import disks_in
from sim.megafauna.names import NONE, Ending, Phase, Reservoir
from sim.megafauna.rules import Rules
from sim.megafauna.scoring import speaks, tally_turn
from sim.megafauna.species import living_of_player
from sim.megafauna.state import State, World
from sim.megafauna.told import Told


@kernel
def end_turn(state: State, rules: Rules) -> None:
    world = state.world
    if contains(rules.era_ends, world.turn):
        award_fossils(world, rules)
    tally_turn(state)
    if disks_in(world, Reservoir.ATMOSPHERE) >= rules.greenhouse:
        world.ending = Ending.GREENHOUSE
    for seat in range(world.seats):
        if speaks(world, rules, seat):
            world.ending = Ending.LANGUAGE
    if world.ending == NONE:
        world.turn += 1
        world.phase = Phase.EVENT
    else:
        world.phase = Phase.OVER
        tell(Told.ENDED)


@kernel
def award_fossils(world: World, rules: Rules) -> None:
    """By rank in living creeples, tied players all taking the better rank."""
    for seat in range(world.seats):
        rank = 0
        for other in range(world.seats):
            if living_of_player(world, other) > living_of_player(world, seat):
                rank += 1
        world.players[seat].fossils += rules.era_fossils[rank]
        tell(Told.FOSSILS_PAID, seat, rules.era_fossils[rank])
