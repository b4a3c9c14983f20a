"""Scores and descriptions of models, drawn by Rich. Every cell is a `Text`, so none is read as markup."""

import io
from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from wenmai.display.terminal import printable
from wenmai.metrics import Report, Score


def scores(report: Report, colour: bool) -> bytes:
    """Precision, recall and F1 by label, then the figures for the whole."""
    figures = [Column(name, justify="right") for name in ("Precision", "Recall", "F1", "Gold")]
    table = Table(Column("Label", overflow="fold"), *figures, box=None, pad_edge=False, header_style="dim")
    for label, score in report.labels.items():
        table.add_row(*_texts([label, *_figures(score)]))
    if len(report.labels) != 1:
        table.add_row(*_texts(["all", *_figures(report)]), style="bold")
    totals = {}
    if report.accuracy is not None:
        totals["Accuracy"] = f"{report.accuracy:.2%}"
    if report.unseen_recall is not None:
        totals["Recall on unseen words"] = f"{report.unseen_recall:.2%} ({report.unseen_rate:.2%} of gold)"
    return _drawn([table, "", _pairs(totals)], colour)


def description(info: Mapping[str, Any], colour: bool) -> bytes:
    """What `info()` says of a model, less whatever is empty."""
    kept = {name.replace("_", " "): value for name, value in info.items() if value not in (None, [], {})}
    return _drawn([_pairs(kept)], colour)


def catalogue(infos: Iterable[Mapping[str, Any]], colour: bool) -> bytes:
    """A row for each model."""
    table = Table("Name", "Kind", Column("MB", justify="right"), "Labels", box=None, pad_edge=False)
    table.header_style = "dim"
    for info in infos:
        labels = _phrase(info.get("labels", ""))
        table.add_row(*_texts([info["name"], info["kind"], f"{info['bytes'] / 1e6:.1f}", labels]))
    return _drawn([table], colour)


def weights(entries: Iterable[tuple[str, str, float, str | None]], colour: bool) -> bytes:
    """A row for each feature, label, weight and previous label."""
    columns = Column("Weight", justify="right"), "Label", Column("Feature", overflow="fold")
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    for feature, label, weight, previous in entries:
        table.add_row(*_texts([f"{weight:+.3f}", f"{previous} > {label}" if previous else label, feature]))
    return _drawn([table], colour)


def _figures(score: Score) -> list[str]:
    return [f"{score.precision:.2%}", f"{score.recall:.2%}", f"{score.f1:.2%}", f"{score.gold:,}"]


def _pairs(values: Mapping[str, Any]) -> Table:
    table = Table.grid(Column(style="dim", overflow="fold"), Column(overflow="fold"), padding=(0, 2))
    for name, value in values.items():
        records = isinstance(value, list) and any(isinstance(part, list | dict) for part in value)
        lines = [_phrase(record, "; ") for record in value] if records else [_phrase(value)]
        table.add_row(*_texts([name]), Text("\n").join(_texts(lines)))
    return table


def _phrase(value: Any, separator: str = " ") -> str:
    """A JSON value in words."""
    match value:
        case dict():
            return ", ".join(f"{name}={_phrase(part)}" for name, part in value.items() if part is not None)
        case list():
            parts = list(map(_phrase, value))
            return ("; " if any(" " in part for part in parts) else separator).join(parts)
        case int() if not isinstance(value, bool):
            return f"{value:,}"
    return str(value)


def _texts(cells: Iterable[str]) -> list[Text]:
    return [Text(printable(cell)) for cell in cells]


def _drawn(parts: Iterable[RenderableType], colour: bool) -> bytes:
    page = io.StringIO()
    console = Console(file=page, force_terminal=colour, color_system="standard" if colour else None)
    for part in parts:
        console.print(part)
    return "".join(line.rstrip(" ") + "\n" for line in page.getvalue().splitlines()).encode()
