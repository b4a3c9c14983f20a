"""`wenmai evaluate`: a model's scores on annotated text."""

import click

from wenmai.cli.kinds import KINDS, Reading, read, reads_annotations
from wenmai.cli.models import load_kind
from wenmai.cli.options import threads_option
from wenmai.cli.output import Output, writes
from wenmai.core.errors import FileError, InputError


@click.command()
@click.argument("name", metavar="MODEL")
@click.argument("gold", type=click.Path(readable=False))
@reads_annotations
@writes("table", "jsonl", usual="table")
@threads_option
def evaluate(name: str, gold: str, reading: Reading, output: Output, threads: int | None) -> None:
    """Score a model against annotated text.

    MODEL is a file or a bundled name, and GOLD is in any format that `wenmai train` reads. Gives precision,
    recall and F1 by label, accuracy, and recall on words that training never saw.

    \b
    Examples:
      wenmai evaluate tagger.wenmai test.conllu
      wenmai evaluate en/tagger test.conllu --column xpos
      wenmai evaluate zh/entities test.bio --format jsonl
    """
    output.refuse_to_replace(name, gold)
    model = load_kind(name, KINDS)
    reading = reading._replace(extra_columns=getattr(model, "columns", 1) > 1)
    sentences = read(model.kind, gold, reading)
    try:
        report = KINDS[model.kind].score(model, sentences, reading, threads)
    except InputError as error:
        raise FileError(str(error), gold) from None
    if output.format == "jsonl":
        from wenmai.display import jsonl

        output.write(jsonl.values([report.to_dict()]))
    else:
        from wenmai.display import reports

        output.write(reports.scores(report, output.colour))
