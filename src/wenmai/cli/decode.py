"""`wenmai decode`: sequences of symbols to the hidden states of an HMM."""

import math

import click

from wenmai.cli.models import load_kind, written_symbols
from wenmai.cli.options import threads_option
from wenmai.cli.output import Output, writes
from wenmai.cli.texts import Texts, reads_texts
from wenmai.core.errors import InputError
from wenmai.display import jsonl, plain


@click.command()
@reads_texts
@writes("text", "jsonl", usual="text")
@click.option("-m", "--model", "name", required=True, metavar="MODEL", help="A hidden Markov model.")
@threads_option
def decode(texts: Texts, output: Output, name: str, threads: int | None) -> None:
    """Find the best states of a hidden Markov model.

    Each line is one sequence, with spaces between its symbols, and gives a line of states. The jsonl format
    adds its log probability, and gives null for an impossible sequence where text stops with an error.

    \b
    Examples:
      wenmai decode --model weather.wenmai -t "ice tea tea"
      wenmai decode sequences.txt --model weather.wenmai --format jsonl
    """
    output.refuse_to_replace(name)
    model = load_kind(name, ("hmm",))
    symbols = written_symbols(model)

    def answer(block: list[str], first: int) -> bytes:
        sequences = [[symbols.get(word, word) for word in line.split()] for line in block]
        logprobs = model.logprobs(sequences, threads)
        possible = [logprob > -math.inf for logprob in logprobs]
        if output.format == "text" and not all(possible):
            index = possible.index(False)
            try:
                model(sequences[index])
            except InputError as error:
                raise InputError(f"sequence {first + index}: {error}") from None
        paths = model.batch([s if fine else [] for s, fine in zip(sequences, possible, strict=True)], threads)
        if output.format == "text":
            return plain.words([list(map(str, path)) for path in paths])
        return jsonl.values(
            [
                {"symbols": sequence, "states": path if fine else None, "logprob": logprob if fine else None}
                for sequence, path, logprob, fine in zip(sequences, paths, logprobs, possible, strict=True)
            ]
        )

    texts.stream(answer, output)
