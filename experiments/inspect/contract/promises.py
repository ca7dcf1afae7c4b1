"""What must hold at any one decision."""

from collections.abc import Iterator
from typing import Any

from sim.encoding import NO_ACTION, action_of, observe, starts
from sim.errors import InputError
from sim.game import imagine
from sim.jit import Record
from sim.position import Position
from sim.rng import Stream


def require(is_kept: bool, otherwise: str) -> None:
    if not is_kept:
        raise InputError(otherwise)


def view_of(position: Position, state: Any, seat: int) -> Any:
    return position.game.view_of(state, position.rules, seat)


def differing_fields(first: Any, second: Any) -> Iterator[str]:
    for name, *_ in first._fields_:
        one, other = getattr(first, name), getattr(second, name)
        if isinstance(one, Record):
            yield from (f"{name}.{inner}" for inner in differing_fields(one, other))
        elif one != other if isinstance(one, int | float) else bytes(one) != bytes(other):
            yield name


def check_moves(position: Position) -> None:
    require(len(set(position.codes)) == len(position.codes), "a move is offered twice")
    again = Position(position.rulebook, position.game.state.from_buffer_copy(position.state))
    is_same = (again.codes, again.to_move) == (position.codes, position.to_move)
    require(is_same, "a second call of next_decision must change nothing")


def check_view(position: Position, seat: int, stream: Stream) -> None:
    view, state = view_of(position, position.state, seat), position.game.state()
    require(view.seat == seat, "look must set view.seat")
    imagine(view, position.rules, stream, state)
    for field in differing_fields(view, view_of(position, state, seat)):
        raise InputError(
            f"imagine must give a game with the same view, but seat {seat} sees another {field}"
        )
    if seat == position.to_move:
        imagined = Position(position.rulebook, state)
        require(
            (imagined.to_move, sorted(imagined.codes)) == (seat, sorted(position.codes)),
            f"seat {seat} has other moves in a game that looks the same to it. Its legal moves "
            "may depend only on what it sees, and imagine must keep that",
        )


def check_extras(position: Position) -> None:
    game, rulebook, moves = position.game, position.rulebook, position.moves
    require(len(set(moves)) == len(moves), "two legal moves have the same text")
    if game.draw:
        is_svg = game.draw(position.state, position.rules).startswith("<svg")
        require(is_svg, "draw must return an <svg> element")
    if game.write_position and game.read_position:
        read = Position.read(rulebook, position.document(), 0, "its own position file")
        is_same = (sorted(read.moves), read.scores()) == (sorted(moves), position.scores())
        require(is_same, "a position that is written and read must keep its moves and scores")
    if game.encoding:
        view, encoding = position.view(), rulebook.encoding
        numbered = [action_of(view, position.rules, code) for code in position.codes]
        actions = [action for action in numbered if action != NO_ACTION]
        are_within = all(0 <= action < starts(encoding.actions)["end"] for action in actions)
        is_sound = are_within and 0 < len(actions) == len(set(actions))
        require(is_sound, "action_of must give each move its own number within the encoding")
        row: Any = [0] * starts(encoding.observation)["end"]
        observe(view, position.rules, row)
