"""Nothing is lost, doubled or mixed."""

import errno
import json
import shlex
import signal
from pathlib import Path

import pandas as pd
import pytest
from filelock import FileLock

import dinolab as lab
from checks import kills
from tests.lab import PIG, ROOT

RUN = "run pig greedy random random --out mine --json"
TUNABLE = """PARAMETERS = {"hold": (2, 1, 40)}
def choose(view, moves, context):
    return int(view.gathered >= context.params.hold)
"""


def chunks():
    return sorted(Path("mine/games").glob("*.parquet"))


def edit_manifest(**changes):
    manifest = Path("mine/manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


def test_more_games_extend_a_run_to_the_digest_of_one_made_at_once(dinolab):
    dinolab(f"{RUN} --games 900")
    before = chunks()
    extended = dinolab(f"{RUN} --games 3000").json
    assert (
        extended["digest"]
        == dinolab("run pig greedy random random --games 3000 --json").json["digest"]
    )
    assert set(before) < set(chunks())
    assert "900 of the games were already" in extended["notes"][-1]
    assert "already" not in dinolab("report mine").out


def test_a_results_rows_stay_its_own_when_its_folder_is_extended(tmp_path):
    first = lab.run(PIG, "random", "random", games=100, out=tmp_path)
    loaded = lab.load(tmp_path)
    lab.run(PIG, "random", "random", games=200, out=tmp_path)
    assert first.rows().game.nunique() == loaded.rows().game.nunique() == 100


def test_a_damaged_or_missing_file_is_named_with_the_way_to_mend_it(dinolab):
    whole = dinolab(f"{RUN} --games 30").json
    dinolab("league pig greedy random --games 30 --out other")
    for folder in ("mine", "other"):
        Path(folder, "result.json").write_text('{"format": 2, "prog')
    assert dinolab("report mine --json").json["digest"] == whole["digest"]
    told = dinolab("report other").err
    assert "result.json is damaged" in told
    assert dinolab("", *shlex.split(told.partition("run: ")[2])[1:]).status == 0
    assert dinolab("report other").status == 0
    Path("mine/manifest.json").unlink()
    assert "no manifest.json" in dinolab(f"{RUN} --games 30").err


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (f"{RUN} --games 30 --seed 1", "seed is 0, not 1"),
        (f"{RUN} --games 30 --set faces=2", "rules.faces is 6, not 2"),
        (f"{RUN} --games 6", "finished with 30 games"),
        ("run pig search random random --out mine --games 30", "'greedy', not 'search'"),
        ("run pig greedy random --out mine --games 30", "3 policies, not 2"),
        ("league pig greedy random --out mine", "study is 'run', not 'league'"),
    ],
)
def test_anything_else_changed_is_refused_by_name_and_nothing_is_touched(dinolab, line, told):
    dinolab(f"{RUN} --games 30")
    before = {path: path.read_bytes() for path in Path("mine").rglob("*.*")}
    outcome = dinolab(line)
    assert (outcome.status, told in outcome.err) == (2, True)
    assert before == {path: path.read_bytes() for path in Path("mine").rglob("*.*")}


@pytest.mark.parametrize("harm", ["delete", "cut", "flip"])
def test_a_damaged_or_missing_chunk_is_never_counted_and_is_played_again(dinolab, harm):
    whole = dinolab(f"{RUN} --games 3000").json
    victim = chunks()[1]
    content = bytearray(victim.read_bytes())
    content[200] ^= 1
    victim.unlink()
    if harm != "delete":
        victim.write_bytes(content[:100] if harm == "cut" else content)
    report = dinolab("report mine --json").json
    assert report["games"] < 3000
    assert "unfinished" in Path("mine/report.html").read_text(encoding="utf-8")
    assert dinolab(f"{RUN} --games 3000").json["digest"] == whole["digest"]
    assert len(pd.read_parquet("mine/games")) == 9000


def test_a_folder_that_is_not_ours_is_never_written_into(dinolab):
    Path("mine").mkdir()
    for name in ("thesis.txt", "manifest.json"):
        Path("mine", name).write_text("{}")
        assert dinolab(f"{RUN} --games 3").status == dinolab("report mine").status == 2
        assert {path.name for path in Path("mine").iterdir()} <= {"thesis.txt", "manifest.json"}


