import shlex
import sys

import pytest

from experiments.shell import command_line


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\runs\first", r"C:\runs\first"),
        ("my runs\\", '"my runs\\\\"'),
        ("it's", '"it\'s"'),
        ("a&b", '"a&b"'),
        ('deck=["a b"]', '"deck=[""a b""]"'),
        ("%TEMP%", "^%TEMP^%"),
        ("", '""'),
    ],
)
def test_a_command_for_windows_is_quoted_as_cmd_reads_it(monkeypatch, word, written):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(["dinolab", word]) == f"dinolab {written}"


@pytest.mark.parametrize("study", ["run", "league"])
def test_an_unfinished_study_gives_the_command_that_finishes_it(dinolab, tmp_path, study):
    dinolab(f"{study} pig random greedy --games 40 --out", "my runs")
    for path in [*tmp_path.rglob("*.parquet"), *tmp_path.rglob("result.json")]:
        path.unlink()
    command = dinolab("report", "my runs").err.partition("run: ")[2]
    assert dinolab("", *shlex.split(command)[1:]).status == 0
    assert (tmp_path / "my runs" / "result.json").exists()
