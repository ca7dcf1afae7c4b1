"""The contract of the command line."""

import json
from pathlib import Path

import pandas as pd
import pytest

import experiments
from experiments.planning.counts import game_count

pytestmark = pytest.mark.compiled
RUN = "run evolution dinobot greedy random random"


def test_a_run_reports_each_policy_once_per_seat_held_and_its_folder_agrees(dinolab):
    run = dinolab(f"{RUN} --games 1001 --seed 2 --out mine --json").json
    assert (run["game"], run["games"], run["seed"]) == ("evolution", 1004, 2)
    assert "rounded up to 1,004" in run["notes"][0]
    assert [(one["policy"], one["seats"]) for one in run["policies"]] == [
        ("dinobot", 1),
        ("greedy", 1),
        ("random", 2),
    ]
    rows = pd.read_parquet("mine/games")
    assert rows.groupby("game").win_share.sum().round(9).eq(1).all()
    assert rows.groupby(["deal", "slot"]).seat.nunique().eq(4).all()
    assert ((rows["rank"] == 1) == (rows.win_share > 0)).all()
    for one in run["policies"]:
        own = rows[rows.policy == one["policy"]]
        assert (one["win_rate"], one["mean_score"]) == pytest.approx(
            (own.win_share.mean(), own.score.mean())
        )
        assert one["low"] <= one["win_rate"] <= one["high"]
    assert [one["win_rate"] for one in run["seats"]] == pytest.approx(
        rows.groupby("seat").win_share.mean().tolist()
    )
    assert run["decisions"] == rows.decisions.sum() / 4
    assert experiments.load("mine").to_dict() == run
    manifest = json.loads(Path("mine/manifest.json").read_text())
    assert (
        manifest["format"],
        len(manifest["policies"][0]["deck"]),
        manifest["rules"]["deal"]["cards"],
    ) == (1, 9, 3)


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_the_digest_depends_on_the_seed_and_the_rules_but_not_on_the_workers(dinolab, game):
    def digest(options):
        return dinolab(f"run {game} dinobot greedy random --games 3k --json {options}").json[
            "digest"
        ]

    assert digest("--jobs 1") == digest("--jobs 3") == digest("--jobs 2 --backend processes")
    assert len({digest(""), digest("--seed 1"), digest("--set head_start.0=1")}) == 3


def test_a_policys_thinking_does_not_change_the_deal():
    hands = [
        experiments.play("evolution", name, "random", deal=4).moves
        for name in ("random", "search:budget=4")
    ]
    assert hands[0].move[1] == hands[1].move[1]


def test_a_replay_repeats_the_stored_game(dinolab):
    dinolab("run megafauna dinobot greedy search:budget=4 --games 6 --out mine")
    replay, rows = (
        dinolab("replay mine 4 --json").json,
        pd.read_parquet("mine/games").query("game == 4"),
    )
    assert (replay["scores"], replay["policies"]) == (list(rows.score), list(rows.policy))
    assert {"seat", "move"} <= set(replay["moves"][0])
    assert "reconstruction" in dinolab("replay mine 4").out
    assert "from 0 to 5" in dinolab("replay mine 6").err


def test_position_plays_moves_asks_a_policy_and_draws(dinolab):
    Path("start.toml").write_text('game = "Evolution"\nplayers = [{}, {}, {}]')
    first = dinolab("position start.toml --json").json["moves"][0]
    answer = dinolab(
        "position start.toml --ask dinobot --json --svg board.svg --html --play", first
    ).json
    assert (answer["to_move"], answer["over"], answer["scores"]) == (1, False, [1, 1, 1])
    assert answer["advice"]["move"] in answer["advice"]["options"]
    assert answer["advice"]["steps"][0]["criterion"] == "suits_row"
    assert Path("board.svg").read_text(encoding="utf-8").startswith("<svg")
    assert Path("start.html").exists()


def test_a_bad_line_gets_an_error_and_the_rest_their_answers(dinolab):
    Path("many.jsonl").write_text(
        '{"game": "evolution"}\n\nnonsense\n{"game": "megafauna", "players": [{}, {}]}\n'
    )
    answers = [json.loads(line) for line in dinolab("position many.jsonl --json").out.splitlines()]
    assert ["error" in answer for answer in answers] == [True, True, False]
    assert "line 3" in answers[1]["error"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("run evolutoin random random", "nearest is 'evolution'"),
        ("run evolution gredy random", "nearest is 'greedy'"),
        ("run evolution random", "2 to 6 players, not 1"),
        ("run megafauna random random random random random", "2 to 4 players, not 5"),
        ("run evolution random random --gmes 5", "--games"),
        ("run evolution random random --set max_sise=3", "species.max_size"),
        ("run evolution random random --set simultaneous", "KEY=VALUE"),
        ("run evolution random random --games 1e30", "above the limit"),
        ("run evolution random random --games 0", "whole number from 1"),
        ("run evolution random random --games 1.5", "whole number from 1"),
        ("run evolution random random --jobs 0", "jobs must be"),
        ("run evolution random random --seed -1", "seed must be"),
        ("run evolution random random --backend treads", "nearest is 'threads'"),
        ("run evolution random random --scheduler somewhere", "needs --backend dask"),
        ("run evolution random random --rules none.toml", "cannot read none.toml"),
        ("compare evolution random greedy --against random --margin 2", "between 0 and 1"),
        ("league evolution random random", "entered twice"),
        ("league evolution random", "2 to 24 policies"),
        ("balance megafauna random --players 6", "2 to 4 players"),
        ("sweep evolution random random --vary lake.strat=1,2", "nearest is 'lake.start'"),
        ("sweep evolution random random --vary players=2,9", "not 9"),
        ("ablate evolution greedy --against random", "needs a Dinobot"),
        ("tune evolution dinobot --against random --only dek", "nearest is 'deck'"),
        ("tune evolution dinobot --against random --target 35", "between 0 and 1"),
        ("sheet evolution dinobot --lang de", "en, fr"),
        ("run evolution ~nobody9/bot.py random", "cannot read"),
        ("report nowhere", "no such folder"),
        ("position none.json", "cannot read none.json"),
    ],
)
def test_a_mistake_gets_one_clear_message_and_status_two(dinolab, line, told):
    outcome = dinolab(line)
    assert (outcome.status, outcome.out) == (2, "")
    assert told in outcome.err
    assert not any(Path().iterdir())


def test_counts_as_people_write_them():
    assert {game_count(text) for text in ("2e6", "2_000_000", "2000k", "2M", 2e6)} == {2_000_000}


def test_from_python_a_result_holds_frames_and_shows_in_a_notebook():
    result = experiments.run("megafauna", ["dinobot", "random"], games=50)
    assert list(result.policies.columns[:5]) == ["policy", "seats", "win_rate", "low", "high"]
    assert len(result.rows()) == 100
    assert "reconstruction" in repr(result)
    assert "<img" in result._repr_html_()
    with pytest.raises(experiments.InputError, match="nearest is 'seed'"):
        experiments.run("evolution", "random", "random", sead=1)


def test_bench_times_every_policy(dinolab):
    speeds = dinolab("bench evolution --seconds 0.01 --json").json["speeds"]
    assert [row["policy"] for row in speeds] == ["random", "dinobot", "greedy", "search"]
