"""`wenmai evaluate`: a model's scores on annotated text."""

import math
from typing import Any

import click

from wenmai.cli.kinds import KINDS, Reading, Sentences, read, reads_annotations
from wenmai.cli.models import load_kind, written_symbols
from wenmai.cli.options import threads_option
from wenmai.cli.output import Output, writes
from wenmai.core.errors import FileError, InputError
from wenmai.formats.layouts import Corpus


@click.command()
@click.argument("name", metavar="MODEL")
@click.argument("gold", type=click.Path(readable=False))
@reads_annotations
@writes("table", "jsonl", usual="table")
@threads_option
def evaluate(name: str, gold: str, reading: Reading, output: Output, threads: int | None) -> None:
    """Score a model against annotated text.

    MODEL is a file or a bundled name, and GOLD is in any format that `wenmai train` reads. Gives precision,
    recall and F1 by label, accuracy, and recall on words that training never saw. For an HMM and symbols
    without states, gives their log probability and perplexity.

    \b
    Examples:
      wenmai evaluate tagger.wenmai test.conllu
      wenmai evaluate en/tagger test.conllu --column xpos
      wenmai evaluate zh/entities test.bio --format jsonl
    """
    output.refuse_to_replace(name, gold)
    model = load_kind(name, KINDS)
    reading = reading._replace(extra_columns=getattr(model, "columns", 1) > 1)
    if model.kind == "hmm" and Corpus(gold, reading.layout, reading.encoding, symbols=True).layout == "words":
        return _likelihood(model, read("hmm", gold, reading), output, threads)
    sentences = read("tagger" if model.kind == "hmm" else model.kind, gold, reading)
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


def _likelihood(model: Any, sequences: Sentences, output: Output, threads: int | None) -> None:
    """How well an HMM predicts symbols. Impossible sequences are counted, and left out of the rest."""
    from wenmai.display import jsonl, reports

    symbols = written_symbols(model)
    sequences = [[symbols.get(word, word) for word in words] for words in sequences]
    logprobs = model.logprobs(sequences, threads)
    possible = [each for each, logprob in zip(sequences, logprobs, strict=True) if logprob > -math.inf]
    figures = {
        "sequences": len(sequences),
        "impossible": len(sequences) - len(possible),
        "logprob": math.fsum(filter(math.isfinite, logprobs)) if possible else None,
        "perplexity": model.perplexity(possible, threads) if possible else None,
    }
    as_json = output.format == "jsonl"
    output.write(jsonl.values([figures]) if as_json else reports.description(figures, output.colour))
