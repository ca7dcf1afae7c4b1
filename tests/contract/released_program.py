"""A user's program, written against the public names of version 0.1.0. Never edit it."""
# ruff: noqa: F401

import numpy as np

import experiments
from experiments import InputError, compare, load, play, position, replay, report, run, sheet, show
from experiments.learning import Step, VectorEnv, pettingzoo_env
from policies import below, continue_trial, count_members, members, plugin, try_move, uniform
from policies.evolution import (
    FACE_DOWN,
    NO_CARD,
    NO_TRAIT,
    Kind,
    Phase,
    Side,
    Trait,
    can_attack,
    card_of,
    food_of,
    has,
    hunger,
    kind_of,
    other_trait_of,
    place_of,
    prey_place_of,
    prey_seat_of,
    side_of,
    trait_of,
)
from policies.megafauna import (
    NONE,
    Biome,
    Colour,
    Disk,
    Reservoir,
    Role,
    Shape,
    detail_of,
    disk_of,
    hex_of,
    litter_of,
    living_of_player,
    losses_of,
    losses_of_seat,
    neighbours,
    role_of,
    score_of,
    shape_of,
    species_of,
)

PARAMETERS = {"greed": 1}


def choose(view, moves, context):
    for index in range(len(moves)):
        if kind_of(moves[index]) == Kind.GRAZE and context.params.greed:
            species = view.rows[view.seat].species[place_of(moves[index])]
            if hunger(species) and not has(species, Trait.CARNIVORE):
                return index
    return below(context.stream, len(moves))


bot = plugin(choose, "mine", greed=2)
result = run("evolution", bot, "random", games=8, seed=1, jobs=1, out="mine", progress=False)
assert list(result.policies.policy) == ["mine", "random"]
assert len(result.rows()) == 16
assert result.plot("scores").axes
assert load("mine").digest == report("mine").to_dict()["digest"] == result.digest
assert replay("mine", 1, policy=choose).scores == list(result.rows().score[2:4])
assert compare("evolution", "greedy", "random", against=["random"]).verdict == "better"
assert len(experiments.league("evolution", "greedy", "random", games=8).policies) == 2
assert experiments.sweep("evolution", ["random"] * 2, vary={"lake.start": [0]}, games=2).keys
assert all(
    map(callable, (experiments.balance, experiments.ablate, experiments.tune, experiments.bench))
)
assert "evolution" in experiments.list()
assert "[lists]" in show("evolution", "dinobot")
assert "<html" in sheet("evolution", "dinobot").html()
assert len(play("evolution", "random", "random").moves.move) > 10
assert position({"game": "evolution", "players": [{}, {}]}, ask="greedy").advice["move"]
env = VectorEnv("evolution", batch=2, players=3, against=["random"])
env.reset(seed=0)
assert isinstance(env.step(env.random_actions(np.random.default_rng(0))), Step)
assert pettingzoo_env("evolution", players=2).possible_agents == ["seat_0", "seat_1"]
try:
    run("evolution", "gredy", "random")
except InputError:
    print(experiments.__version__, "works")
