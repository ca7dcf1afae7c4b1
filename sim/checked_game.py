"""Wraps the functions of a user's game, so that whatever goes wrong shows the author's line."""

import dataclasses
import functools
import linecache
import sys
from collections.abc import Callable
from types import FrameType, FunctionType, ModuleType
from typing import Any

from sim import game as hooks
from sim.errors import InputError
from sim.game import MAX_LENGTH, MAX_SEATS, Game
from sim.jit import generic, kernel
from sim.jit.kernels import MOST_PASSES
from sim.jit.reach import Reach, fingerprint
from sim.outcomes import declare_terms, terms_code
from sim.user_code import at_function, described, is_users

LARGEST_SCORE = 2**31 - 1
OF_THE_STATE = (
    "set_up",
    "next_decision",
    "apply",
    "score",
    "tie_break",
    "duration",
    "look",
    "complete_tally",
)
UNREPEATABLE = ("random", "numpy.random", "secrets")  # modules
SCORE_LIMIT = f"a score or a tie-break must lie within ±{LARGEST_SCORE:,}"
LENGTH_LIMIT = f"a game may last {MAX_LENGTH - 1:,} rounds at most. Does this one never end?"


def checked(game: Game) -> Game:
    """The game with its checks, and with the fingerprint of all that decides its play."""
    _check_declarations(game)
    bodies = [
        (hook, owner, hook.bodies[owner])
        for hook in sorted(generic.declared, key=lambda hook: hook.__name__)
        for owner in dict.fromkeys([game.state, game.view])
        if owner in hook.bodies and hook is not terms_code
    ]
    authors = (*(body for *_, body in bodies if is_users(body)), *game.declaration)
    _refuse_other_chance(authors)
    for hook, owner, body in bodies:
        hook.bodies[owner] = _guarded(body, RESULT_CHECKS.get(hook.__name__, kernel)(body))
    own = {name: value for name, value in vars(game).items() if isinstance(value, FunctionType)}
    guarded: Any = {name: _guarded(function, function) for name, function in own.items()}
    by_hand = (game.state, game.rules, game.build_rules, game.role)
    deciding = authors if game.declaration else (*authors, *by_hand)
    terms = declare_terms(dataclasses.replace(game, **guarded))
    return dataclasses.replace(game, fingerprint=fingerprint(*deciding, *terms), **guarded)


def _check_declarations(game: Game) -> None:
    if not 1 <= game.seats[0] <= game.seats[-1] <= MAX_SEATS:
        raise InputError(f"{game.name}: seats must be 1 to {MAX_SEATS}")
    for name in OF_THE_STATE:
        if game.state not in getattr(hooks, name).bodies:
            raise InputError(
                f"{game.name}: there is no body under @{name}.of({game.state.__name__})"
            )
    if not (game.moves or game.move_text):
        raise InputError(f"{game.name}: the game needs its move_text")
    for cls, name in ((game.state, "seats"), (game.state, "tally"), (game.view, "seat")):
        if not hasattr(cls, name):
            raise InputError(f"{game.name}: {cls.__name__} needs the field {name}")


def _refuse_other_chance(code: tuple[Any, ...]) -> None:
    reached = Reach(code, follows_kernels=False).found
    for function in (one for one in reached if isinstance(one, FunctionType) and is_users(one)):
        names = function.__code__.co_names
        for value in (function.__globals__[name] for name in names if name in function.__globals__):
            owner = getattr(value, "__self__", value)  # the generator, of `randrange`
            module = owner.__name__ if isinstance(owner, ModuleType) else type(owner).__module__
            if module == "numpy" and "random" in names:
                module = "numpy.random"
            if f"{module}.".startswith(tuple(f"{one}." for one in UNREPEATABLE)):
                raise InputError(
                    f"the game does not repeat, since it draws from `{module}` "
                    f"{at_function(function)}\n"
                    "Draw from a Stream in the state, with below() or shuffle()."
                )


def _checked_points(body: Callable[..., int]) -> Callable[..., int]:
    @kernel
    def points(state: Any, rules: Any, seat: int) -> int:
        value = body(state, rules, seat)
        if value is None:
            raise TypeError("a score or a tie-break needs its `return`")
        if value != int(value):
            raise TypeError("a score or a tie-break must be a whole number")
        if not -LARGEST_SCORE <= value <= LARGEST_SCORE:
            raise OverflowError(SCORE_LIMIT)
        return int(value)

    return points


def _checked_duration(body: Callable[..., int]) -> Callable[..., int]:
    @kernel
    def duration(state: Any) -> int:
        length = body(state)
        if not 0 <= length < MAX_LENGTH or length != int(length):
            raise OverflowError(LENGTH_LIMIT)
        return int(length)

    return duration


def _checked_seat(body: Callable[..., int]) -> Callable[..., int]:
    @kernel
    def next_decision(state: Any, rules: Any, moves: Any) -> int:
        seat = body(state, rules, moves)
        if moves.count < 0 or (moves.count > 0 and not 0 <= seat < state.seats):
            raise IndexError("next_decision must return one of the game's seats")
        return seat

    return next_decision


RESULT_CHECKS: dict[str, Callable[[Any], Any]] = {
    "score": _checked_points,
    "tie_break": _checked_points,
    "duration": _checked_duration,
    "next_decision": _checked_seat,
}


def _guarded(authors: Callable[..., Any], called: Callable[..., Any]) -> Callable[..., Any]:
    """What Python calls. The compiler takes `called` in its place, and adds its own checks."""

    @functools.wraps(authors, updated=())
    def guard(*arguments: Any) -> Any:
        usual = sys.gettrace()
        sys.settrace(usual or _watch_loops)  # a debugger comes first
        try:
            return called(*arguments)
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"the game failed with {described(error, authors)}") from None
        finally:
            sys.settrace(usual)

    vars(called)["is_checked"] = True
    vars(guard).update(twin=called, is_kernel=True)
    return guard


def _watch_loops(frame: FrameType, *_: object) -> Any:
    loops = _while_lines(frame.f_code)
    if not loops:
        return None
    passes = dict.fromkeys(loops, 0)

    def count(frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and frame.f_lineno in loops:
            passes[frame.f_lineno] += 1
            if passes[frame.f_lineno] > MOST_PASSES:
                raise RuntimeError(f"this loop has not ended after {MOST_PASSES:,} passes,")
        return count

    return count


@functools.cache
def _while_lines(code: Any) -> set[int]:
    lines = {line for *_, line in code.co_lines() if line}
    return {
        one
        for one in lines
        if linecache.getline(code.co_filename, one).lstrip().startswith("while ")
    }
