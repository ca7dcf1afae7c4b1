"""Runs long commands on a file system that fills up, frees it, and compares with an unbroken run.

python -m checks.full_disk FOLDER

FOLDER lies on a small file system that nothing else uses, such as a tmpfs of 8 MB.
"""

import argparse
import errno
import shutil
import tempfile
from pathlib import Path

from checks.kills import COMMANDS, finished, start

LARGEST_FILE_SYSTEM = 256 * 2**20  # so that a slip of the hand fills no disk that matters
PAGE = 4096
# The room that is left, as shares of what the finished study takes.
SHARES = (0.1, 0.3, 0.6, 0.9)


def fill(ballast: Path, room: int) -> None:
    """Grow a file until no more than `room` bytes are free."""
    with ballast.open("wb", buffering=0) as file:
        try:
            while True:
                file.write(bytes(PAGE))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        file.truncate(max(file.tell() - room, 0))


def size_of(folder: Path) -> int:
    files = (path for path in folder.rglob("*") if path.is_file())
    return sum(-(-path.stat().st_size // PAGE) * PAGE for path in files)


def was_stopped(command: str, folder: Path) -> bool:
    """It must finish, or else fail with one line that names the file and the cause."""
    process = start(command, folder)
    out, err = process.communicate()
    assert "Traceback" not in err, err
    if process.returncode == 0:
        return False
    last = err.splitlines()[-1]
    assert (process.returncode, out) == (1, ""), err
    assert last.startswith(f"error: {folder}"), err
    assert "space" in last or "full" in last, err
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    small = parser.parse_args().folder
    if not small.is_dir() or shutil.disk_usage(small).total > LARGEST_FILE_SYSTEM:
        parser.error(f"give a folder on a file system of at most {LARGEST_FILE_SYSTEM >> 20} MB")
    stops = trials = 0
    with tempfile.TemporaryDirectory(dir=small) as root:
        ballast, folder = Path(root, "ballast"), Path(root, "study")
        for command in COMMANDS:
            expected, size = finished(command, folder), size_of(folder)
            shutil.rmtree(folder)
            # The last leaves room for all but the final page.
            for room in (0, *(int(size * share) for share in SHARES), size - PAGE):
                fill(ballast, room)
                stopped = was_stopped(command, folder)
                fill(ballast, 0)
                was_stopped(command, folder)  # trying again too soon must do no harm
                ballast.unlink()
                assert finished(command, folder) == expected, (command, room)
                assert not [*folder.rglob("*.partial*"), *folder.rglob("*-journal")]
                shutil.rmtree(folder)
                stops, trials = stops + stopped, trials + 1
            print(f"{stops} stops in {trials} studies, after: {command}", flush=True)
    print(f"A full disk stopped {stops} of {trials} studies: all ended as the unbroken ones did.")


if __name__ == "__main__":
    main()
