"""`wenmai train`: annotated text to a model file."""

import os
import time
from typing import Any

import click

import wenmai
from wenmai.cli.kinds import KINDS, Reading, Sentences, read, reads_annotations
from wenmai.cli.options import threads_option
from wenmai.cli.output import check_writable, refuse_to_replace
from wenmai.display.progress import Bars
from wenmai.display.terminal import printable
from wenmai.labelling.template_files import reads_columns, templates_of

FILE = click.Path(readable=False)


@click.command()
@click.argument("kind", type=click.Choice(list(KINDS)), metavar="KIND")
@click.argument("data", type=FILE)
@click.option("-o", "--output", required=True, type=FILE, metavar="MODEL", help="The model file to write.")
@click.option("--method", metavar="NAME", help="By default crf, or rules for a lemmatizer.")
@click.option("--held-out", type=FILE, metavar="FILE", help="Stop when the score on this data stops rising.")
@reads_annotations
@click.option("--lexicon", type=FILE, metavar="FILE", help="A dictionary for the model to consult and keep.")
@click.option(
    "--no-bundled-lexicon",
    "bundled_lexicon",
    flag_value=False,
    default=None,
    help="Do without the bundled dictionary.",
)
@click.option("--templates", type=FILE, metavar="FILE", help="Your own feature templates, or those of CRF++.")
@click.option(
    "--extra-columns",
    is_flag=True,
    default=None,
    help="Learn from the columns between a word and its label too.",
)
@click.option(
    "--named-weights", type=int, metavar="N", help="How many weights to keep names for; 2000 by default."
)
@click.option("--l1", type=float, metavar="X", help="The L1 penalty: more gives a smaller model.")
@click.option("--l2", type=float, metavar="X", help="The L2 penalty: more gives smaller weights.")
@click.option("--epochs", type=int, metavar="N", help="Passes over the data, at most.")
@click.option("--dropout", type=float, metavar="X", help="The share of features hidden at each step.")
@click.option("--margin", type=float, metavar="X", help="The score by which the right label should win.")
@click.option("--rate", type=float, metavar="X", help="The size of the first steps.")
@click.option("--vectors", type=FILE, metavar="FILE", help="Neural: pretrained vectors, as word2vec text.")
@click.option("--dimension", type=int, metavar="N", help="Neural: the width of the embeddings.")
@click.option("--hidden", type=int, metavar="N", help="Neural: the width of a layer.")
@click.option("--layers", type=int, metavar="N", help="Neural: how many layers.")
@click.option("--device", metavar="NAME", help="Neural: cpu, cuda:1...; by default a GPU if there is one.")
@click.option("--order", type=int, metavar="N", help="For method hmm: 2 for bigrams, or 3, the default.")
@click.option("--smoothing/--no-smoothing", default=None, help="For method hmm: off, it uses count ratios.")
@click.option("--unknown-words/--no-unknown-words", default=None, help="For method hmm: guess by spelling.")
@click.option("--states", type=int, metavar="N", help="For kind hmm: how many hidden states to learn.")
@click.option("--iterations", type=int, metavar="N", help="For kind hmm: by default, until it converges.")
@click.option("--pseudocount", type=float, metavar="X", help="For kind hmm: added to every count.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same model; 0 by default.")
@threads_option
def train(kind: str, data: str, output: str, reading: Reading, **given: Any) -> None:
    """Train a model on annotated text.

    \b
    KIND        DATA (plain, .gz or .xz)
    segmenter   words with spaces between them, or any format below
    tagger      CoNLL-U, word/TAG, or a word and its tag on each line
    entities    a token and its BIO tag on each line, or CoNLL-U with NER=
    lemmatizer  CoNLL-U
    hmm         symbols with spaces between them; symbol/STATE for --method counts

    \b
    Examples:
      wenmai train segmenter words.txt -o segmenter.wenmai
      wenmai train tagger train.conllu --held-out dev.conllu -o tagger.wenmai
      wenmai train entities train.bio --lexicon drugs.txt -o drugs.wenmai
    """
    started = time.monotonic()
    options = _chosen(kind, given)
    refuse_to_replace(output, data, given["held_out"], given["lexicon"], given["templates"], given["vectors"])
    check_writable(output)
    if "templates" in options:
        options["templates"] = templates_of(options["templates"], "char" if kind == "segmenter" else "word")
    if options.pop("extra_columns", False) or reads_columns(options.get("templates")):
        reading = reading._replace(extra_columns=True)
    counted = kind == "hmm" and options.get("method") == "counts"  # its states are read as tags are
    sentences = read("tagger" if counted else kind, data, reading)
    if "held_out" in options:
        options["held_out"] = read(kind, options["held_out"], reading)
    with Bars() as bars:
        model = getattr(wenmai, KINDS[kind].name).train(sentences, progress=bars, **options)
    model.described(trained_on=os.path.basename(data)).save(output)

    summary = [f"Trained on {_size(sentences)} in {time.monotonic() - started:.1f} s."]
    if "held_out" in options:
        f1 = model.evaluate(options["held_out"], threads=given["threads"]).f1
        summary.append(f"Held-out {'accuracy' if kind == 'tagger' else 'F1'}: {f1:.2%}.")
    if history := getattr(model, "history", ()):
        summary.append(f"Log likelihood {history[-1]:,.1f} after {len(history) - 1} iterations.")
    summary.append(f"Wrote {printable(output)} ({os.path.getsize(output) / 1e6:.1f} MB).")
    click.echo("\n".join(summary), err=True)


def _chosen(kind: str, given: dict[str, Any]) -> dict[str, Any]:
    """The options that were set. The others are left to the library, which suits them to the data."""
    options = {name: value for name, value in given.items() if value is not None}
    for option in train.params:
        if option.name in options and option.name not in KINDS[kind].options:
            raise click.UsageError(f"{option.opts[0]} does not apply to kind {kind!r}.")
    return options


def _size(sentences: Sentences) -> str:
    counts = {"sentence": len(sentences), "token": sum(map(len, sentences))}
    return " and ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
