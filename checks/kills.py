"""Kills long commands at random moments, resumes them, and compares with an unbroken run.

python -m checks.kills --kills 50
"""

import argparse
import json
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

FIELD = "--against random random random"
COMMANDS = [
    "run evolution dinobot greedy random random --games 72k",
    "run megafauna dinobot greedy random --games 72k",
    f"compare evolution random random:gift=blank {FIELD} --margin 0.002 --games 150k",
    "league evolution random greedy dinobot --players 2 --games 80k",
    "balance megafauna random --games 150k",
    "sweep evolution dinobot random random --vary lake.start=0,5,10 --games 40k",
    f"ablate evolution dinobot {FIELD} --games 50k",
    "tune evolution dinobot --against greedy random --games 30k",
]
# These tell how the games were got, not how they went.
VARYING = ("games_per_second", "notes", "best")


def start(command: str, folder: Path) -> "subprocess.Popen[str]":
    words = [
        sys.executable,
        "-m",
        "dinolab",
        *command.split(),
        "--json",
        "--out",
        str(folder),
    ]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finished(command: str, folder: Path) -> Any:
    out, err = (process := start(command, folder)).communicate()
    assert process.returncode == 0, err
    return {key: value for key, value in json.loads(out).items() if key not in VARYING}


def wait_for(folder: Path, pattern: str, process: "subprocess.Popen[str]") -> None:
    while not any(folder.glob(pattern)) and process.poll() is None:
        time.sleep(0.01)


def interrupted(command: str, folder: Path, delay: float, how: signal.Signals) -> float | None:
    """Seconds from the signal to the exit, or None if it had already finished."""
    process = start(command, folder)
    wait_for(folder, "manifest.json", process)
    time.sleep(delay)
    process.send_signal(how)
    sent = time.perf_counter()
    process.communicate()
    return None if process.returncode == 0 else time.perf_counter() - sent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    random, kills, resumed, slowest = Random(0), parser.parse_args().kills, 0, 0.0
    with tempfile.TemporaryDirectory() as root:
        expected = [
            finished(command, Path(root, f"whole{n}")) for n, command in enumerate(COMMANDS)
        ]
        landed = 0
        while landed < kills:
            number, folder = resumed % len(COMMANDS), Path(root, f"broken{resumed}")
            for _ in range(3):
                how = random.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT])
                seconds = interrupted(COMMANDS[number], folder, random.uniform(0, 1.8), how)
                landed += seconds is not None and how == signal.SIGKILL
                slowest = max(slowest, seconds or 0)
            assert finished(COMMANDS[number], folder) == expected[number], COMMANDS[number]
            resumed += 1
        searching = interrupted(
            "run megafauna search search --games 1M", Path(root, "search"), 4, signal.SIGINT
        )
    print(
        f"{landed} kills and some Ctrl-Cs in {resumed} studies: all ended as the unbroken ones did."
    )
    print(f"Slowest exit: {slowest:.2f} s. Ctrl-C with search playing: {searching:.2f} s.")


if __name__ == "__main__":
    main()
