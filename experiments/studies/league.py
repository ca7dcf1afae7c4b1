"""How do many policies rank?"""

from pathlib import Path
from typing import Unpack

import numpy as np

from experiments.analysis.duels import Duels
from experiments.planning.counts import FEWEST_BLOCKS, Count, blocks_for, game_count, player_count
from experiments.planning.options import Options, lists_options
from experiments.planning.roster import Policies
from experiments.planning.study import Study
from experiments.planning.tables import balanced_tables
from experiments.results.league import League, findings
from experiments.runner.chunk import WHOLE_WIN
from experiments.runner.lab import Request
from experiments.stats.intervals import Numbers
from experiments.stats.ratings import TableResults, circles, fit_ratings
from sim.errors import InputError
from sim.files import Document

MAX_POLICIES = 24
BLOCKS_APART = 10**11  # so that no two tables share a deal


@lists_options
def league(
    game: str | Path,
    *policies: Policies,
    players: int = 4,
    games: Count = 20_000,
    **options: Unpack[Options],
) -> League:
    """Rate policies from balanced tables of `players` seats."""
    asked = game_count(games)
    study = Study("league", game, options)
    players = player_count(players, study.game)
    entrants = study.load(*policies)
    names = [policy.label for policy in entrants]
    if not 2 <= len(names) <= MAX_POLICIES:
        raise InputError(f"a league takes 2 to {MAX_POLICIES} policies, not {len(names)}")
    if len(set(names)) < len(names):
        raise InputError(f"{max(names, key=names.count)} is entered twice")
    tables = balanced_tables(len(names), players)
    blocks = max(blocks_for(asked, len(tables) * players), FEWEST_BLOCKS)
    total = blocks * len(tables) * players
    study.note_rounding(asked, total)
    requests = [
        Request(study.matchup([entrants[one] for one in table]), first, first + blocks)
        for table, first in zip(
            tables, range(0, len(tables) * BLOCKS_APART, BLOCKS_APART), strict=True
        )
    ]
    wins: list[list[Numbers]] = [[] for _ in tables]
    duels = Duels(players)
    with study.open(total, [*names, "--players", str(players)], {"players": players}) as lab:
        for index, chunk in lab.chunks(requests):
            wins[index].append(chunk.by_block(chunk.by_slot(chunk.shares)).astype(np.int16))
            duels.add(tables[index], chunk)
        results = [
            TableResults(table, np.concatenate(parts) / WHOLE_WIN)
            for table, parts in zip(tables, wins, strict=True)
        ]
        rows = _rating_rows(names, results, players, study.seed)
        order = [names.index(row["policy"]) for row in rows]
        loops = [[names[one] for one in circle] for circle in circles(duels.beats(len(names)))]
        fields = {"games": total, "players": players, "policies": rows, "circles": loops}
        return study.finish(
            League, fields | {"head_to_head": duels.rows(names, order)}, findings(loops)
        )


def _rating_rows(
    names: list[str], results: list[TableResults], players: int, seed: int
) -> list[Document]:
    won, held = np.zeros(len(names)), np.zeros(len(names))
    for table in results:
        np.add.at(won, list(table.policies), table.wins.sum(axis=0))
        np.add.at(held, list(table.policies), len(table.wins) * players)
    rows: list[Document] = [
        {"policy": name, **rating.named("rating"), "win_rate": won[one] / held[one]}
        for one, (name, rating) in enumerate(
            zip(names, fit_ratings(results, len(names), seed), strict=True)
        )
    ]
    return sorted(rows, key=lambda row: -row["rating"])
