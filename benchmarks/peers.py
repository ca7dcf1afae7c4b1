"""Random play in other engines, each at its best setting.

It runs in the peers' own environment, pinned to one core by `benchmarks.speed`. For each line that
it reads, it takes one turn and prints a row of JSON.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

Turn = Callable[[], dict[str, float]]
SECONDS = 1.0
PGX_BATCHES = (256, 1024, 4096)
PGX_STEPS = 20


def timed(play: Callable[[int], Any], seconds: float = SECONDS) -> float:
    """Calls a second."""
    calls, began = 0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        play(calls)
        calls += 1
    return calls / (time.perf_counter() - began)


def open_spiel(name: str) -> Turn:
    """Whole games run inside C++. Chance's moves are not decisions, here or in Dinolab."""
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(seed: int) -> Any:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    sampled, choices = 300, []
    for seed in range(sampled):
        state = game.new_initial_state()
        for action in play(seed).history():
            choices += [] if state.is_chance_node() else [len(state.legal_actions())]
            state.apply_action(action)

    def turn() -> dict[str, float]:
        games = timed(play)
        return {
            "games": games,
            "decisions": games * len(choices) / sampled,
            "moves": sum(choices) / len(choices),
        }

    return turn


def pgx_game(name: str) -> Turn:
    """Jitted whole, with automatic reset, at the best of several batch sizes."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make(name)
    step = jax.vmap(auto_reset(env.step, env.init))

    def one_step(state: Any, key: Any) -> Any:
        mask = state.legal_action_mask
        keys = jax.random.split(key, 1 + mask.shape[0])
        state = step(state, jax.random.categorical(keys[0], jax.numpy.log(mask)), keys[1:])
        return state, (state.terminated.sum(), mask.sum())

    steps = jax.jit(
        lambda state, key: jax.lax.scan(one_step, state, jax.random.split(key, PGX_STEPS))
    )

    start = jax.jit(jax.vmap(env.init))

    def at_batch(batch: int) -> dict[str, float]:
        state = start(jax.random.split(jax.random.PRNGKey(0), batch))
        state, _ = jax.block_until_ready(steps(state, jax.random.PRNGKey(1)))
        counts = []

        def play(number: int) -> None:
            nonlocal state
            state, (ended, legal) = steps(state, jax.random.PRNGKey(2 + number))
            counts.append((int(ended.sum()), int(legal.sum())))

        rate, (ended, legal) = timed(play), map(sum, zip(*counts, strict=True))
        decisions = batch * PGX_STEPS
        return {
            "games": rate * ended / len(counts),
            "decisions": rate * decisions,
            "moves": legal / len(counts) / decisions,
        }

    return lambda: max(map(at_batch, PGX_BATCHES), key=lambda row: row["decisions"])


def catanatron(name: str) -> Turn:
    from catanatron import Color, Game, RandomPlayer

    choices, played = [], []

    class Counting(RandomPlayer):  # type: ignore[misc]
        def decide(self, game: Any, playable_actions: Any) -> Any:
            choices.append(len(playable_actions))
            return super().decide(game, playable_actions)

    def play(seed: int) -> None:
        played.append(Game([Counting(colour) for colour in Color], seed=seed).play())

    def turn() -> dict[str, float]:
        choices.clear()
        played.clear()
        games = timed(play)
        return {
            "games": games,
            "decisions": games * len(choices) / len(played),
            "moves": sum(choices) / len(choices),
        }

    return turn


if __name__ == "__main__":
    engine = {"OpenSpiel": open_spiel, "Pgx": pgx_game, "Catanatron": catanatron}[sys.argv[1]]
    take_turn = engine(sys.argv[2])
    for _ in sys.stdin:
        print(json.dumps(take_turn()), flush=True)
