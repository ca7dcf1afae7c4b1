"""Is the game fair, and what is too strong?"""

from collections.abc import Sequence
from typing import Unpack

import pandas as pd

from experiments.reporting.layout import (
    NUMBER,
    POINTS,
    RATE,
    Curves,
    Dots,
    Section,
    with_interval,
    written,
)
from experiments.reporting.result import Result
from experiments.runner.chunk import WHOLE_WIN
from experiments.runner.lab import Request
from experiments.stats.intervals import ALPHA, Moments, holm, p_value, rate_interval
from experiments.studies.counts import FEWEST_BLOCKS, Count, blocks_for, game_count, player_count
from experiments.studies.measures import Measures
from experiments.studies.run import lengths_section, seats_section
from experiments.studies.standings import Standings
from experiments.studies.study import Options, Study
from experiments.studies.worth import Claim, Worths
from policies.loading import PolicySource, load_policy, varied
from sim.catalog import find_game
from sim.game import Game, Intervention, Measure
from sim.rulebook import load_rules

# How the games are shared out. What a game has no use for goes to the others.
OBSERVING, SINGLES, COMBINATIONS, SKILL = 20, 36, 42, 2
MOST_FINDINGS = 6
MOST_OF_A_KIND = 3
PAIRS_DRAWN = 20
# A seat's edge is there in every game, while a gift is a forced dose, so it ranks higher.
SEAT_WEIGHT = 3


class Balance(Result):
    kind = "balance"
    tables = ("seats", "worth", "race", "skill", "measures", "lengths")

    def _title(self) -> str:
        title = find_game(self.game).title
        return f"{title}: balance with {self.players} {self.policy} players, {self.games:,} games"

    def _sections(self) -> list[Section]:
        game = find_game(self.game)
        return [
            seats_section(self.seats),
            *(self._worth_section(group, text) for group, text in game.intervention_groups.items()),
            Section(
                "skill",
                "Skill and luck",
                self.skill,
                {"value": RATE},
                Dots("measure", "value", "share"),
                "The deal's share is how much of the variance in who wins goes with the shuffle, "
                "found by playing each deal several times. Players who never vary make it high.",
                is_main=True,
            ),
            Section("race", "The race (observed)", self.race, {"value": NUMBER}, is_main=True),
            lengths_section(self.lengths, self.game),
            *(self._measure_section(game, measure) for measure in load_rules(game).measures),
        ]

    def _worth_section(self, group: str, text: str) -> Section:
        rows = self.worth[self.worth["group"] == group].drop(columns="group")
        rows = rows.dropna(axis="columns", how="all").sort_values("worth", ascending=False)
        is_combined = "synergy" in rows
        if is_combined:
            text += (
                " Synergy is what the pair adds beyond its parts. "
                f"The plot shows the best {PAIRS_DRAWN}."
            )
        formats = {"worth": POINTS} | ({"synergy": POINTS} if is_combined else {})
        chart = Dots("name", "worth", "change in win rate, points", 0, PAIRS_DRAWN)
        title = f"Worth of each {group} (by intervention)"
        return Section(f"worth_{group}", title, rows, formats, chart, text, is_main=not is_combined)

    def _measure_section(self, game: Game, measure: Measure) -> Section:
        rows: pd.DataFrame = self.measures[self.measures["measure"] == measure.name]
        rows = rows.drop(columns="measure").assign(label=rows["label"].str.replace("_", " "))
        chart: Dots | Curves = Dots("label", "value", measure.unit, 0)
        if measure.is_series:
            rows = rows.assign(label=rows["label"].astype(int))
            chart = Curves("label", "value", measure.unit, x_axis=game.length_unit)
        title = f"{measure.title} (observed)"
        return Section(measure.name, title, rows, {"value": NUMBER}, chart)


