"""What is there?"""

from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit

from policies.loading import KINDS, PolicySource, load_policy, named_files, policy_names
from policies.writing import policy_file
from sim.catalog import find_game, game_names
from sim.files import Document
from sim.game import Game
from sim.options import toml_text
from sim.rulebook import RulesSource, load_rules


class Text(str):
    """A text that a notebook shows as it is, with the data behind it."""

    _data: Document

    @classmethod
    def of(cls, text: str, data: Document) -> "Text":
        made = cls(text)
        made._data = data
        return made

    def to_dict(self) -> Document:
        return self._data

    def __repr__(self) -> str:
        return self.rstrip()


def _summary(game: Game, name: str) -> str:
    """A shipped file's first line, or a built-in policy's docstring."""
    if file := named_files(game).get(name):
        return file.read_text(encoding="utf-8").splitlines()[0].lstrip("# ")
    return str(KINDS[name].__doc__)


def list() -> Text:
    """The games, and the policies that each knows by name."""
    lines, games = [], []
    for game in map(find_game, game_names()):
        policies = [
            {"policy": name, "summary": _summary(game, name)} for name in policy_names(game)
        ]
        games.append(
            {
                "game": game.name,
                "players": [*game.seats],
                "notice": game.notice,
                "policies": policies,
            }
        )
        lines.append(
            f"{game.name}: {game.seats[0]} to {game.seats[-1]} players. {game.notice}".strip()
        )
        lines += [*(f"  {one['policy']:<16}{one['summary']}" for one in policies), ""]
    lines.append("A policy may also be a .toml policy file, or FILE.py[:function].")
    return Text.of("\n".join(lines) + "\n", {"games": games})


def show(
    game: str,
    policy: PolicySource | None = None,
    *,
    rules: RulesSource = None,
    set: Mapping[str, Any] | None = None,
) -> Text:
    """The rules, or a policy, as a commented TOML file to edit."""
    found = find_game(game)
    rulebook = load_rules(found, rules, set)
    if policy is not None:
        loaded = load_policy(found, policy)
        return Text.of(policy_file(loaded), loaded.document())
    file = tomlkit.parse(found.rules_text)
    for key, value in rulebook.changes().items():
        *tables, last = key.split(".")
        table: Any = file
        for name in tables:
            table = table[name]
        item: Any = tomlkit.value(toml_text(value))
        table[last] = (
            item.multiline(True) if isinstance(value, Sequence) and len(str(value)) > 100 else item
        )
    return Text.of(tomlkit.dumps(file), rulebook.document)
