"""The kernel's measures, against what the same games' transcripts show."""

from types import SimpleNamespace

import pytest

import dinolab
from experiments.execution.play_chunk import play_chunk
from experiments.framework.study import Study
from sim.batch import count_lead_changes
from sim.match import Progress

COUNTED = {
    "evolution": [
        ("events", "attacks", "attack"),
        ("events", "species_founded", "speciate"),
        ("played", "horns", r"trait \d+ horns"),
    ],
    "megafauna": [
        ("mechanisms", "populate", "populate"),
        ("mechanisms", "rescue", "rescue"),
        ("mechanisms", "gun_fired", "gun"),
    ],
}


@pytest.mark.parametrize("game", COUNTED)
def test_a_tally_counts_what_happened(game):
    study = Study("run", game, {})
    matchup = study.matchup(study.load(["greedy", "random", "greedy"]), keeps_tallies=True)
    chunk = play_chunk(matchup, 0, 3, wants_file=False)
    games = [dinolab.play(game, matchup.seated(number), number=number) for number in range(3)]
    sums = {
        (measure.name, label): chunk.extras["tally"]["sums"][
            study.game.tally_columns(measure)[index]
        ]
        for measure in study.rulebook.measures
        for index, label in enumerate(measure.labels)
    }
    for measure, label, move in COUNTED[game]:
        assert sums[measure, label] == sum(one.moves.move.str.match(move).sum() for one in games)
    assert (
        sum(value for (name, _), value in sums.items() if name == "points")
        == chunk.by_seat("score").sum()
    )
    assert [one.scores for one in games] == chunk.by_seat("score").tolist()


@pytest.mark.parametrize(
    ("leaders", "winners", "changes"),
    [([0b11, 0b01, 0b01], 0b01, 0), ([0b11, 0b01, 0b11], 0b10, 1), ([0b01, 0b10, 0b01], 0b10, 2)],
)
def test_the_lead_changes_when_another_seat_holds_it_alone(leaders, winners, changes):
    match = SimpleNamespace(progress=Progress(length=3), leaders=leaders)
    assert count_lead_changes(match, winners) == changes
