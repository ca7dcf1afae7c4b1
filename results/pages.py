"""Writes a study into `results/` as a page of findings, with its tables and main plots."""

import shutil
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.reporting.layout import Section, as_text
from experiments.reporting.pages import as_csv
from experiments.reporting.plots import draw, png

RESULTS = Path(__file__).parent
MOST_ROWS_SHOWN = 35


def markdown(table: pd.DataFrame) -> str:
    rows = [
        list(table.columns),
        ["---"] * len(table.columns),
        *table.astype(str).to_numpy().tolist(),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def write_page(name: str, title: str, paragraphs: list[str], sections: list[Section]) -> None:
    folder = RESULTS / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    parts, others = [f"# {title}", *paragraphs], []
    for section in sections:
        (folder / f"{section.name}.csv").write_text(as_csv(section.table), encoding="utf-8")
        if not section.is_main:
            others.append(f"[{section.title}]({section.name}.csv)")
            continue
        parts += [f"## {section.title}", section.text]
        if section.chart:
            (folder / f"{section.name}.png").write_bytes(png(draw(section), dpi=110))
            parts.append(f"![{section.title}]({section.name}.png)")
        parts.append(markdown(as_text(section).head(MOST_ROWS_SHOWN)))
    if others:
        parts += ["## More tables", "\n".join(f"- {link}" for link in others)]
    (folder / "README.md").write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8")


def publish(name: str, result: Any) -> None:
    findings = "\n".join(f"- {finding}" for finding in result.findings)
    paragraphs = [findings, *result.notes, f"Made by `{result.command}`"]
    write_page(name, result._title(), paragraphs, result._sections())
