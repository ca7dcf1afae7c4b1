"""An automa spec: what a Dinobot may be made of in one game, and the words for it."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

from policies.dinobot.conditions import measure
from policies.dinobot.records import MAX_CARDS, MAX_LISTS, ActionCard, Priorities
from policies.dinobot.registry import Criterion, Quantity, criterion_call, marked_in, switch
from policies.dinobot.sieve import rate
from sim.errors import InputError
from sim.files import Document
from sim.game import Game
from sim.jit import Array, Bool, Code, Int8, Int32, Int64, compose, kernel

LANGUAGES = ("en", "fr")


@dataclass(frozen=True, kw_only=True, eq=False)
class AutomaSpec:
    choose: Callable[..., int]
    # How many cards it would have drawn by now, and whether it is playing the last of them.
    turns_begun: Callable[[Any], tuple[int, bool]]
    # Whether it has already acted on this turn's card.
    is_mid_card: Callable[[Any], bool]
    arrows: type[Code]  # from 1
    actions: type[Code]
    lists: type[Code]
    rules: type[Code]  # the fixed rules that it can cite
    # The modules whose marked functions are its criteria and its quantities.
    criteria_in: ModuleType
    quantities_in: ModuleType
    # Seat options that it cannot play without.
    required_seat: Document
    # Seat options that are part of the sheet, and their choices.
    tunable_seat: dict[str, list[str]]
    # The action of its cards that a move carries out, if any.
    action_of: Callable[[Any, Any, int], int]
    # Given the rules and a language: what the wording may cite beside the rules file's own keys.
    figures: Callable[[Any, str], Document] = lambda rules, language: {}
    # Given a view, the rules, a move and a language: that option in a few words.
    option_words: Callable[[Any, Any, int, str], str]
    # Given a rules document: the levels that it has without any of its own.
    usual_levels: Callable[[Document], Document] = lambda rules: {}
    folder: Path

    @cached_property
    def wording(self) -> Document:
        """Every text in every language. It also says which criteria each list may use."""
        return tomllib.loads((self.folder / "wording.toml").read_text(encoding="utf-8"))

    @cached_property
    def criteria(self) -> dict[str, Any]:
        return marked_in(vars(self.criteria_in), Criterion)

    @cached_property
    def quantities(self) -> dict[str, Any]:
        return marked_in(vars(self.quantities_in), Quantity)

    @cached_property
    def switches(self) -> dict[str, list[str]]:
        return {name: list(choices) for name, choices in self.wording["switches"].items()}

    @cached_property
    def sheet_class(self) -> Any:
        fields = {
            "deck_size": Int8,
            "has_conditions": Bool,  # on any action
            "actions_in_deck": Int32,  # a set
            "switches": compose("Switches", dict.fromkeys(self.switches, Int8)),
            "own_entry": Int64,
            "own_shell": Int64,
            "deck": Annotated[Array[ActionCard], MAX_CARDS],
            "lists": Annotated[Array[Priorities], MAX_LISTS],
        }
        return compose("Sheet", fields)

    def action_words(self) -> list[str]:
        return [word.replace("_", " ") for word in self.actions.words()]

    def all_switches(self) -> dict[str, list[str]]:
        """Its own switches and the seat options on its sheet, with their choices."""
        return self.switches | self.tunable_seat


@cache
def spec_of(game: Game) -> AutomaSpec:
    if game.automa is None:
        raise InputError(f"{game.name} has no dinobot: its Game registers no automa")
    spec: AutomaSpec = game.automa()
    _register(spec, game)
    return spec


def _register(spec: AutomaSpec, game: Game) -> None:
    """Give `rate` and `measure` their bodies for this game."""
    ratings = [criterion_call(name, one.mark) for name, one in spec.criteria.items()]
    measures = [f"{name}(view, rules)" for name in spec.quantities]
    for part, arguments, calls, functions in (
        (rate, "view, context, move", ratings, spec.criteria),
        (measure, "view, rules", measures, spec.quantities),
    ):
        cases = {number: f"int({call})" for number, call in enumerate(calls)}
        scope = {name: kernel(function) for name, function in functions.items()}
        part.of(game.view)(switch(f"{part.__name__}_in_{game.name}", arguments, cases, scope))
