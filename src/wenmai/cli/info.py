"""`wenmai info`: what a model is, and which ones are bundled."""

import os
from typing import Any

import click

from wenmai.cli.models import load_kind
from wenmai.cli.output import Output, writes
from wenmai.core.model import BUNDLED, bundled_names, load


@click.command()
@click.argument("name", metavar="[MODEL]", required=False)
@click.option(
    "--strongest", type=click.IntRange(min=1), metavar="N", help="List its N largest weights instead."
)
@click.option("--label", metavar="LABEL", help="With --strongest, only those of this label or type.")
@writes("table", "jsonl", usual="table")
def info(name: str | None, strongest: int | None, label: str | None, output: Output) -> None:
    """Describe a model, or list the bundled ones.

    MODEL is a file or a bundled name. Shows its kind, labels, sizes, training options and sources.

    \b
    Examples:
      wenmai info
      wenmai info zh/segmenter
      wenmai info tagger.wenmai --format jsonl
      wenmai info tagger.wenmai --strongest 20 --label VERB
    """
    output.refuse_to_replace(name)
    if strongest or label:
        if not (name and strongest):
            raise click.UsageError("To list weights, give both a MODEL and --strongest N.")
        return output.write(_weights(name, strongest, label, output))
    infos = [_described(each) for each in (bundled_names() if name is None else [name])]
    if output.format == "jsonl":
        from wenmai.display import jsonl

        output.write(jsonl.values(infos))
    else:
        from wenmai.display.reports import catalogue, description

        output.write(
            catalogue(infos, output.colour) if name is None else description(infos[0], output.colour)
        )


def _weights(name: str, n: int, label: str | None, output: Output) -> bytes:
    weights = load_kind(name, ("segmenter", "tagger", "entities")).strongest(n, label)
    if output.format == "jsonl":
        from wenmai.display import jsonl

        return jsonl.values([weight._asdict() for weight in weights])
    from wenmai.display import reports

    return reports.weights(weights, output.colour)


def _described(name: str) -> dict[str, Any]:
    about = load(name).info()
    path = os.path.join(BUNDLED, f"{name}.wenmai") if name in bundled_names() else name
    return {"name": name} | about | {"bytes": os.path.getsize(path)}
