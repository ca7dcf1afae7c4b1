import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.compiled
def test_whatever_the_loaders_accept_plays_with_bounds_checked():
    command = [
        sys.executable,
        "-m",
        "checks.fuzz",
        "--inputs",
        "200",
        "--games",
        "800",
        "--games-each",
        "100",
    ]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(
        command, cwd=Path(__file__).parents[1], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    for loader in ("rules", "policy", "position", "move"):
        assert f"{loader}: accepted" in done.stdout
        assert f"{loader}: refused" in done.stdout
