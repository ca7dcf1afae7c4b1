"""The public surface."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import dinolab


def python(*words, folder=None):
    return subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True)


def test_it_has_every_command_and_helper_with_a_docstring():
    stub = (
        Path(dinolab.__file__).with_suffix(".pyi").read_text()
        + Path(dinolab.__file__).with_name("_bots.py").read_text()
    )
    assert set(re.findall(r" as (\w+)", stub)) == set(dinolab.__all__)
    assert [name for name in dinolab.__all__ if not getattr(dinolab, name).__doc__] == []
    for home in (dinolab.evolution, dinolab.megafauna, dinolab.kit, dinolab.learning):
        assert [
            name for name, one in inspect.getmembers(home, inspect.isfunction) if not one.__doc__
        ] == []
    assert {"run", "plugin", "kit", "evolution"} <= set(dir(dinolab))


@pytest.mark.parametrize(
    "study", ["run", "compare", "league", "balance", "sweep", "ablate", "tune"]
)
def test_help_lists_a_studys_keywords(study):
    assert {"games", "seed", "out", "rules"} <= set(
        inspect.signature(getattr(dinolab, study)).parameters
    )
    assert "seed: Decides" in getattr(dinolab, study).__doc__


def test_importing_it_loads_nothing_heavy():
    modules = python("-c", "import sys, dinolab; print(*sys.modules)").stdout.split()
    assert "dinolab" in modules
    assert not {"numba", "numpy", "pandas", "pydantic"} & set(modules)


def test_it_is_the_command_too():
    assert python("-m", "dinolab", "--version").stdout == f"dinolab {dinolab.__version__}\n"


@pytest.mark.parametrize("name", ["sim.py", "policies/__init__.py", "experiments.py"])
def test_a_module_that_hides_one_of_ours_is_named(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).touch()
    told = python("-c", "import dinolab", folder=tmp_path).stderr.splitlines()[-1]
    assert f"{tmp_path / name} hides Dinolab's own package" in told
