"""What each format's first release stored must open whole in every later one. Never edit them."""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import experiments
from experiments.planning.tables import balanced_tables
from experiments.tuning.ledger import Ledger

STORED = Path(__file__).parents[1] / "formats" / "1"


@pytest.mark.parametrize(
    "study", ["run", "compare", "league", "balance", "sweep", "ablate", "tune"]
)
def test_a_studys_folder_opens_with_every_field(study):
    stored = json.loads((STORED / study / "result.json").read_text(encoding="utf-8"))["result"]
    loaded = experiments.load(STORED / study).to_dict()
    for key, value in stored.items():
        is_table = isinstance(value, list) and value and isinstance(value[0], dict)
        assert loaded[key] == ([pytest.approx(row) for row in value] if is_table else value)


def test_a_run_keeps_its_rows():
    assert len(experiments.load(STORED / "run").rows()) == 112


def test_every_league_keeps_its_tables_whatever_numpys_generators_draw(monkeypatch):
    monkeypatch.setattr(np.random, "default_rng", lambda _: np.random.Generator(np.random.SFC64(0)))
    tables = [balanced_tables(count, players) for count in range(2, 25) for players in range(2, 7)]
    assert hashlib.sha256(repr(tables).encode()).hexdigest()[:16] == "3dcc5c254f911593"


def test_a_tuning_keeps_its_trials_and_its_best_policy(tmp_path):
    assert len(Ledger(shutil.copytree(STORED / "tune", tmp_path / "tune"))) > 20
    assert (
        experiments.show("megafauna", STORED / "tune" / "best.toml").to_dict()["policy"]
        == "dinobot"
    )


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_rules_policies_and_positions_open(game):
    rules, policy = STORED / f"{game}-rules.toml", STORED / f"{game}-policy.toml"
    stored = json.loads((STORED / f"{game}-position.json").read_text(encoding="utf-8"))
    answer = experiments.position(stored, rules=rules, ask=policy)
    assert answer.position == stored
    assert answer.advice["move"] in answer.moves
