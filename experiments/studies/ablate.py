"""What is each of Dinobot's priorities worth?"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, Unpack

import numpy as np

from experiments.reporting.layout import NUMBER, POINTS, RATE, Dots, Section, with_interval
from experiments.reporting.result import Result
from experiments.runner.chunk import WHOLE_WIN
from experiments.runner.lab import Request
from experiments.stats.intervals import (
    ALPHA,
    Moments,
    Numbers,
    difference_interval,
    holm,
    p_value,
    rate_interval,
)
from experiments.studies.counts import FEWEST_BLOCKS, Count, blocks_for, fraction, game_count
from experiments.studies.study import Options, Policies, Study
from policies.dinobot.policy import Dinobot
from policies.dinobot.records import SPECIAL_ACTION
from policies.loading import PolicySource, from_document, varied
from policies.policy import Policy
from sim.catalog import find_game
from sim.errors import InputError
from sim.files import Document

TITLES = {
    "drop": "Dropping each criterion",
    "swap": "Swapping neighbouring criteria",
    "card": "Removing each action card",
    "switch": "Changing each switch",
}
MOST_FINDINGS = 4


class Variant(NamedTuple):
    kind: str
    change: str
    options: Document


class Ablation(Result):
    kind = "ablate"
    tables = ("changes", "criteria", "privileges")

    def _title(self) -> str:
        title = find_game(self.game).title
        return f"{title}: what each rule of {self.policy} is worth, {self.games:,} games"

    def _sections(self) -> list[Section]:
        chart = Dots("change", "difference", "change in win rate, points", 0)
        text = "A change is clear if it survives the correction for the number of changes tested."
        sections = [
            Section(
                kind,
                TITLES[str(kind)],
                rows.drop(columns="kind"),
                {"difference": POINTS},
                chart,
                text,
                True,
            )
            for kind, rows in self.changes.groupby("kind", sort=False)
        ]
        sections.append(
            Section(
                "criteria",
                "How often each criterion decides",
                self.criteria,
                {"consulted": NUMBER, "narrowed": NUMBER, "decided": NUMBER},
                text="Times a game: its list had several options; it cut some; it left just one.",
                is_main=True,
            )
        )
        if not self.privileges.empty:
            dots = Dots("player", "win_rate", "win rate")
            title = "Privileges and choices"
            sections.append(
                Section(
                    "privileges", title, self.privileges, {"win_rate": RATE}, dots, is_main=True
                )
            )
        return sections


def variants_of(bot: Dinobot) -> Iterator[Variant]:
    repertoire, deck = bot.repertoire, bot.settings["deck"]
    for name, criteria in bot.settings["lists"].items():
        for criterion in criteria:
            rest = [other for other in criteria if other != criterion]
            yield Variant("drop", f"{name}: {criterion}", {f"lists.{name}": rest})
    for name, criteria in bot.settings["lists"].items():
        for rank in range(len(criteria) - 1):
            first, second = criteria[rank : rank + 2]
            swapped = [*criteria[:rank], second, first, *criteria[rank + 2 :]]
            yield Variant("swap", f"{name}: {second} before {first}", {f"lists.{name}": swapped})
    special = [repertoire.action_words()[SPECIAL_ACTION]]
    for index, card in enumerate(deck):
        rest = deck[:index] + deck[index + 1 :]
        if any(other["actions"] != special for other in rest):
            opening = ", ".join(card["actions"][:2]) + ("…" if len(card["actions"]) > 2 else "")
            yield Variant("card", f"card {index + 1}: {opening}", {"deck": rest})
    for switch, choices in repertoire.all_switches().items():
        for choice in choices:
            if choice != bot.document()[switch]:
                yield Variant("switch", f"{switch}={choice}", {switch: choice})


def _stand_ins(bot: Dinobot) -> list[Policy]:
    """Other players without and with Dinobot's privileges, where it has any."""
    if not bot.repertoire.required_seat:
        return []
    return [
        from_document(
            bot.game, f"{name}{' with its privileges' * bool(seat)}", {"policy": name, **seat}
        )
        for name in ("random", "greedy")
        for seat in ({}, bot.seat)
    ]


