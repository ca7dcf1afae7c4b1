"""A matchup on its way to another process."""

import os
import pickle
import sys
from dataclasses import dataclass
from typing import Self

from experiments.runner.chunk import Chunk
from experiments.runner.matchup import Matchup
from experiments.runner.worker import play_chunk


@dataclass(frozen=True)
class Parcel:
    """Opened only by the task itself, so a scheduler loads nothing of a plug-in's."""

    content: bytes
    sender: int  # its process

    @classmethod
    def of(cls, matchup: Matchup) -> Self:
        return cls(pickle.dumps(matchup), os.getpid())


def play_parcel(parcel: Parcel, start: int, stop: int, wants_file: bool) -> Chunk:
    if os.getpid() != parcel.sender:
        sys.stdout = sys.stderr  # a worker's prints must not mix with the result
    try:
        matchup = pickle.loads(parcel.content)
    except Exception as error:  # it imports the plug-in's libraries, which may raise anything
        raise ChildProcessError(
            f"a worker cannot load the policies ({type(error).__name__}: {error}). "
            "It needs the same Python, Dinolab and libraries."
        ) from None
    return play_chunk(matchup, start, stop, wants_file)