def _blocks(games: int, players: int, interventions: Sequence[Intervention]) -> dict[int, int]:
    """The blocks that each arm plays, by the kind of arm."""
    combined = sum(bool(one.parts) for one in interventions)
    arms = {OBSERVING: 1, SKILL: 1, SINGLES: len(interventions) - combined, COMBINATIONS: combined}
    weights = sum(weight for weight, count in arms.items() if count)
    return {
        weight: max(blocks_for(games * weight // weights, players * count), FEWEST_BLOCKS)
        for weight, count in arms.items()
        if count
    }


def balance(
    game: str,
    policy: PolicySource,
    *,
    players: int = 4,
    games: Count = 400_000,
    **options: Unpack[Options],
) -> Balance:
    """Seat one policy everywhere, watch the games, and measure each thing's worth by giving it."""
    asked = game_count(games)
    study = Study("balance", game, options)
    player_count(players, study.game)
    [player], interventions = study.load(policy), study.rulebook.interventions
    blocks, others = _blocks(asked, players, interventions), [player] * (players - 1)
    observed = Request(study.matchup([player, *others], keeps_tallies=True), 0, blocks[OBSERVING])
    beginners = [load_policy(study.game, "random")] * (players - 1)
    arms = [Request(study.matchup([player, *beginners]), 0, blocks[SKILL])] + [
        Request(
            study.matchup([varied(player, one.options), *others]),
            0,
            blocks[COMBINATIONS if one.parts else SINGLES],
        )
        for one in interventions
    ]
    total = players * sum(request.last for request in [observed, *arms])
    study.note_rounding(asked, total)
    standings = Standings(study.game, observed.matchup.labels, players)
    measures = Measures(study.rulebook, players, players)
    words = [player.label, "--players", str(players)]
    with study.open(asked, words, {"players": players}) as lab:
        for _, chunk in lab.chunks([observed]):
            standings.add(chunk)
            measures.add(chunk)
        against_random, *wins = lab.first_slot_wins(arms)
        worths = Worths(interventions, wins, players)
        skill = rate_interval(Moments.of(against_random), players * WHOLE_WIN)
        claims = [*_seat_claims(standings), *worths.claims()]
        chances = holm([claim.chance for claim in claims])
        proven = [claim for claim, chance in zip(claims, chances, strict=True) if chance < ALPHA]
        study.notes.append(
            f"These findings hold for {player.label}; other players may find another game. They "
            f"are corrected for the {len(claims)} things tested. Whatever is marked as observed "
            "shows no cause: winners hold more of everything."
        )
        fields = {
            "games": total,
            "players": players,
            "policy": player.label,
            "seat_advantage": any(claim.kind == "seat" for claim in proven),
            "seats": standings.seat_rows(),
            "worth": worths.rows(),
            "skill": [
                {"measure": "its win rate against random players", **skill.named("value")},
                {"measure": "the deal's share in who wins", **measures.luck_of_the_deal(standings)},
            ],
            "race": measures.race_rows(standings),
            "lengths": standings.lengths.rows("length"),
            "measures": measures.tally_rows(),
        }
        return study.finish(Balance, fields, _findings(proven))


def _seat_claims(standings: Standings) -> list[Claim]:
    claims, even = [], 1 / len(standings.seat_wins)
    for moments, row in zip(standings.seat_wins, standings.seat_rows(), strict=True):
        lead = row["win_rate"] - even
        sentence = (
            f"{row['name'].capitalize()} has {'an advantage' if lead > 0 else 'a disadvantage'}: "
            f"it wins {with_interval(row['win_rate'], row['low'], row['high'], RATE)}, where "
            f"{written(even, RATE)} would be even."
        )
        chance = p_value(moments, standings.rotations * WHOLE_WIN * even, WHOLE_WIN)
        claims.append(Claim("seat", lead * (SEAT_WEIGHT if lead > 0 else 1), chance, sentence))
    return claims


def _findings(proven: list[Claim]) -> list[str]:
    """The largest effects first, and only a few of each kind."""
    shown: list[Claim] = []
    for claim in sorted(proven, key=lambda claim: (-round(abs(claim.effect), 9), -claim.effect)):
        if sum(other.kind == claim.kind for other in shown) < MOST_OF_A_KIND:
            shown.append(claim)
    findings = [claim.sentence for claim in shown[:MOST_FINDINGS]]
    if not any(claim.kind == "seat" for claim in proven):
        findings.append("No seat has a clear advantage.")
    return findings
