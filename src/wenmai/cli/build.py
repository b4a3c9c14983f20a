"""`wenmai build`: a dictionary to a model file."""

import os

import click

from wenmai.cli.models import Additions, load_kind, patterns_of
from wenmai.cli.output import check_writable, refuse_to_replace
from wenmai.display.terminal import printable
from wenmai.entities import EntityRecognizer
from wenmai.segment import Segmenter

FILE = click.Path(readable=False)


@click.command()
@click.argument("kind", type=click.Choice(["segmenter", "entities"]), metavar="KIND")
@click.argument("dictionary", type=FILE, required=False)
@click.option("-o", "--output", required=True, type=FILE, metavar="MODEL", help="The model file to write.")
@click.option("--method", metavar="NAME", help="One of the methods above; by default the first.")
@click.option("--words", multiple=True, type=FILE, metavar="FILE", help="Words to add to a segmenter.")
@click.option("--pattern", multiple=True, metavar="KIND=REGEX", help="A kind of token or entity. Repeatable.")
@click.option("--over", metavar="MODEL", help="An entity model to lay the names and patterns over.")
@click.option("--force", is_flag=True, help="Let added words, or names, break up longer ones.")
@click.option("--by-letter", is_flag=True, help="Make a segmenter cut runs of letters in any script.")
def build(
    kind: str,
    dictionary: str | None,
    output: str,
    method: str | None,
    words: tuple[str, ...],
    pattern: tuple[str, ...],
    over: str | None,
    force: bool,
    by_letter: bool,
) -> None:
    """Make a model from a dictionary, without training.

    \b
    KIND       DICTIONARY                       Methods
    segmenter  words, perhaps with frequencies  probable, forward, backward,
               (by default the bundled ones)    bidirectional, fewest, jieba
    entities   a name, a tab and its type       forward, backward, fewest

    \b
    Examples:
      wenmai build segmenter words.txt --method forward -o segmenter.wenmai
      wenmai build segmenter --method jieba --words userdict.txt -o jieba.wenmai
      wenmai build entities drugs.tsv --pattern 'DOSE=\\d+mg' --over zh/entities -o drugs.wenmai
    """
    foreign = {"--over": over} if kind == "segmenter" else {"--words": words, "--by-letter": by_letter}
    for option in filter(foreign.get, foreign):
        raise click.UsageError(f"{option} does not apply to kind {kind!r}.")
    refuse_to_replace(output, dictionary, over, *words)
    check_writable(output)
    model: Segmenter | EntityRecognizer
    if kind == "segmenter":
        additions = Additions(words, force, pattern)
        model = Segmenter.from_dictionary(dictionary, method=method or "probable", by_letter=by_letter)
        model = additions.added_to(model)
    else:
        model = _recognizer(dictionary, method or "forward", patterns_of(pattern), over, force)
    model.save(output)
    click.echo(f"Wrote {printable(output)} ({os.path.getsize(output) / 1e6:.1f} MB).", err=True)


def _recognizer(
    names: str | None, method: str, patterns: dict[str, str], over: str | None, force: bool
) -> EntityRecognizer:
    if not (names or patterns):
        raise click.UsageError("Give a DICTIONARY of names, a --pattern, or both.")
    if over:
        below: EntityRecognizer = load_kind(over, ("entities",))
        return below.with_dictionary(names or {}, method=method, force=force, patterns=patterns)
    if force:
        raise click.UsageError("--force applies to names laid over a model: name one with --over.")
    return EntityRecognizer.from_dictionary(names, method=method, patterns=patterns)
