"""How do many policies rank?"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Unpack

import numpy as np

from experiments.reporting.layout import RATE, WHOLE, Dots, Heat, Section
from experiments.reporting.result import Result
from experiments.runner.chunk import WHOLE_WIN, Chunk
from experiments.runner.lab import Request
from experiments.stats.intervals import ALPHA, Moments, Numbers, holm, p_value, rate_interval
from experiments.stats.ratings import AVERAGE_RATING, TableResults, circles, fit_ratings
from experiments.studies.counts import FEWEST_BLOCKS, Count, blocks_for, game_count, player_count
from experiments.studies.study import Options, Policies, Study
from sim.catalog import find_game
from sim.errors import InputError
from sim.files import Document

MAX_POLICIES = 24
MOST_TABLES = 300
BLOCKS_APART = 10**11  # so that no two tables share a deal


class League(Result):
    kind = "league"
    tables = ("policies", "head_to_head")

    def _title(self) -> str:
        title = find_game(self.game).title
        return f"{title}: a league of {len(self.policies)} policies, {self.games:,} games"

    def _sections(self) -> list[Section]:
        return [
            Section(
                "ratings",
                "Ratings",
                self.policies,
                {"rating": WHOLE, "win_rate": RATE},
                Dots("policy", "rating", "rating"),
                "At one table, 400 points more means ten times as many wins. "
                f"A policy of the league's mean strength has {AVERAGE_RATING}.",
                is_main=True,
            ),
            Section(
                "head_to_head",
                "Head to head",
                self.head_to_head,
                {"ahead": RATE},
                Heat(
                    "policy", "opponent", "ahead", "games in which the policy finished ahead", 0.5
                ),
                "In games that both played; a tie counts half.",
            ),
        ]


def balanced_tables(count: int, players: int) -> list[tuple[int, ...]]:
    """Line-ups in which every policy holds equally many seats, and meets every other."""
    if count < players:
        everyone = list(range(count)) * (players // count)
        extras = combinations(range(count), players % count)
        return [tuple(sorted([*everyone, *extra])) for extra in extras]
    if math.comb(count, players) <= MOST_TABLES:
        return list(combinations(range(count), players))
    # Too many to play all: for each distance round a circle, one line-up and all its shifts.
    draws, tables = _draws(count), []
    for distance in range(1, count // 2 + 1):
        others = [one for one in range(1, count) if one != distance]
        base = [0, distance, *(others[one] for one in _sample(draws, len(others), players - 2))]
        tables += [tuple((one + shift) % count for one in base) for shift in range(count)]
    return tables


def _draws(seed: int) -> Iterator[int]:
    """Numbers of 32 bits. NumPy promises never to change this stream, unlike a `Generator`'s."""
    bits = np.random.PCG64(seed)
    while True:
        yield from reversed(divmod(int(bits.random_raw()), 2**32))


def _sample(draws: Iterator[int], among: int, size: int) -> list[int]:
    """Floyd's sample, shuffled. Stored leagues rely on every draw, so it must never change."""
    chosen: list[int] = []
    for last in range(among - size, among):
        drawn = next(draws) * (last + 1) >> 32
        chosen.append(last if drawn in chosen else drawn)
    for last in range(size - 1, 0, -1):
        drawn = next(draws) * (last + 1) >> 32
        chosen[last], chosen[drawn] = chosen[drawn], chosen[last]
    return chosen


def league(
    game: str,
    *policies: Policies,
    players: int = 4,
    games: Count = 20_000,
    **options: Unpack[Options],
) -> League:
    """Rate policies from balanced tables of `players` seats."""
    asked = game_count(games)
    study = Study("league", game, options)
    player_count(players, study.game)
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
        findings = [
            f"Results go round in a circle: {' beats '.join([*loop, loop[0]])}. "
            "One rating misleads for these, so read the head-to-head table."
            for loop in loops
        ]
        fields = {"games": total, "players": players, "policies": rows, "circles": loops}
        return study.finish(League, fields | {"head_to_head": duels.rows(names, order)}, findings)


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


class Duels:
    """For each ordered pair of policies, how often the first finished ahead."""

    # A block's score is scaled to this, whatever number of seats the two hold at its table.
    PAIRINGS = 72

    def __init__(self, players: int) -> None:
        self.most = 2 * players * self.PAIRINGS
        self.ahead: dict[tuple[int, int], Moments] = defaultdict(Moments)

    def add(self, table: tuple[int, ...], chunk: Chunk) -> None:
        ranks = chunk.by_slot(chunk.by_seat("rank"))
        for first, second in permutations(set(table), 2):
            own, other = (ranks[:, np.equal(table, one)] for one in (first, second))
            halves = (1 + np.sign(other[:, None, :] - own[:, :, None])).sum(axis=(1, 2))
            weight = self.PAIRINGS // (own.shape[1] * other.shape[1])
            self.ahead[first, second].add(chunk.by_block(halves) * weight)

    def beats(self, count: int) -> Numbers:
        """Who is clearly ahead of whom, corrected for the number of pairs."""
        pairs = [pair for pair in self.ahead if self.ahead[pair].mean > self.most / 2]
        chances = [p_value(self.ahead[pair], self.most / 2, self.PAIRINGS) for pair in pairs]
        beats = np.zeros((count, count), bool)
        for pair, chance in zip(pairs, holm(chances), strict=True):
            beats[pair] = chance < ALPHA
        return beats

    def rows(self, names: list[str], order: list[int]) -> list[Document]:
        return [
            {"policy": names[first], "opponent": names[second]}
            | rate_interval(self.ahead[first, second], self.most).named("ahead")
            for first, second in permutations(order, 2)
        ]
