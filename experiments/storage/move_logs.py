"""The moves of the games at a table. People do not repeat, so these are kept beside the rows."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict

from experiments.disk import write_json
from experiments.storage.folder import blaming, read_stored
from experiments.storage.manifest import FOLDER_FORMAT, PROGRAM

MOVES = "moves"


class MoveLog(BaseModel):
    model_config = ConfigDict(strict=True)

    format: int = FOLDER_FORMAT
    program: str = PROGRAM
    game: int
    moves: list[str] = []
    undos: int = 0
    hints: int = 0

    def save(self, folder: Path) -> None:
        write_json(_file(folder, self.game), self.model_dump())


def _file(folder: Path, game: int) -> Path:
    return folder / MOVES / f"{game:06}.json"


def read_move_log(folder: Path, game: int) -> MoveLog:
    with blaming(_file(folder, game)):
        return MoveLog.model_validate(read_stored(_file(folder, game)))


def latest_move_log(folder: Path) -> MoveLog:
    """A blank one, in a new folder."""
    numbers = [int(file.stem) for file in folder.glob(f"{MOVES}/*.json") if file.stem.isdecimal()]
    return read_move_log(folder, max(numbers)) if numbers else MoveLog(game=0)
