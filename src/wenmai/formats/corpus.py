"""Training and gold data, from a file or from Python, as checked lists of sentences.

The `read_` functions take a file in one of four layouts, recognised or named by `format`: "conllu",
"columns", "slashed" or "words". The `_of` functions take whatever a user gives a model as `data`.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain, groupby
from sys import intern
from typing import Any, TypeVar, cast

from wenmai.core.errors import FileError, InputError, InputTypeError, StrPath, listed, require
from wenmai.formats.bio import parts_of, spans_of, tags_of
from wenmai.formats.layouts import Corpus, Item, TagCheck

Tagged = list[list[tuple[str, str]]]
T = TypeVar("T")

_FORM, _MISC = 1, 9
_FIELDS = {"upos": 3, "xpos": 4, "lemma": 2}
_WORD_TAG = re.compile(r"[BIMES]([-_].+)?|[bimes]")
_MISC_ENTITY = re.compile(r"(?:^|\|)(?:NER|NE|ner|name)=([^|]+)")


def read_words(path: StrPath, *, format: str | None = None, encoding: str | None = None) -> list[list[str]]:
    """The words of each sentence. Characters labelled B, M, E and S are joined into words."""
    corpus = Corpus(path, format, encoding, tagged=False)
    if corpus.layout == "words":
        return _unlabelled(corpus, format)
    items = _items(corpus)
    if corpus.layout != "conllu" and _spells_words(items):
        return [_joined(sentence) for sentence in items]
    return [[item[0] for item in sentence] for sentence in items]


def read_symbols(path: StrPath, *, format: str | None = None, encoding: str | None = None) -> list[list[str]]:
    """An HMM's sequences, without any states that the file gives them."""
    corpus = Corpus(path, format, encoding, symbols=True)
    if corpus.layout == "words":
        return _unlabelled(corpus, format)
    return [[item[0] for item in sequence] for sequence in _items(corpus)]


def read_tagged(
    path: StrPath,
    *,
    column: str = "upos",
    format: str | None = None,
    encoding: str | None = None,
    extra_columns: bool = False,
) -> Tagged:
    """Sentences of (word, tag). In CoNLL-U, `column` picks "upos", "xpos" or "lemma".

    With `extra_columns`, an item also has the cells of a column file between its word and its tag.
    """
    require(column in tuple(_FIELDS), f"the column is 'upos', 'xpos' or 'lemma', not {column!r}")
    corpus = Corpus(path, format, encoding)
    if extra_columns:
        return cast(Tagged, _rows(corpus, _any_tag))
    return cast(Tagged, _annotated(corpus, column) if corpus.layout == "conllu" else _pairs(corpus, _any_tag))


def read_entities(
    path: StrPath, *, format: str | None = None, encoding: str | None = None, extra_columns: bool = False
) -> Tagged:
    """Sentences of (token, BIO tag), from tags in BIO, IOB1, BIOES, BILOU or BMES."""
    corpus = Corpus(path, format, encoding)
    if extra_columns:
        sentences = _rows(corpus, _entity_tag)
    else:
        sentences = _misc_entities(corpus) if corpus.layout == "conllu" else _pairs(corpus, _entity_tag)
    return cast(Tagged, [_as_bio(sentence) for sentence in sentences])


def read_lemmas(path: StrPath, *, encoding: str | None = None) -> list[list[tuple[str, str, str]]]:
    """Sentences of (word, UPOS, lemma), from CoNLL-U."""
    sentences = _annotated(Corpus(path, "conllu", encoding), "upos", "lemma")
    return cast(list[list[tuple[str, str, str]]], sentences)


def words_of(data: StrPath | Iterable[Iterable[str]]) -> list[list[str]]:
    """The sentences of a file, or of an iterable of lists of words."""
    if isinstance(data, str | os.PathLike):
        return read_words(data)
    sentences = []
    for number, words in _numbered(data, "a list of words"):
        _check_strings(words, number, "a word")
        sentences.append(words)
    return sentences


def tagged_of(
    data: StrPath | Iterable[Iterable[Iterable[Any]]], column: str = "upos", extra_columns: bool = False
) -> Tagged:
    """The sentences of a file, or of lists of (word, tag), (word, extra, ..., tag) or (features, tag)."""
    if isinstance(data, str | os.PathLike):
        return read_tagged(data, column=column, extra_columns=extra_columns)
    return cast(Tagged, [sentence for _, sentence in _numbered_items(data)])


def entities_of(data: StrPath | Iterable[Iterable[Iterable[Any]]], extra_columns: bool = False) -> Tagged:
    """As `tagged_of`, for entity tags in any scheme, which become BIO."""
    if isinstance(data, str | os.PathLike):
        return read_entities(data, extra_columns=extra_columns)
    sentences = []
    for number, sentence in _numbered_items(data):
        try:
            for tag in dict.fromkeys(item[-1] for item in sentence):
                _entity_tag(tag)
        except InputError as error:
            raise InputError(f"sentence {number}: {error}") from None
        sentences.append(_as_bio(sentence))
    return cast(Tagged, sentences)


def _some(sentences: list[T], corpus: Corpus) -> list[T]:
    if not sentences:
        raise FileError("there are no sentences in it: check that this is the right file", corpus.path)
    return sentences


def _unlabelled(corpus: Corpus, format: str | None) -> list[list[str]]:
    sentences = _some(corpus.words(), corpus)
    return sentences if format or any(len(words) > 1 for words in sentences) else _one_column(corpus)


def _items(corpus: Corpus) -> list[list[Item]]:
    return _some(corpus.conllu(_FORM), corpus) if corpus.layout == "conllu" else _pairs(corpus, _any_tag)


