"""A study that draws a conclusion first trains its learned players on the rules in play."""

import shutil
from pathlib import Path

import pytest

import dinolab as lab
from experiments.training import adaptation
from tests.lab import PIG

pytestmark = pytest.mark.compiled
# With two faces, half of all rolls lose the turn, so a player of six faces rolls far too long.
COIN = {"faces": 2}


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    return lab.train(PIG, players=2, games=6400, out=tmp_path_factory.mktemp("a") / "pig").best


@pytest.fixture(autouse=True)
def trainings(monkeypatch, tmp_path):
    """Those that were made, in a cache of this test's own."""
    made, train = [], adaptation.Trainer.train

    def folder(name, key):
        (path := tmp_path / "cache" / key[0]).mkdir(parents=True, exist_ok=True)
        return path

    monkeypatch.setattr(adaptation, "entry_folder", folder)
    monkeypatch.setattr(adaptation.Trainer, "train", lambda *given: made.append(train(*given)))
    return made


def test_it_changes_the_conclusion_and_says_which_was_drawn(player, monkeypatch):
    monkeypatch.setattr(adaptation, "ADAPTING_GAMES", 6400)
    adapted, unadapted = (
        lab.sweep(PIG, player, "greedy", vary={"faces": [2]}, games=4000, adapt=choice)
        for choice in (None, False)
    )
    assert adapted.policies.low[0] > unadapted.policies.high[0]
    assert "first trained on those in play" in " ".join(adapted.notes)
    assert "never learned" not in " ".join(adapted.findings)
    assert ["never learned these rules" in one for one in unadapted.findings] == [True]
    assert "--no-adapt" in unadapted.command


def test_it_is_kept_for_next_time_and_a_folder_has_its_own_copy(player, trainings):
    def balanced(**options):
        return lab.balance(PIG, player, players=2, games=200, set=COIN, **options).to_dict()

    first = balanced(out="mine")
    assert (balanced(), len(trainings)) == (first, 1)
    shutil.rmtree("cache")
    assert (balanced(out="mine"), len(trainings)) == (first, 1)
    assert lab.replay("mine", 0).scores == list(lab.load("mine").rows().score[:2])
    with pytest.raises(lab.InputError, match="begun without --no-adapt"):
        balanced(out="mine", adapt=False)


def test_a_wide_sweep_says_what_it_would_cost_and_asks(player, trainings, dinolab):
    line = "sweep pig --vary faces=2,3,4,5,6,7,8,9 --games 2 --out mine"
    refused = dinolab(line, player, "random")
    assert (refused.status, trainings, Path("mine").exists()) == (2, [], False)
    assert "train 7 times" in refused.err
    assert (dinolab(line, player, "random", "--adapt").status, len(trainings)) == (0, 7)


def test_a_review_adapts_its_judge_and_a_run_plays_what_was_named(player, trainings):
    lab.run(PIG, "random", player, games=2, set=COIN, out="games")
    assert trainings == []
    assert "first trained" in " ".join(lab.review("games", judge=player).notes)
    assert len(trainings) == 1


def test_rebalance_judges_its_winner_with_players_that_learned_it(player, trainings):
    found = lab.rebalance(PIG, player, vary={"rounds": [7]}, goal="length=6..8", games="20k")
    assert (found.met, len(trainings)) == (True, 1)
    [weights] = (found.folder / "adapted").iterdir()
    assert "learned under" not in " ".join(
        lab.run(PIG, [weights] * 2, games=1, rules=found.best).notes
    )


def test_a_player_of_an_earlier_version_of_the_game_has_not_learned_this_one(player, caplog):
    Path("pig.py").write_text(Path(PIG).read_text().replace("face > 1", "face > 2"))
    lab.play("pig.py", player, "random")
    assert "differ in the game's code" in caplog.text
