"""A user's function as a policy."""

import logging
import operator
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import FrameType
from typing import TYPE_CHECKING, Annotated, Any

from policies.plugins.bot import Bot
from policies.plugins.coded import Coded
from policies.plugins.source import at_line, described
from policies.plugins.trial import (
    sandbox_class,
    trial_class,
    trial_classes,
    trial_entry,
)
from policies.policy import Mind, Nothing
from sim.errors import quoted
from sim.game import Game
from sim.jit import Array, Bool, Float, Int64, compose, copy, kernel
from sim.jit.entry import Entry, jit_is_on
from sim.jit.kernels import address_of
from sim.jit.records import untouched
from sim.match import NO_ANSWER, Prompt
from sim.moves import Moves, copy_moves
from sim.rng import Stream
from sim.rulebook import Rulebook

if TYPE_CHECKING:
    from policies.plugins.compiling import PluginEntry

MEMORY_CELLS = 64
PARAMETER_TYPES = {bool: Bool, int: Int64, float: Float}

log = logging.getLogger("dinolab")
_COMPILED: dict[tuple[str, str], "PluginEntry | None"] = {}


@dataclass(frozen=True, kw_only=True)
class Plugin(Coded):
    """A function of yours: FILE.py, FILE.py:function, or from Python the function itself."""

    kind = "plugin"
    is_light = False

    bot: Bot

    @property
    def function(self) -> Callable[..., int]:
        return self.bot.function

    @property
    def holds_the_gil(self) -> bool:
        return self._compiled(self._shell_class()) is None

    def _shell_class(self) -> Any:
        """What the plug-in is given, inside what it is not."""
        values = self.settings["parameters"]
        types = {name: PARAMETER_TYPES[type(value)] for name, value in values.items()}
        params = compose("Parameters", types) if types else Nothing
        context = compose(
            "Context",
            {
                "stream": Stream,
                "memory": Annotated[Array[Float], MEMORY_CELLS],
                "params": params,
                "rules": self.game.rules,
                "trial": trial_class(self.game),
                "trial_entry": Int64,
                "sandbox": Int64,
            },
        )
        fields = {"context": context, "params": params, "sandbox": sandbox_class(self.game)}
        return compose("Shell", {**fields, "tries_moves": Bool, "moves": Moves})

    def _compiled(self, shell: Any) -> "PluginEntry | None":
        if self.is_traced or self.is_uncompilable or not jit_is_on():
            return None
        key = (self.bot.stamp, shell.tag)
        if key not in _COMPILED:
            from policies.plugins.compiling import NotCompilable, compile_plugin

            try:
                classes = [self.game.view, Prompt, shell]
                _COMPILED[key] = compile_plugin(self.function, prepare, classes, key[0])
            except NotCompilable as why:
                _COMPILED[key] = None
                log.warning("%s runs interpreted, as Numba cannot compile it: %s", self.label, why)
        return _COMPILED[key]

    def start(self, rulebook: Rulebook, *, compiled: bool = True) -> Mind:
        shell = untouched(self._shell_class())
        shell.params = type(shell.params)(**self.settings["parameters"])
        sandbox = shell.sandbox
        sandbox.rules = rulebook.record
        copy(shell.context.params, shell.params)
        copy(shell.context.rules, sandbox.rules)
        faults: list[str] = []
        entry = self._compiled(type(shell)) if compiled else None
        shell.tries_moves = entry is None or entry.tries_moves
        if shell.tries_moves:
            trying = trial_entry(self.game) if entry else _trial_when_wanted(self.game)
            shell.context.trial_entry, shell.context.sandbox = trying.address, address_of(sandbox)
        classes = [self.game.view, Prompt, type(shell)]
        answer = entry or Entry(self._interpreted(faults), classes)
        return Mind(answer, shell, self.role(rulebook), faults, keeps_alive=sandbox)

    def _interpreted(self, faults: list[str]) -> Callable[..., int]:
        code = getattr(self.function, "__code__", None)
        returned_at = [code.co_firstlineno if code else 0]

        def note_return(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code is code:
                returned_at[0] = frame.f_lineno

        def answer(view: Any, prompt: Prompt, shell: Any) -> int:
            prepare(view, prompt, shell)
            moves = shell.moves.items[: shell.moves.count]
            if self.is_traced:
                sys.setprofile(note_return)
            try:
                with self.bot.at_home():
                    given = self.function(view, moves, shell.context)
            except (Exception, SystemExit) as error:
                faults.append(f"raised {described(error)}")
                return NO_ANSWER
            finally:
                if self.is_traced:
                    sys.setprofile(None)
            if _is_index(given, prompt.moves.count):
                return 1 + operator.index(given)
            where = f" {at_line(code.co_filename, returned_at[0])}" if code else ""
            faults.append(
                f"answered {quoted(given)}, which is not an index into its "
                f"{prompt.moves.count} moves,{where}"
            )
            return NO_ANSWER

        return answer


@cache
def _trial_when_wanted(game: Game) -> Entry:
    """For interpreted plug-ins, so that one that tries no move does not wait for the compiler."""
    return Entry(lambda *records: trial_entry(game)(*records), trial_classes(game))


def _is_index(given: Any, count: int) -> bool:
    return hasattr(given, "__index__") and not isinstance(given, bool) and 0 <= given < count


@kernel
def prepare(view: Any, prompt: Prompt, shell: Any) -> None:
    """Undo whatever the plug-in wrote in its last game, and give it its own copy of the moves."""
    context = shell.context
    if prompt.is_new_game:
        context.stream.position = prompt.key
        for cell in range(MEMORY_CELLS):
            context.memory[cell] = 0.0
        copy(context.params, shell.params)
        copy(context.rules, shell.sandbox.rules)
    if shell.tries_moves:
        copy(shell.sandbox.origin, view)
        shell.sandbox.has_begun = False
    copy_moves(shell.moves, prompt.moves)
