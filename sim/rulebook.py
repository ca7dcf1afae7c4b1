"""A game's rules file, with the user's changes laid over it."""

import logging
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from sim.encoding import Encoding
from sim.errors import InputError, normal
from sim.files import Document, read_document, tidy
from sim.game import Game, Intervention, Measure
from sim.options import leaves, overlaid, with_changes
from sim.schema import validate, without_header
from sim.spreadsheets import CardSheet, is_spreadsheet, read_rows

RulesSource = str | Path | Mapping[str, Any] | None

# The standard rules are an edition too. When they change, the old file joins `Game.editions` under
# this name, and this name rises.
FIRST_EDITION, STANDARD_EDITION = "v1", "v2"


@dataclass(frozen=True)
class Rulebook:
    """Checked rules: `document` as a file spells them, and `record` as the kernel reads them."""

    game: Game
    document: Document
    record: Any
    _texts: dict[int, str] = field(default_factory=dict, compare=False)  # spelled so far

    def __reduce__(self) -> tuple[Any, ...]:
        return whole_rules, (self.game, self.document)

    def move_text(self, move: int) -> str:
        if move not in self._texts:
            self._texts[move] = self.game.move_text(self.record, move)
        return self._texts[move]

    def changes(self, edition: str = STANDARD_EDITION) -> Document:
        """What differs from the standard rules, by dotted key. Each can be given to `--set`."""
        return self.changes_from(_unchanged(self.game, edition))

    def changes_from(self, other: Document) -> Document:
        return dict(_differences(other, self.document, ""))

    def identity(self) -> Document:
        """The document, as the oldest release that could play these rules stored it.

        A key that is added to the rules has a default under which the game plays as before.
        """
        model = self.game.rules_model.model_validate(self.document)
        return _keys_of(model.model_dump(exclude_defaults=True), self.document)

    def assumed(self, subject: str) -> list[str]:
        """The keys behind findings of this kind that still hold the game's guesses."""
        editions = (STANDARD_EDITION, *self.game.editions)
        guesses = [_unchanged(self.game, edition) for edition in editions]
        return [
            key
            for key in self.game.assumed.get(subject, ())
            if any(self.document[key] == guess[key] for guess in guesses)
        ]

    @property
    def measures(self) -> Sequence[Measure]:
        return self.game.measures(self.record)

    def measure_kinds(self) -> Document:
        """What a report needs to say of the game's measures and interventions."""
        return {
            "groups": dict(self.game.intervention_groups),
            "measure_kinds": {
                one.name: {"title": one.title, "unit": one.unit, "is_series": one.is_series}
                for one in self.measures
            },
        }

    @property
    def interventions(self) -> Sequence[Intervention]:
        return self.game.interventions(self.record)

    @property
    def encoding(self) -> Encoding:
        if self.game.encoding is None:
            raise InputError(f"{self.game.name} has no encoding for learning agents")
        return self.game.encoding(self.record)


def load_rules(
    game: Game,
    file: RulesSource = None,
    changes: Mapping[str, Any] | None = None,
    *,
    edition: str = STANDARD_EDITION,
) -> Rulebook:
    """An edition of the rules, overlaid by a file or a dictionary, and then by single keys.

    In place of a file, an edition's name picks that edition.
    """
    if named := edition_named(game, file):
        edition, file = named, None
    document, sources = _filled(game, edition), []
    assigned = tidy(dict(changes or {}), "--set")
    if is_spreadsheet(file):
        # Its rows may name what the changes bring in.
        sheet, changed = card_sheet(game), _changed(game, document, assigned)
        document = overlaid(document, sheet.read(changed, read_rows(sheet, Path(str(file)))))
        _warn_once(f"With {file}, the game has {sheet.summary(document)}.")
        sources.append(str(file))
    elif file is not None:
        source = "rules" if isinstance(file, Mapping) else str(file)
        given = tidy(dict(file), source) if isinstance(file, Mapping) else read_document(Path(file))
        given = without_header(given, game.name, source)
        # A whole copy of an earlier edition means that game, and none of what was added since.
        copied = (old for old in game.editions if _keys(given) == _keys(_as_written(game, old)))
        document = overlaid(_filled(game, next(copied, edition)), given)
        sources.append(source)
    if changes:
        document = _changed(game, document, assigned)
        sources.append("--set")
    rulebook = whole_rules(game, document, " with ".join(sources) or "rules")
    for caution in game.cautions(rulebook.document):
        _warn_once(caution)
    return rulebook


@cache
def _as_written(game: Game, edition: str) -> Document:
    old = game.editions.get(edition)
    text = old.read_text(encoding="utf-8") if old else game.rules_text
    return without_header(tomllib.loads(text), game.name, "the standard rules")


def _filled(game: Game, edition: str) -> Document:
    """An earlier edition gets the keys that were added since."""
    return _unchanged(game, edition) if edition in game.editions else _as_written(game, edition)


@cache
def _unchanged(game: Game, edition: str) -> Document:
    return whole_rules(game, _as_written(game, edition)).document


def _keys(document: Document) -> set[str]:
    return {key for key, _ in leaves(document)}


def _changed(game: Game, document: Document, changes: Document) -> Document:
    return with_changes(document, changes, "rules key", game.open_tables)


def card_sheet(game: Game) -> CardSheet:
    if game.card_sheet is None:
        raise InputError(f"{game.name} has no cards to keep in a spreadsheet")
    return game.card_sheet


@cache
def _warn_once(caution: str) -> None:
    logging.getLogger("dinolab").warning(caution)


def whole_rules(game: Game, document: Document, source: str = "the stored rules") -> Rulebook:
    """From a complete document of any release, which today's standard has no part in."""
    checked = validate(game.rules_model, document, source)
    return Rulebook(game, checked.model_dump(exclude_none=True), game.build_rules(checked))


def edition_named(game: Game, file: RulesSource) -> str | None:
    """A file of that name comes first."""
    if not isinstance(file, str | Path) or Path(file).is_file():
        return None
    name = normal(str(file))
    return name if name in (FIRST_EDITION, STANDARD_EDITION, *game.editions) else None


def _differences(before: Document, after: Document, prefix: str) -> list[tuple[str, Any]]:
    found: list[tuple[str, Any]] = []
    for key, value in after.items():
        if isinstance(value, dict) and isinstance(before.get(key), dict):
            found += _differences(before[key], value, f"{prefix}{key}.")
        elif key not in before or value != before[key]:
            found.append((prefix + key, value))
    return found


def _keys_of(kept: Document, whole: Document) -> Document:
    return {
        key: _keys_of(kept[key], value) if isinstance(value, dict) else value
        for key, value in whole.items()
        if key in kept
    }
