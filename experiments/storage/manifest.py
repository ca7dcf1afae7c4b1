"""What a folder says of its study."""

from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

import policies
import sim
from experiments.version import __version__
from sim.files import Document
from sim.game import Game
from sim.jit.cache import files_hash
from sim.jit.reach import are_comparable
from sim.rulebook import STANDARD_EDITION, Rulebook
from sim.user_code import is_same_source

PROGRAM, FOLDER_FORMAT = "dinolab", 2
GAME = "the game"


class About(BaseModel):
    """All that a report says of the game, so that opening a folder never needs its code."""

    title: str
    length_unit: str
    seat_names: list[str]
    notice: str
    edition: str | None  # that the rules were laid over, unless it was the standard
    rule_changes: dict[str, Any]

    @classmethod
    def of(cls, rulebook: Rulebook, edition: str) -> Self:
        game = rulebook.game
        return cls(
            title=game.title,
            length_unit=game.length_unit,
            seat_names=[game.seat_name(seat) for seat in range(game.seats[-1])],
            notice=game.notice,
            edition=edition if edition in game.editions else None,
            rule_changes=rulebook.changes(edition),
        )


class Manifest(BaseModel):
    model_config = ConfigDict(strict=True)

    format: int = FOLDER_FORMAT
    program: str = PROGRAM
    version: str = __version__
    code: str | None = None  # a hash of the code that began the study
    study: str
    command: str | None
    game: str
    game_version: int
    game_file: str | None = None  # of a game from outside the project, with its text
    game_source: str | None = None
    # Of the user's code: the game's under the name `GAME`, and each policy's under its label.
    fingerprints: dict[str, str] = {}
    adapts: bool | None = None  # whether its learned players train on its rules first
    edition: str = STANDARD_EDITION  # the standard rules when the study began
    seed: int
    games: int = Field(ge=1)
    policies: list[dict[str, Any]]
    question: dict[str, Any]
    rules: dict[str, Any]
    about: About

    @model_validator(mode="after")
    def _has_a_lineup(self) -> Self:
        keys = [one.get(key) for one in self.policies for key in ("label", "policy")]
        rotates = self.question.get("rotations") in (1, len(self.policies))
        if not all(isinstance(key, str) for key in keys) or not (self.has_arms or rotates):
            raise ValueError("its line-up is missing or wrong")
        return self

    @property
    def has_arms(self) -> bool:
        """Whether it plays several line-ups. The question of a single one says how it rotates."""
        return "rotations" not in self.question

    @property
    def labels(self) -> list[str]:
        return [policy["label"] for policy in self.policies]

    def edited_since(self, earlier: "Manifest") -> list[str]:
        """The names of the user's code that is not what it was."""
        sources, before = self._sources(), earlier._sources()
        edited = []
        for name, now in self.fingerprints.items():
            then = earlier.fingerprints.get(name, "")
            if are_comparable(then, now):
                is_same = then == now
            else:
                is_same = name not in before or is_same_source(before[name], sources[name])
            if not is_same:
                edited.append(name)
        return edited

    def _sources(self) -> dict[str, str | None]:
        return {GAME: self.game_source} | {one["label"]: one.get("source") for one in self.policies}

    def result_fields(self) -> Document:
        """The fields that every result takes from here."""
        about = self.about
        return {
            "game": self.game,
            "game_title": about.title,
            "length_unit": about.length_unit,
            "edition": about.edition,
            "rule_changes": about.rule_changes,
            "seed": self.seed,
            "findings": [],
            "notes": [about.notice] if about.notice else [],
            "command": self.command,
        }


def code_hash(game: Game) -> str:
    files = [path for one in (sim, policies) for path in Path(one.__path__[0]).rglob("*.py")]
    return files_hash([*files, game.file] if game.file else files)[:16]
