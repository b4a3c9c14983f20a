"""Precision, recall and F1.

Words, tags and entities are all scored as labelled spans: a prediction is correct if the gold sentence has a
span with the same start, end and label.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import eq
from typing import Any
from unicodedata import east_asian_width

from wenmai.core.errors import InputError
from wenmai.formats.bio import Span, tags_of

Known = Callable[[str], bool] | None  # whether training saw a word
Spans = Sequence[Collection[Span]]
Sentences = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Score:
    """Counts of spans, and the fractions that follow from them. A fraction of nothing is 0."""

    correct: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        return _share(self.correct, self.predicted)

    @property
    def recall(self) -> float:
        return _share(self.correct, self.gold)

    @property
    def f1(self) -> float:
        return _share(2 * self.correct, self.predicted + self.gold)

    def to_dict(self) -> dict[str, Any]:
        """The fractions and counts as JSON values."""
        return {
            name: getattr(self, name)
            for name in ("precision", "recall", "f1", "correct", "predicted", "gold")
        }


@dataclass(frozen=True, repr=False)
class Report(Score):
    """The score over all labels (the micro average), and that of each label."""

    labels: Mapping[str, Score]
    accuracy: float | None = None
    unseen_recall: float | None = None  # None if nothing is unseen, or it is not known what is
    unseen_rate: float | None = None  # the share of gold spans that are unseen

    def to_dict(self) -> dict[str, Any]:
        """The report as JSON values."""
        extras = {name: getattr(self, name) for name in ("accuracy", "unseen_recall", "unseen_rate")}
        labels = {label: score.to_dict() for label, score in self.labels.items()}
        return {**super().to_dict(), **extras, "labels": labels}

    def __repr__(self) -> str:
        return f"Report(precision={self.precision:.4f}, recall={self.recall:.4f}, f1={self.f1:.4f})"

    def __str__(self) -> str:
        rows = [*self.labels.items(), ("all", self)] if len(self.labels) > 1 else [*self.labels.items()]
        width = max((_width(label) for label, _ in rows), default=0)
        lines = [f"{'':{width}}  precision   recall       F1     gold"]
        for label, score in rows:
            figures = f"{score.precision:11.2%}{score.recall:9.2%}{score.f1:9.2%}{score.gold:9,}"
            lines.append(label + " " * (width - _width(label)) + figures)
        if self.accuracy is not None:
            lines.append(f"accuracy {self.accuracy:.2%}")
        if self.unseen_recall is not None:
            lines.append(f"recall on unseen {self.unseen_recall:.2%} ({self.unseen_rate:.2%} of gold)")
        return "\n".join(lines)


def score_spans(
    gold: Spans, predicted: Spans, *, unseen: Spans | None = None, accuracy: float | None = None
) -> Report:
    """Score each sentence's (start, end, label) spans. `unseen` holds the gold spans that are new."""
    _same_count(gold, predicted, "predicted")
    if unseen is not None:
        _same_count(gold, unseen, "of unseen spans")
    # Multisets, since a tree can have two brackets with one span and one label.
    wanted, given = _counted(gold), _counted(predicted)
    right = wanted & given
    counts = [Counter(span[-1] for span in spans.elements()) for spans in (right, given, wanted)]
    labels = {label: Score(*(count[label] for count in counts)) for label in sorted(counts[1] | counts[2])}
    unseen_recall = unseen_rate = None
    if unseen is not None:
        new = _counted(unseen) & wanted
        unseen_rate = _share(new.total(), wanted.total())
        unseen_recall = (new & right).total() / new.total() if new else None
    return Report(right.total(), given.total(), wanted.total(), labels, accuracy, unseen_recall, unseen_rate)


