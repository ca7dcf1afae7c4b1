"""A Dinobot in words, for a person to run it. It says only what this deck and these lists need."""

import re
import tomllib
from functools import cached_property
from pathlib import Path
from typing import Any

from policies.dinobot.conditions import clauses_of
from policies.dinobot.lines import Item
from policies.dinobot.policy import Dinobot
from sim.files import Document
from sim.levels import LEVELS
from sim.narration import capitalised
from sim.options import leaves
from sim.rulebook import Rulebook

SIGNS = {"<=": "≤", ">=": "≥"}
SECTIONS = ("set_up", "turn", "actions", "terms")


class SheetText:
    def __init__(self, bot: Dinobot, rulebook: Rulebook, language: str) -> None:
        self.bot, self.rulebook, self.language = bot, rulebook, language
        self.wording = bot.spec.wording
        common = Path(__file__).with_name("wording.toml").read_text(encoding="utf-8")
        self.words: dict[str, str] = tomllib.loads(common)[language]
        self._numbers = dict(leaves(rulebook.document))
        self._numbers |= bot.spec.figures(rulebook.record, language)

    def _said(self, texts: Document) -> str:
        return re.sub(r"\{(.+?)\}", lambda key: str(self._numbers[key[1]]), texts[self.language])

    @cached_property
    def _actions(self) -> set[str]:
        return {one.word.replace(" ", "_") for card in self.bot.cards for one in card}

    @cached_property
    def lists(self) -> dict[str, list[Item]]:
        """Those that its deck leads to, without any line that follows its own opposite."""
        opposites = [set(pair) for pair in self.wording["opposites"]]
        return {
            name: [
                line
                for rank, line in enumerate(lines)
                if not any(
                    above.when in (None, line.when)
                    and (above.word == line.word or {above.word, line.word} in opposites)
                    for above in lines[:rank]
                )
            ]
            for name, lines in self.bot.lists.items()
            if self._actions & set(self.wording["lists"][name].get("needs", self._actions))
        }

    @cached_property
    def _items(self) -> list[Item]:
        return [one for row in (*self.bot.cards, *self.lists.values()) for one in row]

    @cached_property
    def _quantities(self) -> list[str]:
        names = list(self.bot.spec.quantities)
        cited = {clause.quantity for one in self._items for clause in clauses_of(one.when, names)}
        return [name for name in names if name in cited]

    def _applies(self, entry: Document) -> bool:
        """Whether the sheet has any of the things that this entry `needs`."""
        has = {one.word.replace(" ", "_") for one in self._items}
        has |= {f"when.{name}" for name in self._quantities}
        return bool(has & set(entry.get("needs", has)))

    def condition(self, item: Item) -> str:
        """Empty if it has none."""
        parts = []
        for name, sign, number in clauses_of(item.when, list(self.bot.spec.quantities)):
            wording = self.wording["quantities"][name]
            if sign == "=" and number in (0, 1) and "no" in wording:
                parts.append(wording["yes" if number else "no"][self.language])
            else:
                parts.append(f"{wording[self.language]} {SIGNS.get(sign, sign)} {number}")
        return f"{self.words['if']} " + f" {self.words['and']} ".join(parts) if parts else ""

    def action(self, word: str) -> str:
        return str(self.wording["actions"][word.replace(" ", "_")][self.language])

    def title(self, name: str) -> str:
        return str(self.wording["lists"][name]["title"][self.language])

    def sections(self) -> list[Document]:
        """Each has a `heading`, and `lines` with their `text` and the actions they are `about`."""
        switches = [
            self.wording["switches"][name][self.bot.settings[name]] | {"needs": needs}
            for name, needs in self.wording["switch_needs"].items()
        ]
        entries = {name: self.wording["guide"][name] for name in SECTIONS}
        entries["actions"] = [*entries["actions"], *switches]
        lines = {
            name: [
                {"text": text, "about": " ".join(one.get("needs", ())) if name == "actions" else ""}
                for one in own
                if self._applies(one) and (text := self._said(one))
            ]
            for name, own in entries.items()
        }
        for name in self._quantities:
            wording = self.wording["quantities"][name]
            if "no" not in wording:
                term = capitalised(wording[self.language]) + self.words["colon"]
                lines["terms"].append({"text": term + wording["means"][self.language], "about": ""})
        choices = ["sieve", "conditions"] if self._quantities else ["sieve"]
        lines["choices"] = [{"text": self.words[key], "about": ""} for key in choices]
        return [{"heading": self.words[name], "lines": own} for name, own in lines.items() if own]

    def priorities(self) -> list[Document]:
        return [
            {
                "name": name,
                "title": self.title(name),
                "about": " ".join(self.wording["lists"][name].get("for", ())),
                "lines": [
                    {"name": line.word, "condition": self.condition(line)}
                    | {"text": self.bot.criteria[name][line.word][self.language]}
                    for line in lines
                ],
            }
            for name, lines in self.lists.items()
        ]

    def cards(self) -> list[Document]:
        arrows = self.wording["arrows"]
        return [
            {"arrow": card["arrow"], "sign": arrows[card["arrow"]]["sign"]}
            | {"direction": arrows[card["arrow"]][self.language]}
            | {
                "actions": [
                    {
                        "name": one.word,
                        "text": self.action(one.word),
                        "condition": self.condition(one),
                    }
                    for one in actions
                ]
            }
            for card, actions in zip(self.bot.settings["deck"], self.bot.cards, strict=True)
        ]

    def levels(self) -> tuple[list[str], list[Document]]:
        """The table's headings, and its rows. A Dinobot without levels has none."""
        bonuses = self.bot.spec.usual_levels(self.rulebook.document) | self.bot.seat["levels"]
        terms, names = self.wording["bonuses"], [name for name in LEVELS if name in bonuses]
        keys = [key for key in terms if any(bonuses[name].get(key) for name in names)]
        wins = self.bot.settings.get("made_for", {}).get("wins", [])
        rates = dict(zip(LEVELS, wins, strict=False))
        headings = [self.words["level"], *(terms[key][self.language] for key in keys)]
        rows = []
        for name in names:
            cells = [self.words[name], *(self._bonus(bonuses[name].get(key)) for key in keys)]
            if rates:
                cells.append(f"{rates[name]:.0%}" if name in rates else "")
            rows.append({"is_chosen": name == self.bot.seat["level"], "cells": cells})
        return [*headings, self.words["wins"]] if rates else headings, rows

    def _bonus(self, value: Any) -> str:
        if isinstance(value, list):
            value = ", ".join(self.wording["colours"][one][self.language] for one in value)
        return str(value or "–").replace("-", "−")
