"""Each study finds what was planted for it."""

from pathlib import Path

import pytest

import experiments
from experiments.tuning.ledger import Ledger
from policies import below, plugin
from policies.evolution import Kind, Phase, kind_of

pytestmark = pytest.mark.compiled
RANDOMS = ["random"] * 3
PARAMETERS = {"patience": (1.0, 0.0, 1.0)}


def test_compare_stops_as_soon_as_it_knows(dinolab):
    def compared(line):
        return dinolab(f"compare evolution {line} --against random random --json").json

    better, worse, same = (
        compared("greedy random"),
        compared("random greedy"),
        compared("greedy greedy"),
    )
    assert [one["verdict"] for one in (better, worse, same)] == ["better", "worse", "equivalent"]
    assert better["low"] < better["difference"] == -worse["difference"]
    assert (better["games"] < 500, same["difference"]) == (True, 0)
    assert compared("random random:gift=blank --games 300 --margin 0.001")["verdict"] == "undecided"


def test_a_league_ranks_best_first():
    league = experiments.league("evolution", "random", "greedy", "dinobot", players=3, games=3000)
    assert list(league.policies.policy) == ["greedy", "dinobot", "random"]
    assert (league.policies.low.to_numpy()[:-1] > league.policies.high.to_numpy()[1:]).all()
    ahead = league.head_to_head.set_index(["policy", "opponent"]).ahead
    assert ahead["greedy", "random"] == pytest.approx(1 - ahead["random", "greedy"])
    assert league.circles == []


def test_balance_names_a_trait_that_is_far_too_strong_first():
    result = experiments.balance(
        "evolution", "random", games=60_000, set={"scavenger.meat": 20, "long_neck.plants": 0}
    )
    worth = result.worth.set_index("name")
    assert worth.low["long_neck"] < worth.worth["blank"] < worth.high["long_neck"]
    result = experiments.balance("evolution", "random", games=30_000, set={"long_neck.plants": 20})
    assert result.findings[0].startswith("The trait long_neck is stronger")


def test_balance_names_a_head_start_first():
    result = experiments.balance(
        "megafauna", "greedy", games=4000, set={"head_start": [0, 0, 12, 0]}
    )
    assert result.findings[0].startswith("Seat 2 (black) has an advantage")
    endings = result.measures.query("measure == 'ending'")
    assert endings.value.sum() == pytest.approx(1)
    assert "hold for greedy" in " ".join(result.notes)


def test_a_sweep_varies_rules_options_and_players_on_shared_deals(dinolab):
    line = "sweep megafauna dinobot greedy --vary level=easy,hard --vary players=2,4"
    rows = [
        row
        for row in dinolab(f"{line} --games 600 --json").json["policies"]
        if row["policy"] == "dinobot"
    ]
    rates = {(row["level"], row["players"]): row["win_rate"] for row in rows}
    assert rates["hard", 2] > rates["easy", 2] > rates["easy", 4]
    sweep = experiments.sweep(
        "evolution",
        "dinobot",
        "random",
        vary={"two_players.set_aside": [40, 0], "max_in_row": [10]},
        games=400,
    )
    assert (
        sweep.policies.win_rate[0]
        == experiments.run("evolution", "dinobot", "random", games=400).policies.win_rate[0]
    )
    assert sweep.lengths.high[0] < sweep.lengths.low[1]


def test_ablate_tries_every_part_and_finds_the_level_and_the_idle_rules():
    result = experiments.ablate("megafauna", "dinobot", ["greedy"], games=40_000, margin=0.03)
    changes = result.changes.set_index("change")
    assert changes.kind.value_counts().to_dict() == {"drop": 17, "swap": 11, "card": 9, "switch": 4}
    assert changes.low["level=hard"] > 0 > changes.high["level=easy"]
    assert "resurrect: farthest" in result.skippable
    assert (result.criteria.decided <= result.criteria.narrowed).all()
    assert list(result.privileges.player)[:2] == ["random", "random with its privileges"]


WEAK = 'dinobot:deck=[{arrow="north",actions=["mutate red","populate"]}],level=easy'


def test_tune_mends_a_bad_deck_within_what_it_may_change(tmp_path):
    result = experiments.tune(
        "megafauna", WEAK, ["greedy"], only="deck", games=30_000, out=tmp_path
    )
    assert result.tuned["low"] > result.baseline["high"]
    assert result.games <= 30_000
    best, start = (experiments.show("megafauna", name).to_dict() for name in (result.best, WEAK))
    assert {key for key in best if best[key] != start[key]} == {"deck"}


def test_tune_says_when_a_target_is_out_of_reach():
    result = experiments.tune(
        "evolution", "dinobot", [RANDOMS, ["random"]], target=0.05, only="switches", games=20_000
    )
    assert "out of reach" in result.findings[0]


def patient(view, moves, context):
    """The more patient, the longer it looks for a way to populate, to the neglect of all else."""
    choice = below(context.stream, len(moves))
    for _ in range(int(20 * context.params.patience)):
        if view.phase == Phase.PLAY and kind_of(moves[choice]) != Kind.POPULATE:
            choice = below(context.stream, len(moves))
    return choice


def test_tune_searches_a_plug_ins_parameters():
    result = experiments.tune("evolution", plugin(patient), RANDOMS, games=30_000)
    assert result.gain["low"] > 0
    assert list(result.changes.part) == ["patience"]


def test_a_stopped_tuning_loses_no_finished_trial(tmp_path, monkeypatch):
    def tuned(folder):
        return experiments.tune(
            "evolution", "dinobot", ["greedy"], games=12_000, out=tmp_path / folder
        )

    whole, record, recorded = tuned("whole"), Ledger.record, []

    def until_stopped(ledger, *trial):
        record(ledger, *trial)
        recorded.append(len(ledger))
        if len(recorded) == 30:
            raise KeyboardInterrupt

    monkeypatch.setattr(Ledger, "record", until_stopped)
    with pytest.raises(KeyboardInterrupt):
        tuned("broken")
    resumed = tuned("broken")
    assert recorded[30] == recorded[29] == 30
    assert recorded[-1] == len(Ledger(tmp_path / "whole"))
    assert (resumed.best_toml, resumed.tuned) == (whole.best_toml, whole.tuned)


@pytest.mark.parametrize(
    "line",
    [
        "compare evolution random random:gift=blank --against random --games 2000",
        "league evolution random dinobot --games 2000",
        "balance megafauna random --games 2000",
        "sweep evolution dinobot random --vary lake.start=0,9 --games 1000",
        "ablate evolution dinobot --against random --games 2000",
    ],
)
def test_every_study_resumes_from_the_games_that_it_has_stored(dinolab, line):
    whole = dinolab(f"{line} --out mine --json").json
    assert experiments.load("mine").to_dict() == whole
    lost, *kept = sorted(Path("mine/arms").rglob("*.parquet"))
    stamps = [path.stat().st_mtime_ns for path in kept]
    lost.unlink()
    Path("mine/result.json").unlink()
    assert "unfinished" in dinolab("report mine").err
    assert dinolab(f"{line} --out mine --json").json == whole
    assert [path.stat().st_mtime_ns for path in kept] == stamps
