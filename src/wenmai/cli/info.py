"""`wenmai info`: what a model is, and which ones are bundled."""

import os
from typing import Any

import click

from wenmai.cli.output import Output, writes
from wenmai.core.model import BUNDLED, bundled_names, load


@click.command()
@click.argument("name", metavar="[MODEL]", required=False)
@writes("table", "jsonl", usual="table")
def info(name: str | None, output: Output) -> None:
    """Describe a model, or list the bundled ones.

    MODEL is a file or a bundled name. Shows its kind, labels, sizes, training options and sources.

    \b
    Examples:
      wenmai info
      wenmai info zh/segmenter
      wenmai info tagger.wenmai --format jsonl
    """
    output.refuse_to_replace(name)
    infos = [_described(each) for each in (bundled_names() if name is None else [name])]
    if output.format == "jsonl":
        from wenmai.display import jsonl

        output.write(jsonl.values(infos))
    else:
        from wenmai.display.reports import catalogue, description

        output.write(
            catalogue(infos, output.colour) if name is None else description(infos[0], output.colour)
        )


def _described(name: str) -> dict[str, Any]:
    about = load(name).info()
    path = os.path.join(BUNDLED, f"{name}.wenmai") if name in bundled_names() else name
    return {"name": name} | about | {"bytes": os.path.getsize(path)}
