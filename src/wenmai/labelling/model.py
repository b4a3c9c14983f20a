"""What taggers and entity recognisers share: an engine that labels words, and how one is trained."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, partial
from itertools import chain
from numbers import Integral
from typing import Any, ClassVar, Self, TypeVar

from wenmai.algorithms.chain import Trellis
from wenmai.core.errors import InputError, StrPath, listed, require
from wenmai.core.model import Model
from wenmai.core.threads import Progress
from wenmai.labelling.engine import Engine
from wenmai.labelling.explanation import NO_PROBABILITIES, Explanation
from wenmai.labelling.given import STATES, GivenObserver, given_columns, names_of
from wenmai.labelling.labeller import Labeller
from wenmai.labelling.observer import Observer
from wenmai.labelling.settings import GIVEN, Corpus, corpora_of
from wenmai.labelling.strongest import Weight
from wenmai.labelling.words import WordObserver
from wenmai.text.columns import Columns
from wenmai.text.lexicon import Entries, Lexicon

Out = TypeVar("Out")
Words = Sequence[str] | Sequence[Collection[str]]  # words, tuples of columns, or ready-made features
Sentence = list[Any]  # of (word, tag), (word, column, ..., tag) or (features, tag)
Data = StrPath | Iterable[Iterable[Sequence[Any]]]

MOST_KNOWN = 40_000  # words whose attributes are worked out in advance


class WordModel(Model[Words, Out]):
    """`words` are the training data's, most frequent first. Each token has `columns` strings.

    With no columns, a token is a dict or a list of ready-made features, as `given` describes.
    """

    _labeller_class: ClassVar[type[Labeller]] = Labeller

    def __init__(self, engine: Engine, lexicon: Lexicon, words: Sequence[str], columns: int = 1) -> None:
        require(isinstance(engine, Engine) and isinstance(lexicon, Lexicon), "not a model's parts")
        require(0 <= columns < 100, "a token can have 99 columns at most")
        require(columns or engine.kind == "crf", "only a linear method takes ready-made features")
        self.engine, self.lexicon, self.words, self.columns = engine, lexicon, tuple(words), columns
        scorer = engine.scorer(lambda names: _observer(names, lexicon, self.words[:MOST_KNOWN], columns))
        self._labeller = self._labeller_class(scorer, columns)

    @classmethod
    def train(
        cls,
        data: Data,
        *,
        method: str = "crf",
        templates: StrPath | Iterable[str] | None = None,
        extra_columns: bool = False,
        lexicon: Lexicon | Entries | None = None,
        bundled_lexicon: bool = True,
        held_out: Data | None = None,
        auxiliary: Iterable[Corpus[Data]] = (),
        threads: int | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> Self:
        """Train on sentences of (word, label), or on a file of them.

        `templates`, a list or a file, replace the stock features. `extra_columns` reads a file's columns
        between the word and the label. `lexicon` is consulted along with the bundled one for the
        data's language. Training stops early when `held_out` data stops improving. `auxiliary` corpora
        add to the data. The other `options` are those of `Settings`, such as `l1`, `l2` and `seed`.
        """
        from wenmai.labelling import stock
        from wenmai.labelling.stock.kit import Kit
        from wenmai.labelling.task import Task
        from wenmai.labelling.template_files import reads_columns, templates_of

        templates = None if templates is None else templates_of(templates)
        read = partial(cls._read, extra_columns=extra_columns or reads_columns(templates))
        corpora = corpora_of(data, auxiliary, read)
        held = None if held_out is None else read(held_out)
        columns = _columns_of(corpora[0].data)
        plain = templates is None and lexicon is None
        require(columns or plain, "these tokens are ready-made features: leave out templates and lexicon")
        same = all(_columns_of(part) == columns for part in [c.data for c in corpora] + [held] if part)
        require(same, "all the training, auxiliary and held-out data must have the same columns")
        counts = Counter(
            item[0] for corpus in corpora if columns for item in chain.from_iterable(corpus.data)
        )
        words = [word for word, _ in counts.most_common()]

        labels, scheme, relabel = cls._labelling([c.data for c in corpora if c.standard is None])
        numbers = {label: number for number, label in enumerate(labels)}

        def encode(sentence: Sentence) -> tuple[Columns, list[int]]:
            tokens = [item[0] for item in sentence] if columns <= 1 else [item[:-1] for item in sentence]
            tags = relabel([item[-1] for item in sentence])
            encoded = Columns(tokens, columns) if columns else given_columns(tokens)
            return encoded, [numbers.get(tag, -1) for tag in tags]

        for corpus in corpora[1:]:
            _check_labels(corpus, relabel, numbers)
        task = Task(
            labels=labels,
            scheme=scheme,
            encode=encode,
            observe=lambda names, chosen: _observer(names, chosen, words, columns),
            atoms=False,
            columns=columns,
            kit=stock.for_words(cls.kind, counts) if columns else Kit([STATES], [], GIVEN, ""),
            corpora=corpora,
            held_out=held,
            templates=templates,
            lexicon=lexicon,
            bundled_lexicon=bundled_lexicon,
            threads=threads,
            progress=progress,
        )
        return cls(*task.learn(method, options), words, columns)

    def __call__(self, words: Words, /) -> Out:
        return self._labeller.one(words)

    def explain(self, words: Words) -> Explanation:
        """The scores, best path and marginals behind the answer."""
        tokens: list[Any] = listed(words, "a list of words")
        trellis = self._labeller.trellis(tokens)
        if self.columns:
            shown = [token if self.columns == 1 else token[0] for token in tokens]
        else:
            shown = [" ".join(names_of(token)) for token in tokens]
        return Explanation(shown, self.engine.labels, trellis, self.engine.probabilistic)

    def nbest(self, words: Words, n: int) -> list[tuple[list[str], float]]:
        """The n best sequences of tags, best first, each with its log probability.

        A method that has no probabilities (svm, perceptron) gives the sequence's `score` in its place.
        """
        from wenmai.algorithms.nbest import nbest

        require(isinstance(n, Integral) and n > 0, f"n must be a whole number from 1, not {n!r}")
        trellis, labels = self._plain_trellis(words), self.engine.labels
        paths = nbest(trellis, n)
        found = [(self._tags_of([labels[s % len(labels)] for s in path]), score) for path, score in paths]
        if not self.engine.probabilistic:
            return found
        return [(tags, min(score - trellis.log_partition, 0.0)) for tags, score in found]

    def score(self, words: Words, tags: Sequence[str]) -> float:
        """The sum of the scores along these tags; minus infinity if the model forbids them."""
        return self._score(self._plain_trellis(words), tags)

    def logprob(self, words: Words, tags: Sequence[str]) -> float:
        """The log probability of these tags, given the words."""
        require(self.engine.probabilistic, NO_PROBABILITIES)
        trellis = self._plain_trellis(words)
        score = self._score(trellis, tags)
        return min(score - trellis.log_partition, 0.0) if score > -math.inf else score

    def strongest(self, n: int = 20, label: str | None = None) -> list[Weight]:
        """The n largest weights, whether for or against, with their features: of all labels, or of one."""
        return self.engine.strongest(n, label)

    def transition(self, *labels: str | None) -> float:
        """Method `hmm`'s probability of the last label after the others; `None` is the start or the end."""
        return self._labeller.scorer.transition(labels)

    def emission(self, label: str, word: str) -> float:
        """Method `hmm`'s probability of the word, given the label."""
        return self._labeller.scorer.emission(label, word)

    def _plain_trellis(self, words: Words) -> Trellis:
        require(self.engine.plain_chain, "this model cannot rank or score whole sequences; a crf can")
        return self.engine.unfolded(self.explain(words).trellis)

    def _score(self, trellis: Trellis, tags: Sequence[str]) -> float:
        from wenmai.algorithms.nbest import path_score

        tags, length = listed(tags, "a list of tags"), len(trellis.path)
        require(len(tags) == length, f"expected a tag for each of the {length} tokens, not {len(tags)} tags")
        require(all(isinstance(tag, str) for tag in tags), "each tag must be a str")
        numbers = {label: number for number, label in enumerate(self.engine.labels)}
        labels = self._labels_of(tags)
        for tag, label in zip(tags, labels, strict=True):
            require(label in numbers, f"this model has no tag {tag!r}; see its `labels`")
        return path_score(trellis, self.engine.states_of([numbers[label] for label in labels]))

    @staticmethod
    def _labels_of(tags: list[str]) -> list[str]:
        """The engine's labels for a user's tags."""
        return tags

    @staticmethod
    def _tags_of(labels: list[str]) -> list[str]:
        return labels

    @staticmethod
    def _read(data: Data, extra_columns: bool) -> list[Sentence]:
        raise NotImplementedError

    @staticmethod
    def _labelling(
        corpora: list[list[Sentence]],
    ) -> tuple[list[str], str | None, Callable[[list[str]], list[str]]]:
        """The CRF's labels, their scheme, and how to write a sentence's tags with them."""
        raise NotImplementedError

    def _split(self, gold: Data) -> tuple[list[Words], list[list[str]], list[list[str]]]:
        """The inputs, the words alone and the right tags."""
        sentences = self._read(gold, self.columns > 1)
        found = _columns_of(sentences)
        require(
            self.columns < 2 or found == self.columns,
            f"the model reads {self.columns} columns before the label, and this data has {found}",
        )
        inputs: list[Any] = [[item[0] if self.columns < 2 else item[:-1] for item in s] for s in sentences]
        words = [[item[0] if found else "" for item in sentence] for sentence in sentences]
        return inputs, words, [[item[-1] for item in sentence] for sentence in sentences]

    @cached_property
    def _seen(self) -> frozenset[str]:
        return frozenset(self.words if self.columns else [""])  # ready-made features have no unseen words

    def _chunk(self, items: list[Words]) -> list[Out]:
        return self._labeller.many(items)

    def _parts(self) -> dict[str, Any]:
        return {"engine": self.engine, "lexicon": self.lexicon, "words": self.words, "columns": self.columns}

    def _summary(self) -> dict[str, Any]:
        return self.engine.info() | {
            "kind": self.kind,
            "columns": self.columns,
            "words": len(self.words),
            "lexicon": len(self.lexicon),
        }


def _observer(names: Sequence[str], lexicon: Lexicon, words: Sequence[str], columns: int) -> Observer:
    return WordObserver(names, lexicon, words, columns) if columns else GivenObserver(names)


def _columns_of(sentences: list[Sentence]) -> int:
    first = sentences[0][0]
    return len(first) - 1 if isinstance(first[0], str) else 0


def _check_labels(
    corpus: Corpus[list[Sentence]], relabel: Callable[[list[str]], list[str]], known: dict[str, int]
) -> None:
    for sentence in corpus.data:
        for tag in set(relabel([item[-1] for item in sentence])) - known.keys():
            raise InputError(
                f"the {corpus.standard} corpus has the label {tag!r}; map it to one of the main data's"
            )
