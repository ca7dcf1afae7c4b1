"""A real scheduler and two worker processes, on loopback."""

import threading
import time

import psutil
import pytest
from distributed import LocalCluster

import experiments

pytestmark = pytest.mark.compiled
LINEUP = ["dinobot", "random", "random"]


def test_a_cluster_gives_the_local_digest_with_a_plug_in_and_a_worker_killed(tmp_path):
    (tmp_path / "helper.py").write_text("def last(moves):\n    return len(moves) - 1\n")
    bot = tmp_path / "bot.py"
    bot.write_text(
        "from helper import last\ndef choose(view, moves, context):\n    return last(moves)\n"
    )
    local = experiments.run("evolution", bot, LINEUP, games=60_000)
    folder, seen_at_kill = tmp_path / "run", []
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:

        def kill_a_worker():
            while not any(folder.glob("games/*.parquet")):
                time.sleep(0.01)
            bot.unlink()  # the workers share no disk with us
            (tmp_path / "helper.py").unlink()
            psutil.Process(cluster.workers[0].pid).kill()
            seen_at_kill.append((folder / "result.json").exists())

        threading.Thread(target=kill_a_worker, daemon=True).start()
        options = {"backend": "dask", "scheduler": cluster.scheduler_address, "out": folder}
        remote = experiments.run("evolution", bot, LINEUP, games=60_000, **options)
    assert seen_at_kill == [False]
    assert remote.digest == local.digest


def test_the_back_end_alone_starts_a_local_cluster():
    digests = {
        experiments.run("evolution", LINEUP, games=900, backend=one, jobs=1).digest
        for one in ("auto", "dask")
    }
    assert len(digests) == 1
