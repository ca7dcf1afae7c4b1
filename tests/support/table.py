"""Sets up positions and plays them, in words close to the rules'."""

import json
import random
from functools import cache

import dinolab
from policies.loading import load_policy
from sim.catalog import find_game
from sim.game import set_up
from sim.position import Position
from sim.rulebook import load_rules

# The examples are worked under the standard rules, unless a test is marked `v1`.
EDITIONS = {"evolution": None, "megafauna": None}


@cache
def _rulebook(game, edition, changes):
    return load_rules(find_game(game), edition, json.loads(changes))


class Seating:
    def __init__(self, game, position, rules=None, seed=0):
        self.rulebook = _rulebook(game, EDITIONS[game], json.dumps(rules))
        self.position = Position.read(self.rulebook, position, seed, "the test")

    def play(self, *moves):
        for move in moves:
            self.position.play_code(self.position.code_of(move))
        return self

    @property
    def moves(self):
        return self.position.moves

    def offered(self, start):
        return sorted(move for move in self.moves if move.startswith(start))

    @property
    def scores(self):
        return self.position.scores()

    def __getitem__(self, key):
        return self.position.document()[key]

    def player(self, seat):
        return self["players"][seat]


def advice(game, position, policy="dinobot", **options):
    options = {"rules": EDITIONS[game]} | options
    return dinolab.position({"game": game, **position}, ask=policy, **options).advice


def role_of(game, policy):
    rulebook = load_rules(find_game(game))
    return load_policy(rulebook.game, policy).role(rulebook)


def new_game(game, players, seed, rules=None, roles=None, edition=None):
    rulebook = load_rules(find_game(game), edition, rules)
    state = rulebook.game.state()
    set_up(state, rulebook.record, players, roles or [0] * players, seed)
    return Position(rulebook, state)


def random_walk(position, seed):
    """Yields the position at every decision of a random game, and at its end."""
    chooser = random.Random(seed)
    while not position.is_over:
        yield position
        position.play_code(chooser.choice(position.codes))
    yield position
