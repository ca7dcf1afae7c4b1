"""Is the game fair, and what is too strong?"""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from experiments.analysis.measures import Measures
from experiments.analysis.standings import Standings
from experiments.analysis.worth import Worths, seat_claims
from experiments.planning.counts import FEWEST_BLOCKS, Count, blocks_for, game_count, player_count
from experiments.planning.options import Options, lists_options
from experiments.planning.study import Study
from experiments.results.balance import Balance, findings
from experiments.runner.chunk import WHOLE_WIN
from experiments.runner.lab import Request
from experiments.runner.migrations import measure_kinds
from experiments.stats.intervals import ALPHA, Moments, holm, rate_interval
from policies.loading import PolicySource, load_policy, varied
from sim.game import Intervention
from sim.rulebook import Rulebook

# How the games are shared out. What a game has no use for goes to the others.
OBSERVING, SINGLES, COMBINATIONS, SKILL = 20, 36, 42, 2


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


def _table_games(rulebook: Rulebook, blocks: dict[int, int], players: int) -> dict[str, int]:
    observed = ["seats", "race", "race_shares", "lengths", *(one.name for one in rulebook.measures)]
    return dict.fromkeys(observed, blocks[OBSERVING] * players) | {
        f"worth_{one.group}": blocks[COMBINATIONS if one.parts else SINGLES] * players
        for one in rulebook.interventions
    }


@lists_options
def balance(
    game: str | Path,
    policy: PolicySource,
    *,
    players: int = 4,
    games: Count = 400_000,
    **options: Unpack[Options],
) -> Balance:
    """Seat one policy everywhere, watch the games, and measure each thing's worth by giving it."""
    asked = game_count(games)
    study = Study("balance", game, options)
    players = player_count(players, study.game)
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
    standings = Standings(study.about.seat_names, observed.matchup.labels, players)
    measures = Measures(study.rulebook, players, players)
    words = [player.label, "--players", str(players)]
    with study.open(asked, words, {"players": players}) as lab:
        for _, chunk in lab.chunks([observed]):
            standings.add(chunk)
            measures.add(chunk)
        against_random, *wins = lab.first_slot_wins(arms)
        worths = Worths(interventions, wins, players)
        skill = rate_interval(Moments.of(against_random), players * WHOLE_WIN)
        claims = [*seat_claims(standings), *worths.claims()]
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
            **measure_kinds(study.rulebook),
            "table_games": _table_games(study.rulebook, blocks, players),
        }
        return study.finish(Balance, fields, findings(proven))
