"""A training's state on disk, from which it goes on exactly as if it had never stopped."""

import io
import json
from pathlib import Path

import numpy as np

from experiments.disk import write_whole
from experiments.storage.claim import CHECKPOINT
from experiments.training.optimiser import Optimiser
from sim.errors import InputError
from sim.files import Document


def save(folder: Path, optimiser: Optimiser, curve: list[Document]) -> None:
    file, facts = io.BytesIO(), json.dumps({"steps": optimiser.steps, "curve": curve})
    np.savez(file, facts=np.frombuffer(facts.encode(), np.uint8), **optimiser.arrays())
    write_whole(folder / CHECKPOINT, file.getvalue(), durable=True)


def restore(folder: Path, optimiser: Optimiser) -> list[Document]:
    """Returns the learning curve so far."""
    path = folder / CHECKPOINT
    if not path.is_file():
        return []
    try:
        with np.load(path, allow_pickle=False) as stored:
            facts = json.loads(stored["facts"].tobytes())
            for name, array in optimiser.arrays().items():
                array[...] = stored[name][: len(array)].reshape(array.shape)
        optimiser.resume(int(facts["steps"]))
        return list(facts["curve"])
    except Exception:  # NumPy, zipfile and json each have their own
        raise InputError(f"{path} is damaged. Delete it, and the training starts again.") from None
