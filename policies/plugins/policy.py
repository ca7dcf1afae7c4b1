"""A user's function as a policy."""

import ctypes
import operator
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from types import FrameType
from typing import Annotated, Any

from policies.plugins.bot import Bot
from policies.plugins.calling import (
    HELPERS,
    MEMORY_CELLS,
    helpers_used,
    prepare,
)
from policies.plugins.coded import Coded
from policies.plugins.data import Data
from policies.plugins.notes import note
from policies.plugins.parts import (
    LONGEST_TEXT,
    MOST_CELLS,
    Observed,
    Parts,
    PartsState,
    Spelling,
    observe,
    rate_moves,
)
from policies.plugins.trial import (
    continue_trial,
    play_out,
    sandbox_class,
    trial_class,
    trial_classes,
    trial_entry,
    try_move,
)
from policies.policy import Nothing, Policy, PolicyInstance
from sim.errors import InputError, quoted
from sim.files import Document
from sim.game import Game
from sim.jit import Array, Bool, Float, Int64, compose, copy, fill
from sim.jit.entry import Entry
from sim.jit.kernels import address_of
from sim.jit.reach import fingerprint
from sim.jit.records import untouched
from sim.match import NO_ANSWER, Agent, Prompt
from sim.moves import Moves
from sim.rng import Stream
from sim.rulebook import Rulebook
from sim.user_code import at_line, described

ADDRESSES = ("trial_entry", "sandbox", "parts", "notebook", "spelling_entry", "observed_cells")
PARAMETER_TYPES = {bool: Bool, int: Int64, float: Float}


