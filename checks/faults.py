"""Plants rule faults in a copy of `sim/`, one at a time, and sees whether the tests catch each.

    python -m checks.faults --faults 40

Faults are drawn at random from the rules' code. The stored transcripts, which would notice almost
any change, are left out, so that only the tests of the rules themselves count.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

ROOT = Path(__file__).parents[1]
RULE_FILES = {
    "evolution": "attack before_feeding deal defences effects extinction feeding food meals play "
    "round_end scoring species",
    "megafauna": "actions afflictions automa burial cards climate contests creeples dispersal "
    "events geography mutation scoring species turn_end",
}
SLIPS = [
    (r" >= ", " > "),
    (r" <= ", " < "),
    (r"(?<![->]) > ", " >= "),
    (r"(?<!<) < ", " <= "),
    (r" and ", " or "),
    (r" \+= ", " -= "),
    (r"\bmin\(", "max("),
    (r"\bhas\(\w+, Trait\.\w+\)", "False"),
]


def possible_faults() -> list[tuple[Path, int, str]]:
    faults = []
    for game, names in RULE_FILES.items():
        for path in (Path("sim", game, f"{name}.py") for name in names.split()):
            for number, line in enumerate((ROOT / path).read_text().splitlines()):
                is_rule = line.startswith("    ") and not re.search(r'"""|#|tally|TALLIED', line)
                for pattern, slip in SLIPS if is_rule else []:
                    if re.search(pattern, line):
                        faults.append((path, number, re.sub(pattern, slip, line, count=1)))
    return faults


def is_caught(copy: Path, game: str) -> bool:
    command = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        "-xq",
        "-p",
        "no:cacheprovider",
        f"tests/rules/{game}",
    ]
    try:
        environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
        done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, timeout=60)
    except subprocess.TimeoutExpired:
        return True
    return done.returncode == 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    given, caught = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in ("sim", "policies", "experiments", "dinolab", "examples", "checks", "tests"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        assert not any(is_caught(copy, game) for game in RULE_FILES), (
            "the tests fail without a fault"
        )
        for path, number, faulty in Random(given.seed).sample(possible_faults(), given.faults):
            sound = (copy / path).read_text()
            lines = sound.splitlines()
            lines[number] = faulty
            (copy / path).write_text("\n".join(lines) + "\n")
            was_caught = is_caught(copy, path.parent.name)
            (copy / path).write_text(sound)
            caught += was_caught
            print(
                "caught" if was_caught else "MISSED",
                f"{path}:{number + 1}",
                faulty.strip(),
                flush=True,
            )
    print(f"{caught} of {given.faults} faults were caught.")


if __name__ == "__main__":
    main()
