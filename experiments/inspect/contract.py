"""The contract that every game keeps, checked on whole games of random moves."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from experiments.execution.matchup_runner import MatchupRunner
from experiments.inspect.stepping import WatchedGame
from experiments.matchup import Matchup
from policies.loading import load_policy
from sim import game as rules_of
from sim.catalog import find_game
from sim.encoding import NO_ACTION, action_of, observe, starts
from sim.errors import InputError, located
from sim.position import Position
from sim.rng import Stream
from sim.rulebook import Rulebook, RulesSource, load_rules

CLOSE_LOOKS = 0.1  # the share of decisions that get the slow checks


def check_game(game: str | Path, *, games: int = 3, rules: RulesSource = None) -> None:
    """Play `games` at each player count, and raise `InputError` at the first broken promise.

    Each game is played compiled, and must come out the same when it is stepped as Python.
    """
    found = find_game(game)
    with located(found.name):
        has_imagine = found.view in rules_of.imagine.bodies
        _require(has_imagine, f"there is no body under @imagine.of({found.view.__name__})")
        rulebook = load_rules(found, rules)
        for measure in rulebook.measures:
            _require(hasattr(found.tally, measure.name), f"the tally has no field {measure.name}")
        for seats in found.seats:
            for number in range(games):
                with located(f"game {number} of {seats} players"):
                    _check_one(rulebook, seats, number)


def _require(is_kept: bool, otherwise: str) -> None:
    if not is_kept:
        raise InputError(otherwise)


def _walk(watched: WatchedGame) -> Iterator[Position]:
    while not watched.position.is_over:
        yield watched.position
        watched.advance()
    yield watched.position


def _check_one(rulebook: Rulebook, seats: int, number: int) -> None:
    lineup = (load_policy(rulebook.game, "random"),) * seats
    compiled = MatchupRunner(Matchup(rulebook, lineup, 0, 1))
    compiled.play(number, 1)
    chance, length = random.Random(number), 1
    for step, position in enumerate(_walk(WatchedGame(rulebook, lineup, 0, number, number))):
        with located(f"decision {step}"):
            _require(length <= position.length, "duration must start from 1, and never fall")
            length = position.length
            if not position.is_over:
                _check_moves(position)
                if step == 0 or chance.random() < CLOSE_LOOKS:
                    _check_view(position, Stream(chance.getrandbits(63)))
                    _check_extras(position)
    [outcome] = compiled.outcomes()
    is_same = (list(outcome["score"][:seats]), outcome["decisions"]) == (position.scores(), step)
    _require(
        is_same
        and (not position.game.file or bytes(compiled.match.state) == bytes(position.state)),
        "it comes out differently when compiled. Does it use chance other than its key, or "
        "keep something outside its state?",
    )


def _check_moves(position: Position) -> None:
    _require(len(set(position.codes)) == len(position.codes), "a move is offered twice")
    again = Position(position.rulebook, position.game.state.from_buffer_copy(position.state))
    is_same = (again.codes, again.to_move) == (position.codes, position.to_move)
    _require(is_same, "a second call of next_decision must change nothing")


def _check_view(position: Position, stream: Stream) -> None:
    view, state = position.view(), position.game.state()
    _require(view.seat == position.to_move, "look must set view.seat")
    rules_of.imagine(view, position.rules, stream, state)
    imagined = Position(position.rulebook, state)
    is_same = (imagined.to_move, sorted(imagined.codes)) == (view.seat, sorted(position.codes))
    _require(is_same, "imagine must give a game with the same seat to move and the same moves")


def _check_extras(position: Position) -> None:
    game, rulebook, moves = position.game, position.rulebook, position.moves
    _require(len(set(moves)) == len(moves), "two legal moves have the same text")
    if game.draw:
        is_svg = game.draw(position.state, position.rules).startswith("<svg")
        _require(is_svg, "draw must return an <svg> element")
    if game.write_position and game.read_position:
        read = Position.read(rulebook, position.document(), 0, "its own position file")
        is_same = (sorted(read.moves), read.scores()) == (sorted(moves), position.scores())
        _require(is_same, "a position that is written and read must keep its moves and scores")
    if game.encoding:
        view, encoding = position.view(), rulebook.encoding
        numbered = [action_of(view, position.rules, code) for code in position.codes]
        actions = [action for action in numbered if action != NO_ACTION]
        are_within = all(0 <= action < starts(encoding.actions)["end"] for action in actions)
        is_sound = are_within and 0 < len(actions) == len(set(actions))
        _require(is_sound, "action_of must give each move its own number within the encoding")
        row: Any = [0] * starts(encoding.observation)["end"]
        observe(view, position.rules, row)
