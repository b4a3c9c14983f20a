"""`wenmai label`: a column file to the same file with one more column."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from wenmai.cli.models import load_kind
from wenmai.cli.options import encoding_option, threads_option
from wenmai.cli.output import Output
from wenmai.core.errors import FileError
from wenmai.formats.bio import tags_of
from wenmai.formats.lines import LineReader

BLOCK = 20_000  # lines labelled at once


@click.command()
@click.argument("file", type=click.Path(readable=False, allow_dash=True), default="-")
@click.option("-m", "--model", "name", required=True, metavar="MODEL", help="A tagger or an entity model.")
@click.option("-o", "--output", "path", type=click.Path(readable=False, allow_dash=True), metavar="FILE",
              help="Write here, and not to standard output.")  # fmt: skip
@encoding_option
@threads_option
def label(file: str, name: str, path: str | None, encoding: str | None, threads: int | None) -> None:
    """Label ready-made tokens, with any extra columns.

    FILE, or standard input, has a token on each line and a blank line after each sentence. A line starts
    with the columns that the model was trained on, and is written out with a tab and its label added.

    \b
    Examples:
      wenmai label test.txt --model chunker.wenmai -o labelled.txt
    """
    output = Output(path, "text", "text")
    if file == "-" and sys.stdin is None:
        raise FileError("cannot read it: it is closed", "<stdin>")
    source = sys.stdin.buffer if file == "-" else file
    output.refuse_to_replace(name)
    output.refuse_to_extend(source)
    model = load_kind(name, ("tagger", "entities"))
    if not model.columns:
        raise FileError("this model takes ready-made features, so it runs only from Python", name)
    with output.opened() as write:
        for lines, sentences in _blocks(LineReader(source, encoding), model.columns):
            results = model.batch(sentences, threads)
            if model.kind == "entities":
                results = map(tags_of, results, map(len, sentences))
            tags = (tag for result in results for tag in result)
            write(
                "".join(f"{x.rstrip()}\t{next(tags)}\n" if _is_token(x) else f"{x}\n" for x in lines).encode()
            )


def _blocks(reader: LineReader, columns: int) -> Iterator[tuple[list[str], list[list[Any]]]]:
    """Runs of lines that end with a sentence, and their sentences."""
    lines: list[str] = []
    sentences: list[list[Any]] = [[]]
    for number, line in enumerate(reader, 1):
        lines.append(line)
        if _is_token(line):
            cells = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
            if len(cells) < columns:
                problem = f"the model reads {columns} columns, with tabs or spaces between, not {line!r:.60}"
                raise FileError(problem, reader.name, number)
            sentences[-1].append(cells[0] if columns == 1 else cells[:columns])
        elif len(lines) >= BLOCK:
            yield lines, sentences
            lines, sentences = [], [[]]
        else:
            sentences.append([])
    yield lines, sentences


def _is_token(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("-DOCSTART-")
