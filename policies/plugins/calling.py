"""How the match loop reaches a user's function, and which of our helpers that uses."""

from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from policies.plugins.notes import note
from policies.plugins.parts import observe, rate_moves
from policies.plugins.trial import continue_trial, play_out, try_move
from sim.jit import clear, copy, kernel
from sim.match import Prompt
from sim.moves import copy_moves
from sim.user_code import is_users, plain_function

MEMORY_CELLS = 64
# Those that need something made ready.
HELPERS = (try_move, continue_trial, play_out, rate_moves, observe, note)


class NotCompilable(Exception):
    """Its message says why."""


@kernel
def prepare(view: Any, prompt: Prompt, plugin_state: Any) -> None:
    """Undo whatever the plug-in wrote in its last game, and give it its own copy of the moves."""
    context = plugin_state.context
    if prompt.is_new_game:
        clear(context.parts_state)
        context.stream.position = context.parts_state.key = prompt.key
        context.game = prompt.number
        for cell in range(MEMORY_CELLS):
            context.memory[cell] = 0.0
        copy(context.params, plugin_state.params)
        copy(context.rules, plugin_state.sandbox.rules)
    if plugin_state.tries_moves:
        copy(plugin_state.sandbox.origin, view)
        plugin_state.sandbox.has_begun = False
    copy_moves(plugin_state.moves, prompt.moves)


def names_used(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_used(constant)


def helpers_used(function: Callable[..., Any]) -> list[Any]:
    """Those that the function or any of the user's that it calls may call, under any name."""
    found: list[tuple[Any, set[str]]] = [(function, set())]
    seen, spelled = set(), set[str]()
    for given, names in found:  # it grows as it is read
        value = plain_function(given)
        if isinstance(value, tuple):
            found += [(item, names) for item in value]
        elif is_users(value) and (key := (id(value), frozenset(names))) not in seen:
            seen.add(key)
            if isinstance(value, FunctionType):
                names = set(names_used(value.__code__))
                found += [(cell.cell_contents, names) for cell in value.__closure__ or ()]
            scope = vars(value) if isinstance(value, ModuleType) else value.__globals__
            found += [(scope[name], names) for name in names if name in scope]
            spelled |= names
    return [
        helper
        for helper in HELPERS
        if helper.__name__ in spelled or any(value is helper for value, _ in found)
    ]
