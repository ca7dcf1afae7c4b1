"""Workers that die, run ahead, or are interrupted."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import experiments
from experiments.learning import VectorEnv
from experiments.planning.study import Study
from experiments.runner import lab, pool

pytestmark = pytest.mark.compiled


def test_workers_wait_for_a_slow_reader_and_every_chunk_comes_once(monkeypatch):
    study, taken = Study("run", "evolution", {}), []
    matchup = study.matchup(study.load("random", "random"))
    monkeypatch.setattr(pool, "play_chunk", lambda _, start, *rest: start)

    def tasks():
        for start in range(150):
            taken.append(start)
            yield matchup, start, start + 1

    with closing(pool.Pool(2, "threads", None).play(tasks(), [matchup], False)) as chunks:
        first = next(chunks)
        time.sleep(0.2)
        assert len(taken) <= 41
        assert [first, *chunks] == list(range(150))


def test_a_kind_of_matchup_is_made_ready_once(monkeypatch):
    made = []
    monkeypatch.setattr(lab, "Player", made.append)
    result = experiments.compare("evolution", "random", "random:gift=blank", ["random"], games=4000)
    assert len(result.looks) > 1
    assert len(made) == 1


def test_a_worker_that_dies_is_reported_in_one_line(dinolab):
    Path("bot.py").write_text("import os\ndef choose(view, moves, context):\n    os._exit(9)\n")
    outcome = dinolab("run evolution bot.py random --games 2 --jobs 2")
    assert outcome.status == 1
    assert outcome.err.splitlines()[-1].startswith("error: a worker process died.")


def interrupting(view, moves, context):
    signal.raise_signal(signal.SIGINT)
    return 0


def test_ctrl_c_inside_an_interpreted_plug_in_reaches_the_caller():
    hook = sys.unraisablehook
    with pytest.raises(KeyboardInterrupt):
        VectorEnv("evolution", 8, players=2, against=[interrupting]).reset()
    assert sys.unraisablehook is hook


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs POSIX signals")
@pytest.mark.parametrize("options", ["--jobs 1", "--jobs 2", "--jobs 1 --backend dask"])
def test_ctrl_c_with_an_interpreted_plug_in_is_a_clean_stop(tmp_path, options):
    (tmp_path / "bot.py").write_text(
        "import os\n"
        "def choose(view, moves, context):\n"
        "    open(f'{os.getpid()}.playing', 'w').close()\n"
        "    while True:\n"
        "        pass\n"
    )
    line = f"-m experiments.cli run evolution bot.py random {options}"
    process = subprocess.Popen(
        [sys.executable, *line.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        workers = int(options.split()[1])
        while len(list(tmp_path.glob("*.playing"))) < workers and process.poll() is None:
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        told = process.communicate(timeout=60)[1]
    finally:
        process.kill()
    assert (process.returncode, "Traceback" in told) == (130, False)
