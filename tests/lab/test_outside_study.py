"""A study that no file of the lab knows has its function, command, folder and report."""

import shlex
from pathlib import Path

import pytest

import dinolab as lab
from experiments import studies
from tests.lab import PIG


@pytest.fixture(autouse=True)
def added(monkeypatch):
    folder = str(Path(__file__).with_name("outside_studies"))
    monkeypatch.setattr(studies, "__path__", [*studies.__path__, folder])


def test_its_function_and_its_command_agree(dinolab):
    result = lab.longest(PIG, "greedy", "random", top=2, seed=5)
    assert result.listed.decisions[0] == result.rows().decisions.max()
    assert dinolab("", *shlex.split(result.command)[1:], "--json").json == result.to_dict()
    assert "longest    Which games" in dinolab("--help").out
    assert "Games to list. [default: 3]" in dinolab("longest --help").out


def test_its_folder_opens_replays_and_reports(dinolab):
    stored = dinolab("longest pig greedy random --out mine --json").json
    assert lab.load("mine").to_dict() == stored
    first = stored["listed"][0]
    assert len(lab.replay("mine", first["game"]).moves) == first["decisions"]
    assert dinolab("report mine").status == 0
    assert "By their decisions" in Path("mine/report.html").read_text(encoding="utf-8")
