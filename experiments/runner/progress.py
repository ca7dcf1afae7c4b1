"""A progress bar on standard error, with the rate and the time left."""

import time
from typing import Any

QUIET_SECONDS = 1.0  # a study that ends sooner shows nothing
LOG_SECONDS = 15.0  # between lines, where there is no terminal to redraw


class ProgressBar:
    def __init__(self, title: str, total: int, is_shown: bool) -> None:
        self._title, self._total, self._is_shown = title, total, is_shown
        self._done = self._played = 0
        self._began: float | None = None
        self._last_line = 0.0
        self._bar: Any = None
        self._console: Any = None
        self._line: Any = None

    def begin(self) -> None:
        """Start the clock, once compiling is over."""
        self._began = self._began or time.perf_counter()

    def advance(self, games: int, *, were_stored: bool = False) -> None:
        self._done += games
        self._played += 0 if were_stored else games
        elapsed = time.perf_counter() - (self._began or time.perf_counter())
        if not self._is_shown or elapsed < QUIET_SECONDS or not self._played:
            return
        rate = self._played / elapsed
        minutes, seconds = divmod(round(max(self._total - self._done, 0) / rate), 60)
        speed = f"{rate:,.0f}" if rate >= 10 else f"{rate:.2f}"
        status = f"{self._done:,} of {self._total:,} games, {speed}/s, {minutes}:{seconds:02} left"
        self._show(status, elapsed)

    def _show(self, status: str, elapsed: float) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, TextColumn
        from rich.progress import Progress as Bar

        console = self._console = self._console or Console(stderr=True)
        if console.is_jupyter:  # where a bar would need widgets
            self._in_notebook(f"{self._title}: {status}")
        elif console.is_terminal:
            if self._bar is None:
                columns = (self._title, BarColumn(20), TextColumn("{task.description}"))
                self._bar = Bar(*columns, console=console, transient=True, auto_refresh=False)
                self._bar.add_task(status, total=self._total)
                self._bar.start()
            self._bar.update(0, completed=self._done, description=status, refresh=True)
        elif not self._last_line or elapsed - self._last_line >= LOG_SECONDS:
            self._last_line = elapsed
            console.print(f"{self._title}: {status}", highlight=False)

    def _in_notebook(self, text: str) -> None:
        from IPython.display import Pretty, display

        self._line = self._line or display(Pretty(""), display_id=True)
        self._line.update(Pretty(text))

    def close(self) -> None:
        self._is_shown = False
        if self._bar is not None:
            self._bar.stop()
        if self._line is not None:
            self._in_notebook("")