def test_a_second_process_is_refused(dinolab):
    dinolab(f"{RUN} --games 3")
    with FileLock("mine/.lock"):
        assert "in use by another" in dinolab(f"{RUN} --games 6").err


def test_a_full_disk_leaves_only_whole_files_and_the_run_resumes(dinolab, monkeypatch):
    replace, room = Path.replace, [3]

    def until_full(path, target):
        room[0] -= 1
        if room[0] < 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", until_full)
        outcome = dinolab(f"{RUN} --games 9000 --jobs 2")
    assert (outcome.status, "No space left" in outcome.err) == (1, True)
    assert len(list(Path("mine/games").iterdir())) == len(chunks()) == 2
    assert dinolab(f"{RUN} --games 9000").json["games"] == 9000


def test_a_run_by_other_code_is_extended_only_if_its_games_still_come_out_the_same(dinolab):
    dinolab(f"{RUN} --games 30")
    edit_manifest(code="other")
    assert "came out the same" in dinolab(f"{RUN} --games 60").err
    edit_manifest(seed=1)  # as if other code had made other games from the seed
    assert "come out differently" in dinolab(f"{RUN} --games 90 --seed 1").err
    assert dinolab("report mine --json").json["finished"]
    assert "comes out differently" in dinolab("replay mine 0").err
    edit_manifest(seed=0, game_version=0)
    assert "game_version" in dinolab(f"{RUN} --games 90").err
    assert "not replayed" in dinolab("replay mine 0").err


def test_a_tuning_by_other_code_goes_on_only_if_its_trials_still_come_out_the_same(dinolab):
    Path("bot.py").write_text(TUNABLE)
    tune = "tune pig bot.py --against random --games 10k --out mine --json"
    whole = dinolab(tune).json
    Path("mine/result.json").unlink()
    edit_manifest(code="other")
    resumed = dinolab(tune)
    assert (resumed.json, "came out the same" in resumed.err) == (whole, True)
    edit_manifest(seed=1)  # as if other code had made other games from the seed
    before = Path("mine/study.db").read_bytes()
    refused = dinolab(f"{tune} --seed 1")
    assert (refused.status, "come out differently" in refused.err) == (2, True)
    assert Path("mine/study.db").read_bytes() == before


def test_an_unfinished_extension_keeps_the_result_from_before(dinolab):
    before = dinolab("league pig random greedy --games 100 --out mine --json").json
    edit_manifest(games=5000)
    report = dinolab("report mine --json").json
    assert (report["policies"], "unfinished" in report["findings"][0]) == (before["policies"], True)


def test_a_newer_format_and_a_damaged_manifest_are_refused(dinolab):
    dinolab(f"{RUN} --games 3")
    edit_manifest(format=3)
    assert "Upgrade Dinolab" in dinolab("report mine").err
    edit_manifest(format=2, question={})
    assert "damaged" in dinolab("report mine").err
    assert "damaged" in dinolab("replay mine 0").err


def test_a_folder_runs_no_code_of_its_own(dinolab):
    Path("bot.py").write_text("def choose(view, moves, context):\n    return 0\n")
    dinolab("run pig bot.py random --games 2 --out mine")
    trap = Path("mine/bot.py").resolve()
    trap.write_text("open('sprung', 'w')\n")
    policies = json.loads(Path("mine/manifest.json").read_text())["policies"]
    edit_manifest(
        policies=[policies[0] | {"file": str(trap), "source": trap.read_text()}, policies[1]]
    )
    assert dinolab("report mine").status == 0
    assert "--policy" in dinolab("replay mine 0").err
    assert dinolab("replay mine 0 --policy bot.py").status == 0
    assert not Path("sprung").exists()


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
@pytest.mark.parametrize(("how", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_killed_run_resumes_to_the_same_digest(tmp_path, monkeypatch, how, status):
    monkeypatch.chdir(ROOT)
    command = "run tests/lab/pig.py greedy random random --games 400k"
    process = kills.start(command, tmp_path / "broken")
    kills.wait_for(tmp_path / "broken", "games/*.parquet", process)
    process.send_signal(getattr(signal, how))
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == status
    assert kills.finished(command, tmp_path / "broken") == kills.finished(
        command, tmp_path / "whole"
    )
