"""The printable page and cards for playing a Dinobot at a table."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from experiments.disk import write_whole
from experiments.repeat import command_for, rules_flags
from experiments.reporting.boards import framed
from experiments.reporting.pages import render
from policies.dinobot.policy import Dinobot
from policies.dinobot.repertoire import LANGUAGES
from policies.loading import PolicySource, load_policy
from sim.catalog import find_game
from sim.errors import InputError, known
from sim.files import Document, expanded
from sim.options import leaves
from sim.rulebook import RulesSource, load_rules

WORDS = {
    "en": {
        "title": "Dinobot for {game}",
        "turn": "Its turn",
        "actions": "Its actions",
        "choices": "Its choices",
        "sieve": "In each list, keep the options that do best on the first line, then on the "
        "next. Draw at random among those left at the end.",
        "at_random": "At random.",
        "cards": "Action cards to cut out",
        "colon": ": ",
    },
    "fr": {
        "title": "Dinobot pour {game}",
        "turn": "Son tour",
        "actions": "Ses actions",
        "choices": "Ses choix",
        "sieve": "Dans chaque liste, gardez les options les meilleures pour la première ligne, "
        "puis pour la suivante. Tirez au sort parmi celles qui restent à la fin.",
        "at_random": "Au hasard.",
        "cards": "Cartes d'actions à découper",
        "colon": " : ",
    },
}


class Sheet:
    """A printable page. `path` is its file, if it was written."""

    def __init__(self, page: str, path: Path | None) -> None:
        self._page, self.path = page, path

    def html(self) -> str:
        """The page."""
        return self._page

    def to_dict(self) -> Document:
        """What `--json` prints."""
        return {"html": str(self.path) if self.path else None}

    def __repr__(self) -> str:
        return f"Wrote {self.path}. Open it in a browser to print it." if self.path else self._page

    def _repr_html_(self) -> str:
        return framed(self._page, 900)


def sheet(
    game: str | Path,
    policy: PolicySource = "dinobot",
    *,
    lang: str = "en",
    out: str | Path | None = None,
    rules: RulesSource = None,
    set: Mapping[str, Any] | None = None,
) -> Sheet:
    """A Dinobot's page and cards. `out` is an `.html` file, or a folder for `sheet-LANG.html`."""
    found, lang = find_game(game), known(lang, LANGUAGES, "language")
    rulebook, bot = load_rules(found, rules, set), load_policy(found, policy)
    if not isinstance(bot, Dinobot):
        raise InputError(f"only a Dinobot has a sheet, and {bot.label} is not one")
    wording, settings, words = bot.repertoire.wording, bot.settings, WORDS[lang]
    numbers = dict(leaves(rulebook.document)) | bot.repertoire.figures(rulebook.record, lang)

    def filled(lines: list[str]) -> list[str]:
        return [re.sub(r"\{(.+?)\}", lambda key: str(numbers[key[1]]), line) for line in lines]

    switches = [
        wording["switches"][name][settings[name]][lang] for name in bot.repertoire.switches.words()
    ]
    arguments = [bot.label, "--lang", lang, *rules_flags(rulebook, rules)]
    page = render(
        "sheet.html",
        lang=lang,
        title=words["title"].format(game=found.title),
        words=words,
        seat=_seat_lines(bot, numbers, lang),
        guide=[
            (words["turn"], filled(wording["turn"][lang])),
            (words["actions"], filled(wording["guide"][lang])),
            (words["choices"], [words["sieve"], *switches]),
        ],
        lists=[_list(bot, name, lang) for name in settings["lists"]],
        cards=[_card(wording, card, lang) for card in settings["deck"]],
        notice=wording["notice"][lang],
        command=command_for("sheet", rulebook, [bot], arguments),
    )
    path = expanded(out) if out else None
    if path:
        path = path if path.suffix.lower() in (".html", ".htm") else path / f"sheet-{lang}.html"
        write_whole(path, page)
    return Sheet(page, path)


def _seat_lines(bot: Dinobot, numbers: Document, lang: str) -> list[str]:
    """Each privilege that the sheet sets, with what the rules give for it."""
    wording, colon, lines = bot.repertoire.wording, WORDS[lang]["colon"], []
    for option in bot.repertoire.tunable_seat:
        texts, choice = wording["seat"][option], bot.seat[option]
        parts = [f"{texts['title'][lang]}{colon}{texts[choice][lang]}"]
        for key, value in numbers.items():
            if key.startswith(f"{texts['from_rules']}.{choice}."):
                items = value if isinstance(value, list) else []
                told = ", ".join(wording["terms"][item][lang] for item in items) or value or 0
                parts.append(f"{wording['terms'][key.rpartition('.')[2]][lang]}{colon}{told}")
        lines.append(" · ".join(parts))
    return lines


def _list(bot: Dinobot, name: str, lang: str) -> Document:
    criteria = [
        (one, bot.repertoire.criterion_text(name, one, lang)) for one in bot.settings["lists"][name]
    ]
    return {
        "name": name,
        "title": bot.repertoire.wording["lists"][name]["title"][lang],
        "criteria": criteria,
    }


def _card(wording: Document, card: Document, lang: str) -> Document:
    arrow = wording["arrows"][card["arrow"]]
    actions = [(one, wording["actions"][one.replace(" ", "_")][lang]) for one in card["actions"]]
    return {
        "arrow": card["arrow"],
        "sign": arrow["sign"],
        "direction": arrow[lang],
        "actions": actions,
    }