def ablate(
    game: str,
    policy: PolicySource,
    against: Policies,
    *,
    games: Count = 600_000,
    margin: float | str = 0.01,
    **options: Unpack[Options],
) -> Ablation:
    """Change one thing on the sheet at a time, and play every variant on the same deals."""
    asked, margin = game_count(games), fraction(margin, "margin")
    study = Study("ablate", game, options)
    [bot], field = study.load(policy), study.load(against)
    if not isinstance(bot, Dinobot):
        raise InputError(f"ablate needs a Dinobot, and {bot.label} is not one")
    variants, stand_ins = list(variants_of(bot)), _stand_ins(bot)
    players = [bot, *(varied(bot, variant.options) for variant in variants), *stand_ins]
    seats = 1 + len(field)
    blocks = max(blocks_for(asked, seats * len(players)), FEWEST_BLOCKS)
    requests = [Request(study.matchup([player, *field]), 0, blocks) for player in players]
    total, most = blocks * seats * len(players), seats * WHOLE_WIN
    study.note_rounding(asked, total)
    words = [bot.label, "--against", *(one.label for one in field), "--margin", str(margin)]
    with study.open(asked, words, {"margin": margin}) as lab:
        counts: Counter[str] = Counter()
        parts = []
        for _, chunk in lab.chunks(requests[:1]):
            counts.update(chunk.extras["counts"][0])
            parts.append(chunk.first_slot_wins())
        baseline, wins = np.concatenate(parts), lab.first_slot_wins(requests[1:])
        changes = _change_rows(variants, wins, baseline, most)
        rate = rate_interval(Moments.of(baseline), most)
        ladder = {
            one.label: values for one, values in zip(stand_ins, wins[len(variants) :], strict=True)
        }
        skippable = [
            row["change"] for row in changes if row["kind"] == "drop" and row["low"] > -margin
        ]
        fields = {
            "games": total,
            "policy": bot.label,
            "baseline": rate.named("win_rate"),
            "changes": changes,
            "skippable": skippable,
            "criteria": criterion_rows(bot, counts, blocks * seats),
            "privileges": [
                {"player": name, **rate_interval(Moments.of(values), most).named("win_rate")}
                for name, values in (ladder | {bot.label: baseline} if ladder else {}).items()
            ],
        }
        findings = [f"{bot.label} wins {with_interval(*rate, RATE)}.", *_clearest(changes)]
        if ladder:
            plain, privileged, *_ = ladder.values()
            findings.append(_owed(plain, privileged, baseline, most))
        if skippable:
            findings.append(
                f"A player could skip any one of these and lose under {margin:.1%} of win rate: "
                f"{'; '.join(skippable)}. Skipping several at once was not tested."
            )
        study.notes.append(f"The field: {', '.join(one.label for one in field)}.")
        return study.finish(Ablation, fields, findings)


def _change_rows(
    variants: list[Variant], wins: list[Numbers], baseline: Numbers, most: int
) -> list[Document]:
    differences = [Moments.of(values - baseline) for values in wins[: len(variants)]]
    chances = holm([p_value(moments, 0, WHOLE_WIN) for moments in differences])
    return [
        {"kind": variant.kind, "change": variant.change}
        | difference_interval(moments, most, WHOLE_WIN).named("difference")
        | {"clear": chance < ALPHA}
        for variant, moments, chance in zip(variants, differences, chances, strict=True)
    ]


def criterion_rows(bot: Dinobot, counts: Counter[str], games: int) -> list[Document]:
    return [
        {"list": name, "criterion": criterion, "consulted": counts[f"{name}.consulted"] / games}
        | {what: counts[f"{name}.{criterion}.{what}"] / games for what in ("narrowed", "decided")}
        for name, criteria in bot.settings["lists"].items()
        for criterion in criteria
    ]


def _clearest(changes: list[Document]) -> list[str]:
    verbs = {"drop": "Dropping", "swap": "Putting", "card": "Removing", "switch": "Setting"}
    clear = sorted(
        (row for row in changes if row["clear"]), key=lambda row: -abs(row["difference"])
    )
    return [
        f"{verbs[row['kind']]} “{row['change']}” changes that by "
        f"{with_interval(row['difference'], row['low'], row['high'], POINTS)}."
        for row in clear[:MOST_FINDINGS]
    ]


def _owed(plain: Numbers, privileged: Numbers, own: Numbers, most: int) -> str:
    privileges, choices = (
        with_interval(*difference_interval(Moments.of(gain), most, WHOLE_WIN), POINTS)
        for gain in (privileged - plain, own - privileged)
    )
    return f"Over random play, its privileges bring {privileges}, and its choices {choices} more."
