"""Builds the wheel, and type-checks the examples and a notebook against it alone.

python -m checks.wheel
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
NOTEBOOK = ROOT / "notebooks" / "1-first-tournament.ipynb"
# mypy must find both mistakes, or else it took the package for untyped.
MISTAKES = 'import dinolab\ndinolab.run("pig.py", sead=1)\ndinolab.run("pig.py").digets\n'


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        site, work = Path(name, "site"), shutil.copytree(ROOT / "examples", Path(name, "work"))
        install = ["pip", "install", "-q", "--no-deps", "--target", str(site), str(ROOT)]
        subprocess.run([sys.executable, "-m", *install], check=True)
        cells = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        (work / "notebook.py").write_text("\n".join(code), encoding="utf-8")
        (work / "mistakes.py").write_text(MISTAKES, encoding="utf-8")

        def python(*words: str) -> str:
            environment = os.environ | {"PYTHONPATH": str(site)}
            done = subprocess.run(
                [sys.executable, *words],
                cwd=work,
                env=environment,
                stdout=subprocess.PIPE,
                text=True,
            )
            return done.stdout

        assert str(site) in python("-c", "import dinolab; print(dinolab.run.__code__.co_filename)")
        errors = [
            line
            for line in python("-m", "mypy", "--strict", ".").splitlines()
            if ": error:" in line
        ]
    assert [line.split(":")[:2] for line in errors] == [
        ["mistakes.py", "2"],
        ["mistakes.py", "3"],
    ], errors
    print("The examples and the notebook pass mypy against the wheel.")


if __name__ == "__main__":
    main()
