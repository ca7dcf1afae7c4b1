"""Plays every built-in policy on other processors, and compares the digests with this one's.

    python -m checks.processors                  # x86 with narrower vectors
    python -m checks.processors -- COMMAND...    # a Python for another processor

For Arm, the command is `qemu-aarch64-static -L SYSROOT PYTHON`, with the dependencies installed.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import dinolab
from policies.loading import policy_names
from sim.catalog import find_game, game_names

GAMES = 200
WIDTHS = {
    "AVX2": {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": "+avx2,+bmi2,+ssse3"},
    "128 bits": {"NUMBA_CPU_NAME": "x86-64-v2", "NUMBA_CPU_FEATURES": "+ssse3"},
}


def digests() -> dict[str, str]:
    found = {}
    for game in game_names():
        for name in [*policy_names(find_game(game)), "expert:skill=5"]:
            games = 4 if name == "search" else GAMES
            run = dinolab.run(game, name, "random", name, games=games, jobs=1, progress=False)
            found[f"{game} {name}"] = run.digest
    return found


def main() -> None:
    if sys.argv[1:] == ["--print"]:
        print(json.dumps(digests()))
        return
    own, command = digests(), sys.argv[2:]
    for name, settings in ({"there": {}} if command else WIDTHS).items():
        words = [*(command or [sys.executable]), "-m", __spec__.name, "--print"]
        there = json.loads(
            subprocess.check_output(words, env=os.environ | settings, cwd=Path(__file__).parents[1])
        )
        assert there == own, [key for key in own if there[key] != own[key]]
        print(f"{name}: all {len(own)} digests are the same")


if __name__ == "__main__":
    main()
