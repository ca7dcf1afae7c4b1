"""A result as text."""

import io

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from experiments.reporting.layout import as_text, is_numeric
from experiments.reporting.result import Result

WIDTH = 100


def print_result(result: Result, console: Console) -> None:
    console.print(Text(result._title(), style="bold"))
    for finding in result.findings:
        console.print(Text(finding))
    for section in result._sections():
        if not section.is_main or section.table.empty:
            continue
        console.print(Text(f"\n{section.title}", style="bold"))
        shown = as_text(section)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for heading in shown.columns:
            is_number = is_numeric(section, heading)
            justify = "right" if is_number else "left"
            table.add_column(Text(heading), justify=justify, overflow="fold", no_wrap=is_number)  # type: ignore[arg-type]
        for row in shown.itertuples(index=False):
            table.add_row(*map(Text, row))
        console.print(table)
    console.print()
    for note in result.notes:
        console.print(Text(note, style="dim"), soft_wrap=True)


def as_string(result: Result) -> str:
    text = io.StringIO()
    print_result(result, Console(file=text, width=WIDTH, force_jupyter=False, color_system=None))
    return text.getvalue().rstrip()
