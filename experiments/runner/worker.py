"""Plays one chunk. This is all that runs on a worker."""

import dataclasses
import time
from contextlib import suppress
from threading import Event
from typing import Any

import numpy as np

from experiments.runner.chunk import OUTCOME, USUAL_COLUMNS, Chunk, encode
from experiments.runner.dealer import AgentFailed, Dealer, dealer_for
from experiments.runner.decisions import encode_decisions
from experiments.runner.matchup import Matchup
from experiments.stats.intervals import Numbers
from policies.plugins.coded import PolicyFailure, code_of
from sim.errors import InputError, normal


def play_chunk(
    matchup: Matchup, start: int, stop: int, wants_file: bool, halt: Event | None = None
) -> Chunk:
    dealer, rotations = dealer_for(matchup, halt), matchup.rotations
    chunk = Chunk(start, matchup.seats, rotations, np.zeros(stop - start, OUTCOME))
    tally: dict[str, Any] = {}
    began, step = time.perf_counter(), dealer.most_games // rotations * rotations
    for first in range(start, stop, step):
        rows = slice(first - start, min(first + step, stop) - start)
        dealer.play(first, rows.stop - rows.start)
        chunk.outcomes[rows] = dealer.outcomes()
        for name, values in (_measures(dealer) | _notes(dealer)).items():
            if name not in chunk.columns:
                chunk.columns[name] = np.zeros((chunk.games, chunk.seats), values.dtype)
            chunk.columns[name][rows] = values
        if matchup.keeps_tallies:
            for name, sums in _tally_sums(dealer, chunk).items():
                tally[name] = tally.get(name, 0) + sums
    if matchup.keeps_decisions:
        chunk.decisions = encode_decisions(np.concatenate(dealer.decisions), matchup.rulebook)
    chunk.seconds = time.perf_counter() - began
    pairs = zip(matchup.lineup, dealer.minds, strict=True)
    chunk.extras["counts"] = [policy.counts(mind) for policy, mind in pairs]
    if matchup.keeps_tallies:
        chunk.extras["tally"] = {name: sums.tolist() for name, sums in tally.items()}
    if wants_file:
        chunk.encoded = encode(chunk, matchup.labels)
    return chunk


def _notes(dealer: Dealer) -> dict[str, Numbers]:
    notes = dealer.notes()
    for name in notes.keys() & {*USUAL_COLUMNS, "arm"}:
        raise InputError(f"a bot notes '{name}', which the rows have already: choose another name")
    return notes


def _measures(dealer: Dealer) -> dict[str, Numbers]:
    """By name, game and seat. Most belong to the whole game, and are the same at every seat."""
    matchup, found = dealer.matchup, {}
    for measure in matchup.rulebook.measures if matchup.keeps_measures else ():
        values = dealer.tallies()[:, matchup.game.tally_columns(measure)]
        if measure.is_by_seat:
            found[f"{measure.name}.own"] = values[:, : matchup.seats]
        for label, column in zip(measure.labels, values.T, strict=True):
            if not measure.is_by_seat:
                found[f"{measure.name}.{normal(label)}"] = column[:, None]
    return found


def _tally_sums(dealer: Dealer, chunk: Chunk) -> dict[str, Numbers]:
    """For each column of the tally, the sums over blocks that its interval needs."""
    values = chunk.by_block(dealer.tallies())
    rounds = np.array(dealer.matchup.game.tally_rounds(dealer.matchup.rulebook.record))
    # A round's measure counts only the games that reached that round.
    reached = chunk.by_block(dealer.outcomes()["length"][:, None] >= np.arange(rounds.max() + 1))
    counted = reached[:, rounds]
    return {
        "sums": values.sum(axis=0),
        "squares": np.einsum("ij,ij->j", values, values),
        "games": reached.sum(axis=0)[rounds],
        "games_squared": np.einsum("ij,ij->j", reached, reached)[rounds],
        "products": np.einsum("ij,ij->j", values, counted),
    }


def explained(failure: AgentFailed, matchup: Matchup) -> Exception:
    """Plays the game again with the plug-in traced, here where its source is.

    Neither compiled code nor code that was sent to a worker keeps its lines.
    """
    _, number, slot, seat, faults = failure.args
    culprit, command = matchup.lineup[slot], matchup.how_to_repeat(number)
    if not code_of(culprit):
        return RuntimeError(f"{culprit.label} failed in: {command}")
    lineup = (*matchup.lineup[:slot], culprit.traced(), *matchup.lineup[slot + 1 :])
    again = Dealer(dataclasses.replace(matchup, lineup=lineup))
    with suppress(AgentFailed):
        again.play(number, 1)
    fault = (again.minds[slot].faults or faults or ["failed, but only when compiled"])[0]
    return PolicyFailure(
        f"the policy {culprit.label} {fault}\n"
        f"That was game {number}, at seat {seat}. To see it again:\n  {command}"
    )