@dataclass(frozen=True, kw_only=True)
class Plugin(Coded):
    """A function of yours: FILE.py, FILE.py:function, or from Python the function itself."""

    kind = "plugin"
    is_light = False

    bot: Bot

    data: Data
    parts: dict[str, Policy]  # its `BOTS`

    @property
    def function(self) -> Any:
        return self.bot.function

    def stored_document(self) -> Document:
        return self.document() | ({"data": self.data.stored_name} if self.data.arrays else {})

    def identity(self) -> Document:
        return super().identity() | ({"data": self.data.stored_name} if self.data.arrays else {})

    def fingerprint(self) -> str:
        return fingerprint(self.function, [part.identity() for part in self.parts.values()])

    def attachments(self) -> dict[str, bytes]:
        return {self.data.stored_name: self.data.content} if self.data.arrays else {}

    @property
    def holds_the_gil(self) -> bool:
        return self._compiled(self._plugin_state_class()) is None

    def _plugin_state_class(self) -> Any:
        """What the plug-in is given, inside what it is not."""
        values = self.settings["parameters"]
        types = {name: PARAMETER_TYPES[type(value)] for name, value in values.items()}
        params = compose("Parameters", types) if types else Nothing
        context = compose(
            "Context",
            {
                "stream": Stream,
                "memory": Annotated[Array[Float], MEMORY_CELLS],
                "game": Int64,
                "parts_state": PartsState,
                "params": params,
                "data": type(self.data.record),
                "bots": compose("Bots", dict.fromkeys(self.parts, Int64))
                if self.parts
                else Nothing,
                "rules": self.game.rules,
                "trial": trial_class(self.game),
                "observed": Observed,
                "spelling": Spelling,
                **dict.fromkeys(ADDRESSES, Int64),
            },
        )
        fields = {"context": context, "params": params, "sandbox": sandbox_class(self.game)}
        return compose("PluginState", {**fields, "tries_moves": Bool, "moves": Moves})

    def _compiled(self, plugin_state: Any) -> Entry | None:
        return self.compiled_entry("plugin_entry", [self.game.view, Prompt, plugin_state])

    def start(self, rulebook: Rulebook, *, compiled: bool = True) -> PolicyInstance:
        plugin_state = untouched(self._plugin_state_class())
        plugin_state.params = type(plugin_state.params)(**self.settings["parameters"])
        context, sandbox = plugin_state.context, plugin_state.sandbox
        sandbox.rules = rulebook.record
        copy(context.params, plugin_state.params)
        copy(context.rules, sandbox.rules)
        copy(context.data, self.data.record)
        entry = self._compiled(type(plugin_state)) if compiled else None
        # Only Python can call a helper that it has not named.
        used = helpers_used(self.function) if entry else HELPERS
        plugin_state.tries_moves = any(one in used for one in (try_move, continue_trial, play_out))
        if plugin_state.tries_moves:
            trying = trial_entry(self.game) if entry else _trial_when_wanted(self.game)
            context.trial_entry, context.sandbox = trying.address, address_of(sandbox)
        if observe in used and self.game.encoding:
            context.observed_cells = rulebook.encoding.cells
            if entry and context.observed_cells > MOST_CELLS:
                raise InputError(f"observe takes observations of at most {MOST_CELLS} numbers")
        parts, instances = self._start_parts(rulebook, used, context)
        speller = _speller(rulebook)
        context.parts = sandbox.parts = address_of(parts)
        context.spelling_entry = speller.address
        faults: list[str] = []
        answer = entry or Entry(
            self._interpreted(faults), [self.game.view, Prompt, type(plugin_state)]
        )
        own = (ctypes.c_char * type(context).data.offset).from_buffer(context)
        lasting: list[Any] = [own, *(part for instance in instances for part in instance.lasting)]
        kept = (sandbox, parts, instances, speller, self.data)
        return PolicyInstance(
            answer,
            plugin_state,
            self.role(rulebook),
            faults,
            kept,
            lasting=lasting,
            can_note=note in used,
        )

    def _start_parts(
        self, rulebook: Rulebook, used: Sequence[Any], context: Any
    ) -> tuple[Parts, list[PolicyInstance]]:
        parts, instances = untouched(Parts), list[PolicyInstance]()
        parts.count = len(self.parts)

        def agent(instance: PolicyInstance) -> Agent:
            instances.append(instance)
            return instance.agent()

        for number, (name, policy) in enumerate(self.parts.items()):
            part = parts.bots[number]
            setattr(context.bots, name, number)
            part.chooser = agent(policy.start(rulebook))
            if rate_moves in used and (rater := policy.start_rating(rulebook)):
                part.rater, part.values = agent(rater), ctypes.addressof(rater.values)
            for seat in range(self.game.seats[-1] * (play_out in used)):
                part.players[seat] = agent(policy.start(rulebook))
        return parts, instances

    def _interpreted(self, faults: list[str]) -> Callable[..., int]:
        code = getattr(self.bot.code, "__code__", None)
        returned_at, chooser = [code.co_firstlineno if code else 0], list[Any]()

        def note_return(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code is code:
                returned_at[0] = frame.f_lineno

        def answer(view: Any, prompt: Prompt, plugin_state: Any) -> int:
            prepare(view, prompt, plugin_state)
            moves = plugin_state.moves.items[: plugin_state.moves.count]
            if self.is_traced:
                sys.setprofile(note_return)
            try:
                with self.bot.in_scope():
                    if prompt.is_new_game or not chooser:
                        chooser[:] = [self.bot.for_one_game()]
                    given = chooser[0](view, moves, plugin_state.context)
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


def _speller(rulebook: Rulebook) -> Entry:
    def spell(spelling: Spelling, *_: Any) -> int:
        try:
            text = rulebook.move_text(spelling.move)
        except (ValueError, IndexError):
            text = "no move"
        spelling.length = fill(spelling.letters, map(ord, text[:LONGEST_TEXT]))
        return 1

    return Entry(spell, [Spelling, Spelling, Parts])


def _is_index(given: Any, count: int) -> bool:
    return hasattr(given, "__index__") and not isinstance(given, bool) and 0 <= given < count
