"""Evolution as the rest of the lab sees it."""

from itertools import combinations
from pathlib import Path
from typing import Annotated

from sim.evolution import round, scoring  # noqa: F401 (they register the kernel's bodies)
from sim.evolution.cards import Trait
from sim.evolution.encoding import ENCODING
from sim.evolution.moves import move_text
from sim.evolution.notation import read_position, write_position
from sim.evolution.picture import draw
from sim.evolution.rules import Rules, RulesFile, build_rules
from sim.evolution.state import TALLIED_ROUNDS, Event, State
from sim.evolution.view import View
from sim.game import Game, Intervention, Measure
from sim.schema import Section, one_of

Gift = Annotated[str, one_of(["none", *Trait.words()], "trait")]
REAL_TRAITS = [trait.word for trait in Trait if trait != Trait.BLANK]


class SeatOptions(Section):
    gift: Gift = "none"
    second_gift: Gift = "none"


def role(options: SeatOptions, rules: Rules) -> int:
    gifts = [Trait.named(gift) for gift in (options.gift, options.second_gift) if gift != "none"]
    return sum(gift << 8 * index for index, gift in enumerate(gifts))


GAME = Game(
    name="evolution",
    title="Evolution",
    version=1,
    seats=range(2, 7),
    length_unit="round",
    state=State,
    view=View,
    rules=Rules,
    rules_text=Path(__file__).with_name("rules.toml").read_text(encoding="utf-8"),
    editions={"v1": Path(__file__).with_name("v1.toml")},
    rules_model=RulesFile,
    build_rules=build_rules,
    seat_options=SeatOptions,
    role=role,
    move_text=move_text,
    read_position=read_position,
    write_position=write_position,
    draw=draw,
    encoding=lambda rules: ENCODING,
    measures=lambda rules: [
        Measure("points", "Where points come from", scoring.Points.words(), "points, all players"),
        Measure("played", "Traits played", REAL_TRAITS, "cards a game"),
        Measure("kept", "Traits kept to the end", REAL_TRAITS, "cards a game"),
        Measure("events", "Attacks, hunger and extinctions", Event.words(), "times a game"),
        Measure(
            "lake",
            "The lake when feeding starts",
            [str(number + 1) for number in range(TALLIED_ROUNDS)],
            "plants",
            is_series=True,
        ),
    ],
    interventions=lambda rules: [
        Intervention("trait", "blank", {"gift": "blank"}, is_control=True),
        *(Intervention("trait", trait, {"gift": trait}) for trait in REAL_TRAITS),
        *(
            Intervention("pair", " + ".join(pair), {"gift": pair[0], "second_gift": pair[1]}, pair)
            for pair in combinations(REAL_TRAITS, 2)
        ),
    ],
    intervention_groups={
        "trait": "Every round, the first card dealt to one seat turns into this trait. "
        "The blank is a trait that does nothing.",
        "pair": "Every round, the first two cards dealt to one seat turn into these traits.",
    },
)
