"""What a report says, and the files that come with it."""

import inspect
from pathlib import Path

import matplotlib
import pandas as pd
import pytest
from matplotlib.figure import Figure

import dinolab
from tests.lab import PIG


@pytest.fixture(scope="module")
def balance(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "mine.toml").write_text("faces = 8")
    dinolab.balance(PIG, "greedy", games=800, rules=folder / "mine.toml", out=folder / "out")
    with matplotlib.rc_context({"text.usetex": True}):
        return dinolab.report(folder / "out")


def test_it_says_what_a_rules_file_changed_and_what_each_table_rests_on(balance):
    page = Path(balance.report).read_text(encoding="utf-8")
    assert "Changed in the rules: faces=8." in page
    assert page.count(" games.</p>") == page.count("<table") == len(balance.to_report().exhibits)
    observed = balance.rows().query("arm == 'greedy v greedy v greedy v greedy'").game.nunique()
    assert f"Win rate by seat\nEach row rests on {observed} games." in repr(balance)


def test_its_tables_have_headings_that_say_something_and_a_mark_for_excel(balance):
    files = list((balance.folder / "report").glob("*.csv"))
    assert {"seats", "worth_bonus", "busts"} < {file.stem for file in files}
    for file in files:
        assert file.read_bytes().startswith(b"\xef\xbb\xbf")
        assert not {"label", "value"} & set(pd.read_csv(file).columns)


def test_every_share_is_a_percentage(balance):
    lines = [line for line in repr(balance).splitlines() if line.startswith("share of")]
    assert [line.count("%") for line in lines] == [3, 3]


def test_a_plot_can_be_drawn_on_the_callers_axes(balance):
    figure = Figure(figsize=(9, 3))
    left, right = figure.subplots(1, 2)
    assert balance.plot("seats", ax=left) is balance.plot("lengths", ax=right) is figure
    assert (left.get_title(), right.get_xlabel()) == ("Win rate by seat", "rounds")
    assert list(figure.get_size_inches()) == [9, 3]


@pytest.mark.parametrize(
    "call",
    [
        lambda: dinolab.run(PIG, "random", "random", games=2),
        lambda: dinolab.compare(PIG, "random", "greedy", "random"),
        lambda: dinolab.league(PIG, "random", "greedy", games=2),
        lambda: dinolab.balance(PIG, "random", games=2),
        lambda: dinolab.sweep(PIG, "random", vary={"players": [2]}, games=2),
        lambda: dinolab.play(PIG, "random", "random"),
        lambda: dinolab.position({"game": PIG, "banked": [0, 0]}, ask="random"),
    ],
)
def test_every_json_field_is_a_declared_attribute(call):
    result = call()
    declared = {name for cls in type(result).__mro__ for name in inspect.get_annotations(cls)}
    assert set(result.to_dict()) <= declared & set(vars(result))
