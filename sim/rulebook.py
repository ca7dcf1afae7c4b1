"""A game's rules file, with the user's changes laid over it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.files import Document, read_document, tidy
from sim.game import Game
from sim.options import leaves, overlaid, with_changes
from sim.schema import validate, without_header

RulesSource = str | Path | Mapping[str, Any] | None


@dataclass(frozen=True)
class Rulebook:
    """Checked rules: `document` as a file spells them, and `record` as the kernel reads them."""

    game: Game
    document: Document
    record: Any

    def __reduce__(self) -> tuple[Any, ...]:
        return load_rules, (self.game, self.document)

    def changes(self) -> Document:
        """What differs from the standard rules, by dotted key."""
        standard = dict(leaves(load_rules(self.game).document))
        return {key: value for key, value in leaves(self.document) if value != standard.get(key)}


def load_rules(
    game: Game, file: RulesSource = None, changes: Mapping[str, Any] | None = None
) -> Rulebook:
    """The standard rules, overlaid by a file or a dictionary, and then by single keys."""
    standard = tomllib.loads(game.rules_file.read_text(encoding="utf-8"))
    document = without_header(standard, game.name, str(game.rules_file))
    sources = []
    if file is not None:
        source = "rules" if isinstance(file, Mapping) else str(file)
        given = tidy(dict(file), source) if isinstance(file, Mapping) else read_document(Path(file))
        document = overlaid(document, without_header(given, game.name, source))
        sources.append(source)
    if changes:
        document = with_changes(document, tidy(dict(changes), "--set"), "rules key")
        sources.append("--set")
    checked = validate(game.rules_model, document, " with ".join(sources) or "rules")
    return Rulebook(game, checked.model_dump(exclude_none=True), game.build_rules(checked))
