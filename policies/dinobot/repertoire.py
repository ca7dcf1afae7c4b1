"""What a Dinobot may be made of in one game, and the words for it."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from policies.policy import game_module
from sim.files import Document
from sim.game import Game
from sim.jit import Code

LANGUAGES = ("en", "fr")


@dataclass(frozen=True, kw_only=True, eq=False)
class Repertoire:
    choose: Callable[..., int]
    # How many cards it would have drawn by now, and whether it is playing the last of them.
    turns_begun: Callable[[Any], tuple[int, bool]]
    # Whether it has already acted on this turn's card.
    is_mid_card: Callable[[Any], bool]
    arrows: type[Code]  # from 1
    actions: type[Code]
    lists: type[Code]
    criteria: type[Code]
    switches: type[Code]
    rules: type[Code]  # the fixed rules that it can cite
    # Seat options that it cannot play without.
    required_seat: Document
    # Seat options that are part of the sheet, and their choices.
    tunable_seat: dict[str, list[str]]
    # The action of its cards that a move carries out, if any.
    action_of: Callable[[Any, Any, int], int]
    # Given the rules and a language: what the wording may cite beside the rules file's own keys.
    figures: Callable[[Any, str], Document] = lambda rules, language: {}
    folder: Path

    @cached_property
    def wording(self) -> Document:
        """Every text in every language. It also says which criteria each list may use."""
        return tomllib.loads((self.folder / "wording.toml").read_text(encoding="utf-8"))

    def action_words(self) -> list[str]:
        return [word.replace("_", " ") for word in self.actions.words()]

    def criteria_for(self, name: str) -> list[str]:
        return list(self.wording["lists"][name]["criteria"])

    def choices_for(self, switch: str) -> list[str]:
        return list(self.wording["switches"][switch])

    def all_switches(self) -> dict[str, list[str]]:
        """Its own switches and the seat options on its sheet, with their choices."""
        own = {switch: self.choices_for(switch) for switch in self.switches.words()}
        return own | self.tunable_seat

    def criterion_text(self, name: str, criterion: str, language: str = "en") -> str:
        return str(self.wording["lists"][name]["criteria"][criterion][language])


def repertoire_of(game: Game) -> Repertoire:
    repertoire: Repertoire = game_module(game, "dinobot").REPERTOIRE
    return repertoire
