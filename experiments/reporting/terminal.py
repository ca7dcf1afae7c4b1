"""A report as text."""

import io
import sys

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from experiments.reporting.layout import Report, as_text, is_numeric

WIDTH = 100


def print_report(report: Report, console: Console | None = None) -> None:
    console = console or Console(width=None if sys.stdout.isatty() else WIDTH)
    console.print(Text(report.title, style="bold"))
    for finding in report.findings:
        console.print(Text(finding))
    for exhibit in report.exhibits:
        if not exhibit.is_main or exhibit.table.empty:
            continue
        console.print(Text(f"\n{exhibit.title}", style="bold"))
        console.print(Text(exhibit.basis, style="dim"))
        shown = as_text(exhibit)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for heading in shown.columns:
            is_number = is_numeric(exhibit, heading)
            justify = "right" if is_number else "left"
            table.add_column(Text(heading), justify=justify, overflow="fold", no_wrap=is_number)  # type: ignore[arg-type]
        for row in shown.itertuples(index=False):
            table.add_row(*map(Text, row))
        console.print(table)
    console.print()
    for note in report.notes:
        console.print(Text(note, style="dim"), soft_wrap=True)


def as_string(report: Report) -> str:
    text = io.StringIO()
    print_report(report, Console(file=text, width=WIDTH, force_jupyter=False, color_system=None))
    return text.getvalue().rstrip()
