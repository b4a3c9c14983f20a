"""The texts that a command works on, from files, standard input or `-t`, a block at a time."""

import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import click

from wenmai.cli.options import encoding_option, gathered
from wenmai.cli.output import Output
from wenmai.core.errors import Error, FileError
from wenmai.display.progress import Bars

if TYPE_CHECKING:
    from wenmai.formats.lines import LineReader

Blocks = Iterator[list[str]]
Answer = Callable[[list[str], int], bytes]
"""The output for a block of texts, given the number of the first. Texts count from 1, across all inputs."""

BLOCK = 1 << 17  # characters: enough to share among threads, while the results take little memory


class Texts:
    """Every file is looked for at once, so a misspelt name is found before any work is done."""

    def __init__(
        self, files: tuple[str, ...], text: tuple[str, ...], paragraphs: bool, encoding: str | None
    ) -> None:
        if files and text:
            raise click.UsageError(
                "Give files or -t TEXT, not both. A text with spaces needs quotation marks."
            )
        if not (files or text) and (sys.stdin is None or sys.stdin.isatty()):
            raise click.UsageError("No input: name a file, pass -t TEXT or pipe text in.")
        self._given, self._paragraphs = list(text), paragraphs
        self._files = () if text else files or ("-",)
        self._readers = [_reader(file, encoding) for file in self._files]

    def stream(self, answer: Answer, output: Output) -> None:
        """Write the answer to each block as soon as the block has arrived."""
        for file in self._files:
            output.refuse_to_extend(sys.stdin if file == "-" else file)
        typed = "-" in self._files and sys.stdin.isatty()
        number = 1
        with output.opened() as write, Bars(output.is_out_of_sight() and not typed) as bars:
            for block in self._blocks(bars):
                write(answer(block, number))
                number += len(block)

    def _blocks(self, bars: Bars) -> Blocks:
        sizes = [reader.size for reader in self._readers]
        total = 0 if None in sizes else sum(filter(None, sizes))
        stage = os.path.basename(self._readers[0].name) if len(sizes) == 1 else f"{len(sizes):,} files"
        done = 0
        for reader in self._readers:
            blocks = _paragraphs(reader.blocks()) if self._paragraphs else reader.blocks()
            for block in blocks if reader.size is None else _filled(blocks):
                yield block
                bars(stage, done + reader.position, total)
            done += reader.position
        for text in self._given:
            yield from _paragraphs(iter([text.splitlines()])) if self._paragraphs else [[text]]


reads_texts = gathered(
    "texts",
    Texts,
    click.argument("files", nargs=-1, type=click.Path(readable=False, allow_dash=True)),
    click.option("-t", "--text", multiple=True, help="A text to use in place of files. Repeatable."),
    click.option("--paragraphs", is_flag=True, help="End a text at each blank line, not at each line."),
    encoding_option,
)


def _reader(file: str, encoding: str | None) -> "LineReader":
    from wenmai.formats.lines import LineReader

    if file == "-" and sys.stdin is None:
        raise FileError("cannot read it: it is closed", "<stdin>")
    if file != "-" and not os.path.lexists(file):
        raise FileError("no such file: check the path or, if this is the text itself, put -t before it", file)
    return LineReader(sys.stdin.buffer if file == "-" else file, encoding)


def _paragraphs(blocks: Blocks) -> Blocks:
    """The paragraphs that each block of lines completes."""
    lines: list[str] = []
    for block in blocks:
        finished = []
        for line in block:
            if line.strip():
                lines.append(line)
            elif lines:
                finished.append("\n".join(lines))
                lines = []
        if finished:
            yield finished
    if lines:
        yield ["\n".join(lines)]


def _filled(blocks: Blocks) -> Blocks:
    """Larger blocks, for a file, which never keeps us waiting. What came before a fault is still given."""
    texts: list[str] = []
    length = 0
    try:
        for block in blocks:
            texts += block
            length += sum(map(len, block)) + len(block)
            if length >= BLOCK:
                yield texts
                texts, length = [], 0
    except Error:
        yield texts
        raise
    yield texts
