"""Plays `examples/hearts.py` beside OpenSpiel's Hearts, and compares legal moves and scores.

    python -m checks.hearts [DEALS]

It needs `pip install open_spiel`. In half of the deals one seat plays its highest cards,
since random players seldom take all the points.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel

from dinolab.learning import VectorEnv
from sim.catalog import find_game
from sim.game import set_up
from sim.match import Roles
from sim.rng import root_key, sub_key
from sim.rulebook import Rulebook, load_rules

HEARTS = Path(__file__).parents[1] / "examples" / "hearts.py"
RANKS = 13


def their_card(card: int) -> int:
    """We number the cards suit by suit, and OpenSpiel rank by rank."""
    return 4 * (card % RANKS) + card // RANKS


def dealt_alike(game: Any, ours: Any) -> Any:
    theirs = game.new_initial_state()
    theirs.apply_action(ours.passing)
    for cards in zip(*(ours.hand[seat].cards for seat in range(4)), strict=True):
        for card in cards:
            theirs.apply_action(their_card(card))
    return theirs


def play_forced_moves(theirs: Any) -> None:
    """As our environment does. If it took a move for forced wrongly, the games drift apart."""
    while len(theirs.legal_actions()) == 1:
        theirs.apply_action(theirs.legal_actions()[0])


def compare_a_deal(env: VectorEnv, game: Any, rulebook: Rulebook, seed: int) -> tuple[int, bool]:
    """Returns the number of decisions compared, and whether a seat took all the points."""
    ours = rulebook.game.state()
    set_up(ours, rulebook.record, 4, Roles().of_seat, sub_key(root_key(seed, "chance"), 0))
    random, step, decisions = np.random.default_rng(seed), env.reset(seed), 0
    theirs = dealt_alike(game, ours)
    while not step.done[0]:
        play_forced_moves(theirs)
        actions = {their_card(int(one) % 52): one for one in np.flatnonzero(step.masks[0])}
        found = (int(step.seats[0]), sorted(actions))
        assert found == (theirs.current_player(), sorted(theirs.legal_actions())), f"deal {seed}"
        is_eager = seed % 2 and step.seats[0] == 0
        card = max(actions) if is_eager else random.choice(sorted(actions))
        theirs.apply_action(card)
        step, decisions = env.step([actions[card]]), decisions + 1
    play_forced_moves(theirs)
    assert theirs.is_terminal(), f"deal {seed}"
    assert list(step.scores[0]) == theirs.returns(), f"deal {seed}"
    return decisions, sum(theirs.returns()) == 26


def main() -> None:
    deals = int(sys.argv[1]) if sys.argv[1:] else 10_000
    env, game = VectorEnv(HEARTS, 1, restarts=False), pyspiel.load_game("hearts")
    rulebook = load_rules(find_game(HEARTS))
    found = [compare_a_deal(env, game, rulebook, seed) for seed in range(deals)]
    decisions, moons = np.sum(found, axis=0)
    print(
        f"{deals:,} deals agree with OpenSpiel's in {decisions:,} choices and in every score. "
        f"In {moons} of them a seat took all the points."
    )


if __name__ == "__main__":
    main()
