"""Compiles a user's function, with its helpers, bounds checks and a net for exceptions."""

import inspect
import re
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

import policies
import sim
from policies.plugins import parts
from policies.plugins.bot import Bot
from policies.plugins.calling import NotCompilable, names_used, prepare
from policies.plugins.notes import add_note, name_words, note
from sim.jit import copy, first_items
from sim.jit.cache import entry_folder, files_hash
from sim.jit.compile_errors import Uncompilable, reason_of
from sim.jit.compiler import cached_by_numba
from sim.jit.entry import CompiledEntry, Entry
from sim.jit.lowering import numba_type
from sim.match import NO_ANSWER
from sim.user_code import is_users, plain_function


@overload(note, prefer_literal=True)  # type: ignore[untyped-decorator]
def _note(context: Any, name: Any, value: Any = 1.0) -> Any:
    if not isinstance(name, numba.types.StringLiteral):
        return None
    words = name_words(name.literal_value)

    def compiled(context: Any, name: Any, value: Any = 1.0) -> None:
        add_note(context, words, value * 1.0)

    return compiled


for _helper in (parts.move_text, parts.spell, parts.observed, parts.rated):
    register_jitable(_helper)
overload(parts.observe)(lambda view, context: lambda view, context: parts.observed(view, context))
overload(parts.rate_moves)(
    lambda bot, view, moves, context: (
        lambda bot, view, moves, context: parts.rated(bot, view, moves, context)
    )
)


def plugin_entry(bot: Bot, classes: Sequence[Any]) -> Entry:
    view_class, _, plugin_state_class = classes
    context_class = dict(plugin_state_class._fields_)["context"]
    arguments = (numba_type(view_class), numba.int32[::1], numba_type(context_class))
    return _entry(_ask_plugin, bot, classes, arguments, numba.types.Integer)


def criteria_entry(bot: Bot, classes: Sequence[Any]) -> Entry:
    """The bot's `function(number, view, rules, move)` rates by one of a file's criteria."""
    view_class, _, plugin_state_class = classes
    rules_class = dict(plugin_state_class._fields_)["rules"]
    arguments = (numba.int64, numba_type(view_class), numba_type(rules_class), numba.int64)
    return _entry(_ask_criterion, bot, classes, arguments, numba.types.Number)


users_function: Any = None  # each copy of the two functions below has its own


def _ask_plugin(view: Any, prompt: Any, plugin_state: Any) -> int:
    prepare(view, prompt, plugin_state)
    moves = first_items(plugin_state.moves.items, prompt.moves.count)
    try:
        place: int = 1 + users_function(view, moves, plugin_state.context)
    except Exception:
        place = NO_ANSWER
    return place


def _ask_criterion(view: Any, rating: Any, plugin_state: Any) -> int:
    copy(plugin_state.seen, view)
    is_answered = 1
    try:
        rating.value = users_function(
            rating.criterion, plugin_state.seen, plugin_state.rules, rating.move
        )
    except Exception:
        is_answered = NO_ANSWER
    return is_answered


def _entry(caller: Any, bot: Bot, classes: Sequence[Any], arguments: Any, answers: type) -> Entry:
    """Users' code may need all of Numba's runtime, so it is kept in Numba's own cache."""
    folder = entry_folder("plugin", (bot.stamp, [cls.tag for cls in classes], _surroundings()))
    try:
        with warnings.catch_warnings(action="ignore", category=numba.NumbaWarning):
            twin = _with_defaults(_jitted(bot.function, {}, bot.stamp), len(arguments), bot.stamp)
            if not folder or not any(folder.rglob("*.nbc")):
                twin.compile(arguments)
    except (Exception, Uncompilable) as error:  # Numba raises many kinds, not all of them its own
        raise NotCompilable(_reason(error)) from None
    for returned in (signature.return_type for signature in twin.nopython_signatures):
        if not isinstance(getattr(returned, "type", returned), answers):
            raise NotCompilable(f"it returns {returned}, not a whole number")
    own = FunctionType(caller.__code__, globals() | {"users_function": twin})
    own.__qualname__ = f"{caller.__name__}_{bot.stamp}"
    compiled = cached_by_numba(own, classes, folder)
    return CompiledEntry(compiled.address, len(classes), compiled)


@cache
def _surroundings() -> object:
    """A stamp holds the user's code whole, but ours and the libraries' only by name."""
    ours = [file for one in (sim, policies) for file in Path(one.__path__[0]).rglob("*.py")]
    libraries = [Path(one) for one in sys.path if one.endswith(("site-packages", "dist-packages"))]
    return files_hash(ours), [folder.stat().st_mtime for folder in libraries if folder.is_dir()]


def _with_defaults(function: Any, arguments: int, stamp: str) -> Any:
    """Numba fills in default arguments only at a call."""
    if len(inspect.signature(function.py_func).parameters) == arguments:
        return function

    def choose(view: Any, moves: Any, context: Any) -> Any:
        return function(view, moves, context)

    choose.__qualname__ = f"choose_with_defaults_{stamp}"
    return numba.njit(choose)


def _jitted(function: Any, done: dict[int, Any], stamp: str) -> Any:
    """A compiled twin that sees twins of the user's helpers and arrays, which stay untouched."""
    if not isinstance(function, FunctionType):
        raise TypeError("it is not a plain function")
    if id(function) in done:
        return done[id(function)]
    names = sorted(set(names_used(function.__code__)))

    def twin_of(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            # Numba reads a large or strided array by its address, and would see later changes.
            # The copy lives in the twin's scope, which the compiled entry keeps alive.
            if id(value) not in done:
                done[id(value)] = value.copy(order="K")
            return done[id(value)]
        if isinstance(value, tuple) and (type(value) is tuple or hasattr(value, "_make")):
            return getattr(value, "_make", tuple)(map(twin_of, value))
        if not is_users(plain_function(value)):
            return value
        if isinstance(value, ModuleType):
            if id(value) not in done:
                done[id(value)] = ModuleType(value.__name__)
            module = done[id(value)]
            for name in set(names) & set(vars(value)) - set(vars(module)):
                setattr(module, name, None)  # ends a circular import
                setattr(module, name, twin_of(vars(value)[name]))
            return module
        return _jitted(plain_function(value), done, stamp)

    scope = {**function.__globals__, "__name__": __name__}
    cells = tuple(CellType() for _ in function.__closure__ or ())
    code, defaults = function.__code__, function.__defaults__ or ()
    if len(function.__kwdefaults__ or ()) == code.co_kwonlyargcount:
        # Numba cannot leave out a keyword-only argument, so each becomes an ordinary one.
        defaults += tuple((function.__kwdefaults__ or {}).values())
        code = code.replace(
            co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0
        )
    twin = FunctionType(code, scope, function.__name__, defaults or None, cells)
    twin.__qualname__ = f"{function.__name__}_{stamp}"
    done[id(function)] = numba.njit(boundscheck=True)(twin)
    scope.update({name: twin_of(scope[name]) for name in names if name in scope})
    for cell, original in zip(cells, function.__closure__ or (), strict=True):
        cell.cell_contents = twin_of(original.cell_contents)
    return done[id(function)]


def _reason(error: BaseException) -> str:
    reason, place = reason_of(error), re.search(r'File "([^"]+)", line (\d+)', str(error))
    advice = ". Use context.memory" if "global array" in reason else ""
    return reason + advice + (f" ({place[1]}, line {place[2]})" if place else "")