def score_words(gold: Sentences, predicted: Sentences, known: Known = None) -> Report:
    """Score a segmentation by character offsets. Accuracy is that of the characters' BMES labels."""
    _same_count(gold, predicted, "predicted")
    wanted, given = [_word_spans(words) for words in gold], [_word_spans(words) for words in predicted]
    lengths = [spans[-1][1] if spans else 0 for spans in wanted]
    for number, (length, spans) in enumerate(zip(lengths, given, strict=True), 1):
        if (found := spans[-1][1] if spans else 0) != length:
            raise InputError(f"sentence {number} has {length} gold characters but {found} predicted")
    unseen = None
    if known is not None:
        unseen = [
            [span for span, word in zip(spans, filter(str.strip, words), strict=True) if not known(word)]
            for spans, words in zip(wanted, gold, strict=True)
        ]
    return score_spans(wanted, given, unseen=unseen, accuracy=_accuracy(wanted, given, lengths, "BIOES"))


def score_tags(gold: Sentences, predicted: Sentences, words: Sentences, known: Known = None) -> Report:
    """Score one tag a word."""
    _same_lengths(gold, predicted, "predicted")
    _same_lengths(gold, words, "words")
    wanted, given = (
        [[(i, i + 1, tag) for i, tag in enumerate(tags)] for tags in s] for s in (gold, predicted)
    )
    right = sum(sum(map(eq, *pair)) for pair in zip(gold, predicted, strict=True))
    accuracy = _share(right, sum(map(len, gold)))
    return score_spans(wanted, given, unseen=_unseen(wanted, words, known), accuracy=accuracy)


def score_entities(gold: Spans, predicted: Spans, words: Sentences, known: Known = None) -> Report:
    """Score spans of tokens. One is unseen if any of its words is. Accuracy is that of the BIO tags."""
    _same_count(gold, predicted, "predicted")
    _same_count(gold, words, "of words")
    accuracy = _accuracy(gold, predicted, [len(sentence) for sentence in words], "BIO")
    return score_spans(gold, predicted, unseen=_unseen(gold, words, known), accuracy=accuracy)


def _counted(sentences: Spans) -> Counter[tuple[int, int, int, str]]:
    return Counter(
        (number, start, end, label) for number, spans in enumerate(sentences) for start, end, label in spans
    )


def _word_spans(words: Sequence[str]) -> list[Span]:
    ends = accumulate((len("".join(word.split())) for word in words), initial=0)
    return [(start, end, "word") for start, end in pairwise(ends) if start < end]


def _unseen(gold: Spans, words: Sentences, known: Known) -> Spans | None:
    if known is None:
        return None
    return [
        [span for span in spans if not all(map(known, sentence[span[0] : span[1]]))]
        for spans, sentence in zip(gold, words, strict=True)
    ]


def _accuracy(gold: Spans, predicted: Spans, lengths: list[int], scheme: str) -> float:
    return _share(sum(map(eq, _tags(gold, lengths, scheme), _tags(predicted, lengths, scheme))), sum(lengths))


def _tags(sentences: Spans, lengths: list[int], scheme: str) -> Iterator[str]:
    for number, (spans, length) in enumerate(zip(sentences, lengths, strict=True), 1):
        try:
            yield from tags_of(spans, length, scheme)
        except InputError as error:
            raise InputError(f"sentence {number}: {error}") from None


def _same_count(gold: Sized, other: Sized, name: str) -> None:
    if len(gold) != len(other):
        unmatched = min(len(gold), len(other)) + 1
        raise InputError(
            f"{len(gold)} gold sentences but {len(other)} {name}: sentence {unmatched} has no match"
        )


def _same_lengths(gold: Sentences, other: Sentences, name: str) -> None:
    _same_count(gold, other, name)
    for number, (tags, items) in enumerate(zip(gold, other, strict=True), 1):
        if len(tags) != len(items):
            raise InputError(f"sentence {number} has {len(tags)} gold tags but {len(items)} {name}")


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0


def _width(text: str) -> int:
    """The columns that the text fills on a terminal."""
    return sum(1 + (east_asian_width(character) in "WF") for character in text)
