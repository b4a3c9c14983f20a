"""`wenmai cut`: text to words."""

import click

from wenmai.cli.models import Additions, load_kind, takes_additions
from wenmai.cli.options import threads_option
from wenmai.cli.output import Output, writes
from wenmai.cli.texts import Answer, Texts, reads_texts
from wenmai.core.threads import map_chunks
from wenmai.segment import Segmenter
from wenmai.text.tokens import Token


@click.command()
@reads_texts
@writes("table", "text", "jsonl", "conllu", usual="text")
@click.option("-m", "--model", metavar="MODEL", help="A segmenter: a file or a bundled name.")
@click.option(
    "--method",
    metavar="NAME",
    help="Cut by a dictionary alone: probable, forward, backward, bidirectional, fewest or jieba.",
)
@click.option(
    "--dictionary",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Use this in place of the bundled one.",
)
@takes_additions
@click.option("--search", is_flag=True, help="Add the words inside words, for a search index.")
@threads_option
def cut(
    texts: Texts,
    output: Output,
    model: str | None,
    method: str | None,
    dictionary: str | None,
    additions: Additions,
    search: bool,
    threads: int | None,
) -> None:
    """Cut text into words.

    Reads FILES (plain, .gz or .xz), standard input or -t TEXT. Each line is one text, and gives one line of
    text or jsonl.

    \b
    Examples:
      wenmai cut -t 南京市长江大桥
      wenmai cut reviews.txt.gz --words brands.txt -o words.txt
      wenmai cut --method forward --dictionary words.txt -t 研究生命起源
      cat titles.txt | wenmai cut --search --format jsonl
    """
    if search and output.format == "conllu":
        raise click.UsageError("--search gives words that overlap, which CoNLL-U cannot hold: use jsonl.")
    output.refuse_to_replace(model, dictionary, *additions.dictionaries)
    if method is None and dictionary is None:
        loaded = load_kind("zh/segmenter" if model is None else model, ("segmenter", "pipeline"))
    elif model is None:
        loaded = Segmenter.from_dictionary(dictionary, method=method or "probable")
    else:
        raise click.UsageError("A model has its own method and words: leave out --method and --dictionary.")
    segmenter = additions.added_to(getattr(loaded, "segmenter", loaded))
    texts.stream(_answer(segmenter, search, threads, output), output)


def _answer(segmenter: Segmenter, search: bool, threads: int | None, output: Output) -> Answer:
    def words(block: list[str]) -> list[list[str]]:
        if not search:
            return segmenter.batch(block, threads)
        return map_chunks(lambda part: [segmenter(text, search=True) for text in part], block, threads)

    def tokens(block: list[str]) -> list[list[Token]]:
        return map_chunks(lambda part: [segmenter.tokenize(t, search=search) for t in part], block, threads)

    if output.format == "text":
        from wenmai.display import plain

        return lambda block, first: plain.words(words(block))
    from wenmai.display import conllu, jsonl, table

    answers: dict[str, Answer] = {
        "table": lambda block, first: table.tokens(block, tokens(block), output.colour),
        "jsonl": lambda block, first: jsonl.tokens(block, tokens(block)),
        "conllu": lambda block, first: conllu.tokens(block, tokens(block), first),
    }
    return answers[output.format]
