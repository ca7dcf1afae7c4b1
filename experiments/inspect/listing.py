"""What is there?"""

from typing import Annotated, Any

import tomlkit
from tomlkit.items import Array, InlineTable

from experiments.framework.options import POLICY, Argument, Changes, GameName, Option, Rules
from policies.loading import KINDS, PolicySource, load_policy, named_files, policy_names
from policies.writing import policy_file
from sim.catalog import find_game, game_names
from sim.errors import InputError
from sim.files import Document
from sim.game import Game
from sim.options import toml_text
from sim.rulebook import announced, card_sheet, load_rules
from sim.spreadsheets import as_csv

LONGEST_INLINE = 80  # characters of a list


class Text(str):
    """A text that a notebook shows as it is, with the data behind it."""

    _data: Document

    @classmethod
    def _of(cls, text: str, data: Document) -> "Text":
        made = cls(text)
        made._data = data
        return made

    def to_dict(self) -> Document:
        """What `--json` prints."""
        return self._data

    def __repr__(self) -> str:
        return self.rstrip()


class CsvText(Text):
    def __repr__(self) -> str:
        """As it is printed to a file. Without the mark, Excel takes it for its own code page."""
        return f"\ufeff{super().__repr__()}"


def _summary(game: Game, name: str) -> str:
    """A shipped file's first line, or a built-in policy's docstring."""
    if file := named_files(game).get(name):
        return file.read_text(encoding="utf-8").splitlines()[0].lstrip("# ")
    return str(KINDS[name].policy.__doc__)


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
    lines.append("A game may also be FILE.py, written against dinolab.kit.")
    lines.append("A policy may also be a .toml policy file, or FILE.py[:function].")
    return Text._of("\n".join(lines) + "\n", {"games": games})


def show(
    game: GameName,
    policy: Annotated[PolicySource | None, Argument(POLICY, "POLICY")] = None,
    *,
    rules: Rules = None,
    set: Changes = None,
    cards: Annotated[bool, Option("The deck as CSV, for --rules.")] = False,
) -> Text:
    """The rules, or a policy, as a commented TOML file to edit. With `cards`, the deck as CSV."""
    found = find_game(game)
    rulebook = announced(load_rules(found, rules, set))
    if cards:
        if policy is not None:
            raise InputError("--cards shows the game's cards, and takes no policy")
        sheet, document = card_sheet(found), rulebook.document
        return CsvText._of(as_csv(sheet, document), {"cards": sheet.write(document)})
    if policy is not None:
        loaded = load_policy(found, policy)
        return Text._of(policy_file(loaded), loaded.document())
    file = tomlkit.parse(found.rules_text)
    standard: Document = load_rules(found).document | ({"cards": {}} if found.cards_file else {})
    _lay_over(file, standard, rulebook.document)
    return Text._of(tomlkit.dumps(file), rulebook.document)


def _lay_over(table: Any, standard: Document, wanted: Document) -> None:
    """Edit a commented table of the standard rules until it says what is wanted."""
    for key, value in wanted.items():
        if key in standard and standard[key] == value:
            continue
        if isinstance(value, dict):
            if key not in table:
                is_inline = isinstance(table, InlineTable)
                table[key] = tomlkit.inline_table() if is_inline else tomlkit.table()
            _lay_over(table[key], standard.get(key, {}), value)
        else:
            item: Any = tomlkit.value(toml_text(value))
            is_long = isinstance(item, Array) and len(item.as_string()) > LONGEST_INLINE
            table[key] = item.multiline(True) if is_long else item
