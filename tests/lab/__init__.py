"""The plumbing, tested on the toy game wherever it can be."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
PIG = str(ROOT / "tests" / "lab" / "pig.py")  # written with the hooks, by hand
WAGER = str(ROOT / "tests" / "lab" / "wager.py")  # its outcome depends on the seats