def _one_column(corpus: Corpus) -> list[list[str]]:
    """A file with no space in any line: a word a line with blank lines between sentences, or raw text."""
    runs = groupby(map(str.strip, corpus.lines), bool)
    sentences = [list(map(intern, run)) for filled, run in runs if filled]
    lengths = list(map(len, chain.from_iterable(sentences)))
    if sum(lengths) > 6 * len(lengths):
        raise FileError("no line is cut into words: put spaces between the words", corpus.path)
    return sentences if len(sentences) > 1 else corpus.words()


def _pairs(corpus: Corpus, check: TagCheck) -> list[list[Item]]:
    if corpus.layout == "words":
        _some(corpus.words(), corpus)
        raise FileError(
            "found words but no tags: write word/TAG, or a word and its tag on each line; "
            "if it has tags, name its format ('columns' or 'slashed')",
            corpus.path,
            next(number for number, line in enumerate(corpus.lines, 1) if line.strip()),
        )
    return _some(corpus.slashed(check) if corpus.layout == "slashed" else corpus.columns(check), corpus)


def _rows(corpus: Corpus, check: TagCheck) -> list[list[Item]]:
    sentences = _some(corpus.columns(check, extra=True), corpus) if corpus.layout == "columns" else None
    if not sentences or len(sentences[0][0]) < 3:
        raise FileError(
            "it has no extra columns: write a word, the other columns and a label on each line; "
            "if it has them, name its format ('columns')",
            corpus.path,
        )
    return sentences


def _annotated(corpus: Corpus, *columns: str) -> list[list[Item]]:
    sentences = _some(corpus.conllu(_FORM, *(_FIELDS[column] for column in columns)), corpus)
    for index, column in enumerate(columns, 1):
        if all(item[index] == "_" for item in chain.from_iterable(sentences)):
            raise FileError(f"its {column} column holds only _: choose another column or file", corpus.path)
    return sentences


def _misc_entities(corpus: Corpus) -> list[list[Item]]:
    """Entity tags from CoNLL-U's last field, where they are written `NER=B-PER`."""
    sentences = _some(corpus.conllu(_FORM, _MISC), corpus)
    fields = dict.fromkeys(misc for _, misc in chain.from_iterable(sentences))
    tags = {misc: found[1] for misc in fields if (found := _MISC_ENTITY.search(misc))}
    if not tags:
        raise FileError(
            "this CoNLL-U has no entities: add NER=B-PER and so on to its last field", corpus.path
        )
    for misc, tag in tags.items():
        try:
            _entity_tag(tag)
        except InputError as error:
            number = next(n for n, line in enumerate(corpus.lines, 1) if line.rstrip().endswith(misc))
            raise FileError(str(error), corpus.path, number) from None
    return [[(word, tags.get(misc, "O")) for word, misc in sentence] for sentence in sentences]


def _any_tag(tag: str) -> None:
    pass


def _entity_tag(tag: str) -> None:
    if tag != "O" and not parts_of(tag)[1]:
        raise InputError(f"the tag {tag!r} has no label: write {tag}-PER, for example")


def _as_bio(sentence: list[Item]) -> list[Item]:
    given = [item[-1] for item in sentence]
    tags = tags_of(spans_of(given), len(given))
    return (
        sentence if tags == given else [(*item[:-1], tag) for item, tag in zip(sentence, tags, strict=True)]
    )


def _spells_words(sentences: list[list[Item]]) -> bool:
    """Whether the labels place characters in words. PKU's parts of speech include b, m, e and s too."""
    items = set(chain.from_iterable(sentences))
    tags = {tag for _, tag in items}
    characters = sum(len(word) == 1 for word, _ in items)
    return all(map(_WORD_TAG.fullmatch, tags)) and 2 * characters > len(items)


def _joined(sentence: list[Item]) -> list[str]:
    spans = spans_of(tag[0].upper() for _, tag in sentence)
    return ["".join([item[0] for item in sentence[start:end]]) for start, end, _ in spans]


def _numbered(data: Iterable[Any], expected: str) -> Iterator[tuple[int, list[Any]]]:
    """The sentences that are not empty, each with its number, counted from 1."""
    sentences = listed(data, f"a path, or sentences that are each {expected}")
    found = False
    for number, sentence in enumerate(sentences, 1):
        if items := listed(sentence, f"sentence {number} to be {expected}"):
            found = True
            yield number, items
    require(found, "there are no sentences in the data: a generator can be read only once")


def _numbered_items(data: Iterable[Any]) -> Iterator[tuple[int, list[Item]]]:
    width, ready_made = 0, None
    for number, items in _numbered(data, "a list of (word, tag) pairs"):
        for item in items:
            if not isinstance(item, tuple | list) or len(item) < 2:
                raise InputTypeError(f"sentence {number}: expected a (word, tag) pair, not {item!r:.40}")
            if len(item) != (width := width or len(item)):
                raise InputError(f"sentence {number}: {item!r:.40} should have {width} parts, like the first")
        if ready_made is None:
            ready_made = width == 2 and isinstance(items[0][0], Mapping | list | tuple | Set)
        texts = [tag for _, tag in items] if ready_made else list(chain.from_iterable(items))
        _check_strings(texts, number, "a word or tag")
        yield number, list(map(tuple, items))


def _check_strings(texts: list[Any], number: int, name: str) -> None:
    try:
        if all(map(str.strip, texts)):
            return
    except TypeError:
        wrong = next(text for text in texts if not isinstance(text, str))
        raise InputTypeError(f"sentence {number}: {name} must be a str, not {wrong!r:.40}") from None
    raise InputError(f"sentence {number}: {name} is empty or only white space: remove it")
