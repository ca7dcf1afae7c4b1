"""Which conclusions about Dinobot survive other values for Megafauna's assumed numbers?"""

from collections.abc import Callable
from typing import Any

import pandas as pd

import dinolab
from experiments.reporting.layout import RATE, Dots, Exhibit
from results.pages import write_page
from sim.options import options_text

GAMES = 3000
GREEDY, RANDOM, EXPERTS = ["greedy"] * 3, ["random"] * 3, ["expert"] * 3


def rule_variants() -> dict[str, dict[str, Any]]:
    rules = dinolab.show("megafauna").to_dict()
    calm = [
        card | {"icons": [icon for icon in card["icons"] if icon != "mutagen"]}
        for card in rules["events"]["cards"]
    ]
    stormy = [
        card | {"icons": card["icons"] + (["mutagen"] if number % 5 < 3 else [])}
        for number, card in enumerate(calm)
    ]
    swapped = {
        role: {biome: colours[::-1] for biome, colours in rules["contests"][role].items()}
        for role in ("herbivore", "carnivore")
    }

    def limits(change: int) -> dict[str, Any]:
        keys = {"oxygen": "animal_organ_limit", "clouds": "plant_organ_limit"}
        return {key: [one + change for one in rules[table][key]] for table, key in keys.items()}

    shapes = rules["dispersal"]["raft"]
    return {
        "as assumed": {},
        "organ limits 4 lower": limits(-4),
        "organ limits 2 higher": limits(2),
        "no mutagens": {"events.cards": calm},
        "twice the mutagens": {"events.cards": stormy},
        "no fossils from eras": {"eras.fossils": [0, 0, 0, 0]},
        "fossils 8, 4, 2, 0": {"eras.fossils": [8, 4, 2, 0]},
        "every raft costs 5": {"raft": dict.fromkeys(shapes, 5)},
        "only archetypes are easy prey": {"easy_prey": ["archetype"]},
        "no head starts": {"head_start": [0, 0, 0, 0]},
        "every step costs double": {
            "step": 2,
            "hostile_step": dict.fromkeys(shapes, 4) | {"flyer": 2},
        },
        "contest colours swapped": {"contests": swapped},
        "the plant has 3 actions": {"atmosphere.plant_actions": [3, 3]},
    }


def deck_variants() -> dict[str, dict[str, Any]]:
    deck = dinolab.show("megafauna", "dinobot").to_dict()["deck"]

    def each_card(change: Callable[[list[str]], list[str]]) -> dict[str, Any]:
        return {"deck": [card | {"actions": change(card["actions"])} for card in deck]}

    return {
        "its cards read backwards": each_card(lambda actions: actions[::-1]),
        "its cards mutate first": each_card(
            lambda actions: sorted(actions, key=lambda one: "mutate" not in one)
        ),
        "its cards populate first": each_card(
            lambda actions: sorted(actions, key=lambda one: one != "populate")
        ),
    }


def measured(rules: dict[str, Any], deck: dict[str, Any]) -> dict[str, Any]:
    def rate(policy: str, field: list[str]) -> Any:
        return dinolab.run("megafauna", policy, field, games=GAMES, set=rules).policies.iloc[0]

    bots = {
        level: "dinobot" + options_text({"level": level, **deck})
        for level in ("easy", "normal", "hard")
    }
    easy, normal, hard = (rate(bot, GREEDY) for bot in bots.values())
    return {
        "win_rate": normal.win_rate,
        "low": normal.low,
        "high": normal.high,
        "Each level beats the one below.": easy.high < normal.low and normal.high < hard.low,
        "It wins over 90% against random players.": rate(bots["normal"], RANDOM).low > 0.9,
        "At normal it is a fair match for greedy (15% to 35%).": normal.low > 0.15
        and normal.high < 0.35,
        "At hard it is no match for experts (under 15%).": rate(bots["hard"], EXPERTS).high < 0.15,
        "Greedy does better with the same privileges.": rate("greedy:automa=true", GREEDY).low
        > normal.high,
        "`dinobot_best` is 10 points stronger.": rate("dinobot_best", GREEDY).low
        > normal.high + 0.1,
    }


def build() -> None:
    rows = {name: measured(rules, {}) for name, rules in rule_variants().items()}
    rows |= {name: measured({}, deck) for name, deck in deck_variants().items()}
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("assumption")
    verdicts = []
    for conclusion in table.columns[3:]:
        failures = ", ".join(table.index[~table[conclusion]])
        verdicts.append(
            f"- {conclusion} "
            + (f"**Not shown** with: {failures}." if failures else "**Survives** them all.")
        )
    chart = Dots("assumption", "win_rate", "win rate against three greedy players", 0.25)
    rates = table.iloc[:, :3].reset_index()
    write_page(
        "megafauna-assumptions",
        "Megafauna: how much the assumed numbers matter",
        [
            "\n".join(verdicts),
            f"One assumption changes at a time, with {GAMES:,} games for each line-up on shared "
            "deals. A conclusion counts as shown only if the 95% intervals bear it out. These "
            "rules are a reconstruction, with stand-in numbers. The experts were not retrained "
            "for any change.",
            "Made by `python -m results.build assumptions`, which spells out each change.",
        ],
        [
            Exhibit(
                "win_rate",
                "Dinobot at its normal level",
                rates,
                {"win_rate": RATE},
                chart,
                is_main=True,
            ),
            Exhibit("conclusions", "Each conclusion under each assumption", table.reset_index()),
        ],
    )
