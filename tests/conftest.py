import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import policies
import sim
from experiments.cli import execute

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    if os.environ.get("NUMBA_DISABLE_JIT") == "1":
        for item in items:
            if "compiled" in item.keywords:
                item.add_marker(pytest.mark.skip(reason="too many games to play interpreted"))


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def dinolab(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(line, *more):
        status = execute([*line.split(), *map(str, more)])
        return Outcome(status, *capsys.readouterr())

    return command


@pytest.fixture
def pig(monkeypatch):
    """Adds the tiny game, as if its two folders lay in `sim/` and `policies/`."""
    for package in (sim, policies):
        folder = Path(__file__).with_name("third_game") / package.__name__
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
    return "pig"
