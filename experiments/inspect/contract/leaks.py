"""Checks that nothing that a seat is shown depends on what it may not see.

It draws the seat's secrets anew, and compares what the seat is shown in the two games.
"""

from collections.abc import Mapping
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from experiments.inspect.contract.promises import differing_fields, require, view_of
from experiments.inspect.stepping import narrator_for
from sim.declared.views import draw_secrets, hide_secrets
from sim.errors import InputError
from sim.game import imagine
from sim.position import Position
from sim.rng import Stream, next_key
from sim.secrecy import share_chance, streams_in, without_chance

ALTERNATIVES = 2  # other moves that are compared with the one that is played
MOST_PLAYED_ON = 30  # moves


def check_secrets(position: Position, move: int, stream: Stream) -> None:
    others = [one for one in position.codes if one != move][:ALTERNATIVES]
    played, *alternatives = (Played(position, position.state, one) for one in [move, *others])
    for seat in range(position.state.seats):
        _check_chance_is_unseen(position, seat, stream)
        alike = _alike(position, seat, stream)
        _check_same_picture(position, alike, seat)
        for twin in _playable(position, alike):
            same = move if move in twin.codes else twin.codes[0]
            _check_same_words(played, Played(position, alike, same), seat)
        if seat != position.to_move:
            for alternative in alternatives:
                _check_same_words(played, alternative, seat)


def _alike(position: Position, seat: int, stream: Stream) -> Any:
    """A game that this seat cannot tell from the true one, with the same dice to come."""
    state = position.game.state()
    if position.game.declaration:  # which says what is secret, whatever was replaced by hand
        hide_secrets(position.state, position.rules, seat, view := position.game.view())
        draw_secrets(view, position.rules, stream, state)
    else:
        imagine(view_of(position, position.state, seat), position.rules, stream, state)
    share_chance(state, position.state)
    return state


def _playable(position: Position, alike: Any) -> list[Position]:
    """A seat that is not to move may imagine a mover without the card that it must play."""
    with suppress(InputError):
        twin = Position(position.rulebook, alike)
        return [twin] if twin.codes and twin.to_move == position.to_move else []
    return []


def _check_chance_is_unseen(position: Position, seat: int, stream: Stream) -> None:
    other = position.game.state.from_buffer_copy(position.state)
    for one in streams_in(other):
        one.position = next_key(stream)
    views = (view_of(position, state, seat) for state in (position.state, other))
    for field in differing_fields(*views):
        raise InputError(f"{field} in the view of seat {seat} gives away the chance to come")


def _check_same_picture(position: Position, alike: Any, seat: int) -> None:
    states = (position.state, alike)
    for field in differing_fields(*(view_of(position, state, seat) for state in states)):
        raise InputError(f"{field} in the view of seat {seat} depends on what it may not see")
    true, other = (_picture(position, state, seat) for state in states)
    for part in true:
        require(true[part] == other[part], f"seat {seat}'s {part} depends on what it may not see")


def _picture(position: Position, state: Any, seat: int) -> dict[str, Any]:
    narrator = narrator_for(position.rulebook, state)
    shown: dict[str, Any] = {
        "board": narrator.scene(seat, position.to_move),
        "score": narrator.scores_seen(seat),
    }
    if seat == position.to_move:
        shown["prompt"] = narrator.prompt(seat)
        shown["choice of clicks"] = [narrator.clicks(seat, move) for move in position.codes]
    return shown


class Played:
    """One move on a copy of a state, and all that is told of it."""

    def __init__(self, position: Position, state: Any, move: int) -> None:
        self.position = _copy(position, state)
        narrator = narrator_for(position.rulebook, self.position.state)
        says = narrator.says(position.to_move, move)
        with narrator.listening() as events:
            self.position.play_code(move)
        kinds = position.game.events
        reveals = [
            one.name
            for one in (kinds.values() if isinstance(kinds, Mapping) else kinds)
            if one.reveals
        ]
        self.news = [
            says,
            *(one for one in events if not one.event or one.event.kind not in reveals),
        ]

    def heard_by(self, seat: int) -> list[str]:
        return [text for one in self.news if (text := one.heard_by(seat))]


def _check_same_words(first: Played, second: Played, seat: int) -> None:
    """Two games that differ, and that look the same to a seat after a move, must sound the same."""
    pairs = zip_longest(first.heard_by(seat), second.heard_by(seat))
    told = [one or other for one, other in pairs if one != other]
    games = first.position, second.position
    differ = told and without_chance(games[0].state) != without_chance(games[1].state)
    if differ and _stay_alike(*games, seat):
        raise InputError(
            f'seat {seat} hears "{told[0]}", which depends on what it may not see. Mark the move '
            "or the event as secret. If all may know it, keep it in an open field, where bots see "
            "it too, or give the event reveals=True"
        )


def _stay_alike(first: Position, second: Position, seat: int) -> bool:
    """Until the seat's next move. What it sees by then is no secret, and nor is a showdown."""
    games = [_copy(one, one.state) for one in (first, second)]
    for _ in range(MOST_PLAYED_ON):
        views = {bytes(view_of(one, one.state, seat)) for one in games}
        if len(views) > 1 or games[0].is_over:
            return False
        shared = [move for move in games[0].codes if move in games[1].codes]
        if games[0].to_move == seat or not shared:
            break
        for one in games:
            one.play_code(shared[-1])
    return True


def _copy(position: Position, state: Any) -> Position:
    return Position(position.rulebook, position.game.state.from_buffer_copy(state))
