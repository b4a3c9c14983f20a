"""What `train` and `evaluate` know of each kind of model. A new kind is a new entry in `KINDS`."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import accumulate
from typing import Any, NamedTuple

import click

import wenmai
from wenmai.cli.models import written_symbols
from wenmai.cli.options import encoding_option, gathered
from wenmai.core.errors import FileError, InputError
from wenmai.entities.spelt import reads_characters, reads_words
from wenmai.formats import corpus
from wenmai.formats.bio import spans_of
from wenmai.formats.layouts import LAYOUTS
from wenmai.metrics import Report, score_spans
from wenmai.text.tagsets import part_of_speech

Sentences = list[list[Any]]


class Reading(NamedTuple):
    """How to read annotated files."""

    layout: str | None
    column: str | None
    encoding: str | None
    extra_columns: bool = False


reads_annotations = gathered(
    "reading",
    lambda layout, column, encoding: Reading(layout, column, encoding),
    click.option(
        "--layout",
        "--data-format",
        type=click.Choice(LAYOUTS),
        help="The data's format, if it is not recognised.",
    ),
    click.option(
        "--column",
        type=click.Choice(["upos", "xpos"]),
        help="A tagger's tags: universal (the default) or fine.",
    ),
    encoding_option,
)


class Kind(NamedTuple):
    """`name` is the class's in `wenmai`, and `options` are those of its `train` that the command may set."""

    name: str
    read: Callable[[str, Reading], Sentences]
    score: Callable[[Any, Sentences, Reading, int | None], Report]
    options: Collection[str]


def read(kind: str, path: str, reading: Reading) -> Sentences:
    """The sentences of a file, as a model of this kind takes them."""
    if reading.column and kind != "tagger":
        raise click.UsageError(f"--column is for a tagger, and does not apply to kind {kind!r}.")
    return KINDS[kind].read(path, reading)


def _words(path: str, reading: Reading) -> Sentences:
    return corpus.read_words(path, format=reading.layout, encoding=reading.encoding)


def _symbols(path: str, reading: Reading) -> Sentences:
    return corpus.read_symbols(path, format=reading.layout, encoding=reading.encoding)


def _tags(path: str, reading: Reading) -> Sentences:
    column = reading.column or "upos"
    return corpus.read_tagged(
        path,
        column=column,
        format=reading.layout,
        encoding=reading.encoding,
        extra_columns=reading.extra_columns,
    )


def _entities(path: str, reading: Reading) -> Sentences:
    return corpus.read_entities(
        path, format=reading.layout, encoding=reading.encoding, extra_columns=reading.extra_columns
    )


def _lemmas(path: str, reading: Reading) -> Sentences:
    if reading.layout not in (None, "conllu"):
        raise click.UsageError("Lemmas are read only from CoNLL-U: leave out --layout.")
    sentences = corpus.read_lemmas(path, encoding=reading.encoding)
    try:
        for pos in dict.fromkeys(pos for sentence in sentences for _, pos, _ in sentence if pos != "_"):
            part_of_speech(pos)
    except InputError as error:
        raise FileError(str(error), path) from None
    return sentences


def _score_words(model: Any, gold: Sentences, reading: Reading, threads: int | None) -> Report:
    return model.evaluate(gold, threads=threads)


def _score_tags(model: Any, gold: Sentences, reading: Reading, threads: int | None) -> Report:
    fine = reading.column == "xpos" and model.fine is not None
    labels = (model.fine if fine else model).labels
    counts = Counter(tag for sentence in gold for *_, tag in sentence)
    # Unrelated tag sets still share a rare name or two: SYM is both a universal tag and a Penn one.
    if 20 * sum(counts[label] for label in labels) < counts.total():
        other = "upos" if reading.column == "xpos" else "xpos"
        raise _mismatch(counts, labels, f"try --column {other}, or a model trained on these tags")
    return model.evaluate(gold, fine=fine, threads=threads)


def _score_entities(model: Any, gold: Sentences, reading: Reading, threads: int | None) -> Report:
    counts = Counter(tag[2:] for sentence in gold for *_, tag in sentence if tag != "O")
    if counts and counts.keys().isdisjoint(model.labels):
        raise _mismatch(counts, model.labels, "rename them, or use a model trained on these types")
    tokens = Counter(item[0] for sentence in gold for item in sentence)
    if (
        model.columns == 1
        and reads_words(model.words)
        and reads_characters([token for token, _ in tokens.most_common()])
    ):
        return _score_by_offsets(model, gold, threads)
    return model.evaluate(gold, threads=threads)


def _score_by_offsets(model: Any, gold: Sentences, threads: int | None) -> Report:
    """Score a model of words on gold data of characters, which the bundled segmenter first joins."""
    cuts = [wenmai.tokenize("".join(token for token, _ in sentence)) for sentence in gold]
    mentions = model.batch([[word.text for word in words] for words in cuts], threads)
    wanted, found = [], []
    for sentence, words, given in zip(gold, cuts, mentions, strict=True):
        offsets = list(accumulate((len(token) for token, _ in sentence), initial=0))
        spans = spans_of([tag for _, tag in sentence])
        wanted.append([(offsets[start], offsets[end], label) for start, end, label in spans])
        found.append([(words[start].start, words[end - 1].end, label) for start, end, label in given])
    return score_spans(wanted, found)


def _score_lemmas(model: Any, gold: Sentences, reading: Reading, threads: int | None) -> Report:
    return model.evaluate(gold)


def _score_states(model: Any, gold: Sentences, reading: Reading, threads: int | None) -> Report:
    symbols = written_symbols(model)
    return model.evaluate(
        [[(symbols.get(x, x), state) for x, state in pairs] for pairs in gold], threads=threads
    )


def _mismatch(counts: Counter[str], labels: Collection[str], remedy: str) -> InputError:
    def some(names: Collection[str]) -> str:
        return " ".join(list(names)[:5]) + " ..." * (len(names) > 5)

    theirs = some([label for label, _ in counts.most_common()])
    ours = some(sorted(labels, key=lambda label: not label[:1].isalpha()))
    return InputError(f"its labels ({theirs}) are not the model's ({ours}): {remedy}")


_ANY = ("method", "seed", "threads")
_CRF: tuple[str, ...] = (*_ANY, "held_out", "lexicon", "bundled_lexicon", "templates")
_CRF += ("l1", "l2", "epochs", "dropout", "margin", "rate", "named_weights")
_CRF += ("vectors", "dimension", "hidden", "layers", "device")
_CRF += ("order", "smoothing", "unknown_words")

KINDS = {
    "segmenter": Kind("Segmenter", _words, _score_words, _CRF),
    "tagger": Kind("Tagger", _tags, _score_tags, (*_CRF, "extra_columns")),
    "entities": Kind("EntityRecognizer", _entities, _score_entities, (*_CRF, "extra_columns")),
    "lemmatizer": Kind("Lemmatizer", _lemmas, _score_lemmas, _ANY),
    "hmm": Kind("HMM", _symbols, _score_states, (*_ANY, "states", "iterations", "pseudocount")),
}
