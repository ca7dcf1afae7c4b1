"""Plays whole games twice, by the plain rules as Python and by their compiled twins, in step.

    python -m checks.twins [--games 10000]

At every decision both must have the same state, the same moves and the same scores. Each game is
played under the standard rules, and as often again under random ones.
"""

import argparse
import ctypes
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from checks.random_rules import random_rules
from policies.loading import load_policy, varied
from sim.batch import SeatStandings
from sim.catalog import find_game, game_names
from sim.game import Game, apply, complete_tally, look, next_decision, set_up
from sim.jit import Bool, Int32, Int64, Record, compose, record
from sim.jit.entry import entry_point
from sim.jit.records import untouched
from sim.match import Roles, standing
from sim.moves import Moves
from sim.rulebook import Rulebook, load_rules

GAMES_UNDER_ONE_SET = 5


@record
class Order(Record):
    is_new_game: Bool
    seats: Int32
    move: Int32
    key: Int64
    roles: Roles


@cache
def side_class(game: Game) -> Any:
    return compose(
        "Side", {"state": game.state, "seen": game.view, "levels": SeatStandings, "moves": Moves}
    )


def take_step(order: Order, side: Any, rules: Any) -> int:
    state = side.state
    if order.is_new_game:
        set_up(state, rules, order.seats, order.roles.of_seat, order.key)
    else:
        apply(state, rules, order.move)
    mover = next_decision(state, rules, side.moves)
    look(state, rules, mover, side.seen)
    for seat in range(order.seats):
        side.levels.of_seat[seat] = standing(state, rules, seat)
    if side.moves.count == 0:
        complete_tally(state, rules)
    return 1 + mover


def step_entry(game: Game) -> Any:
    classes = [Order, side_class(game), game.rules]
    return entry_point(take_step, classes, title=f"{game.title} in step")


def _spare_parts(cls: Any, start: int) -> Iterator[tuple[int, int, bool]]:
    """Where twins may leave anything: a memo, and a pile's places beyond its count."""
    for name, kind in cls._fields_:
        offset, length = start + getattr(cls, name).offset, getattr(kind, "_length_", 1)
        item = kind._type_ if issubclass(kind, ctypes.Array) else kind
        for at in range(offset, offset + length * ctypes.sizeof(item), ctypes.sizeof(item)):
            if item.__name__ in ("Memo", "Cards"):
                yield at, ctypes.sizeof(item), item.__name__ == "Cards"
            elif issubclass(item, Record):
                yield from _spare_parts(item, at)


@cache
def spare_parts(cls: Any) -> list[tuple[int, int, bool]]:
    return list(_spare_parts(cls, 0))


def facts_of(side: Any) -> bytearray:
    cls: Any = type(side)
    facts = bytearray(
        ctypes.string_at(ctypes.addressof(side), cls.moves.offset + 4 + 4 * side.moves.count)
    )
    for start, size, is_pile in spare_parts(cls):
        used = 2 + 2 * int.from_bytes(facts[start : start + 2], "little") if is_pile else 0
        facts[start + used : start + size] = bytes(size - used)
    return facts


def play_in_step(rulebook: Rulebook, random: Random) -> int:
    """Returns the number of decisions."""
    game, rules = rulebook.game, rulebook.record
    compiled = step_entry(game)
    plain, fast = untouched(side_class(game)), untouched(side_class(game))
    order = Order(True, random.choice(game.seats), key=random.getrandbits(60))
    for seat in range(order.seats):
        player = load_policy(game, random.choice(["random", "random", "dinobot"]))
        if random.random() < 0.3:
            player = varied(player, random.choice(rulebook.interventions).options)
        order.roles.of_seat[seat] = player.role(rulebook)
    decisions = 0
    while True:
        assert take_step(order, plain, rules) == compiled(order, fast, rules)
        assert facts_of(plain) == facts_of(fast), (
            f"they part at decision {decisions}: {rulebook.changes()}"
        )
        if plain.moves.count == 0:
            return decisions
        order.is_new_game, order.move = (
            False,
            plain.moves.items[random.randrange(plain.moves.count)],
        )
        decisions += 1


def check(name: str, games: int, seed: int, is_standard: bool) -> int:
    game, decisions = find_game(name), 0
    rulebook = load_rules(game)
    for number in range(seed, seed + games):
        random = Random(number)
        if not is_standard and (number - seed) % GAMES_UNDER_ONE_SET == 0:
            rulebook = random_rules(game, random)
        try:
            decisions += play_in_step(rulebook, random)
        except AssertionError as error:
            error.add_note(f"That was game {number} of {name}.")
            raise
    return decisions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=10_000, help="of each game, half under random rules"
    )
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    for name in game_names():
        for is_standard in (True, False):
            games = given.games // 2
            decisions = check(name, games, given.seed, is_standard)
            rules = "standard" if is_standard else "random"
            print(
                f"{name}, {rules} rules: {games:,} games and {decisions:,} decisions agree",
                flush=True,
            )


if __name__ == "__main__":
    main()
