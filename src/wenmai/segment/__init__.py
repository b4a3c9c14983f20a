"""Cutting text in any mix of scripts into tokens."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, cast

from wenmai.core.errors import InputError, InputTypeError, StrPath, listed, require
from wenmai.core.model import Model
from wenmai.core.threads import Progress, reporter, thread_count
from wenmai.labelling.engine import Engine
from wenmai.segment.attributes import CharacterObserver
from wenmai.segment.cutter import Cutter, QuickCall
from wenmai.segment.joiner import LABELS, Joiner
from wenmai.segment.patterns import Patterns
from wenmai.segment.search import search_tokens
from wenmai.segment.userwords import UserWords
from wenmai.text.characters import fold, scripts_of
from wenmai.text.lexicon import Entries, Lexicon
from wenmai.text.regexes import sources_of
from wenmai.text.tokens import Token

if TYPE_CHECKING:
    from wenmai.labelling.explanation import Explanation
    from wenmai.labelling.settings import Corpus
    from wenmai.labelling.strongest import Weight
    from wenmai.metrics import Report

Data = StrPath | Iterable[Iterable[str]]

COUNTED = (
    "forward",
    "backward",
    "bidirectional",
    "fewest",
    "probable",
)  # methods that train by counting words


class Segmenter(QuickCall, Model[str, list[str]]):
    """Text to words. Rules cut what is not Chinese, and a CRF cuts what is.

    >>> segmenter = Segmenter.train([["我们", "喜欢", "茶"], ["他们", "喜欢", "咖啡"]])
    >>> segmenter("他们喜欢茶")
    ['他们', '喜欢', '茶']

    A call gives the tokens' texts, and whitespace is never one. `search=True` adds the words inside words.
    `words` are the training data's. `user_words` and `forced_words` map keys to tags ("" for none).
    """

    kind = "segmenter"

    def __init__(
        self,
        engine: Engine,
        lexicon: Lexicon,
        words: Sequence[str],
        by_letter: bool = False,
        user_words: Mapping[str, str] | None = None,
        forced_words: Iterable[str] = (),
        patterns: Mapping[str, str] | None = None,
    ) -> None:
        require(isinstance(engine, Engine) and isinstance(lexicon, Lexicon), "not a segmenter's parts")
        self.engine, self.lexicon, self.words = engine, lexicon, tuple(words)
        self._joiner = Joiner(engine.scorer(lambda names: CharacterObserver(names, lexicon)), by_letter)
        self._by_letter = by_letter
        self._customise(dict(user_words or {}), frozenset(forced_words), dict(patterns or {}))

    @classmethod
    def train(
        cls,
        data: Data,
        *,
        method: str = "crf",
        templates: StrPath | Iterable[str] | None = None,
        lexicon: Lexicon | Entries | None = None,
        bundled_lexicon: bool = True,
        held_out: Data | None = None,
        auxiliary: "Iterable[Corpus[Data]]" = (),
        threads: int | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> Self:
        """Train on lists of words, or on a file of them. The options are those of `Tagger.train`.

        If the data is not mostly Chinese, the model learns to cut between letters too. The methods of
        `from_dictionary`, but for `jieba`, take their dictionary from the data.
        """
        from wenmai.formats.corpus import words_of
        from wenmai.labelling.settings import corpora_of
        from wenmai.labelling.task import METHODS, Task
        from wenmai.labelling.template_files import templates_of
        from wenmai.segment.atoms import labelled
        from wenmai.segment.stock import KIT
        from wenmai.text.matching import LONGEST_ENTRY

        known = [*METHODS, *COUNTED]
        require(
            method != "jieba", "the method 'jieba' is not trained; use `from_dictionary` or `wenmai build`"
        )
        require(method in known, f"unknown method {method!r}; use one of {', '.join(known)}")

        corpora = corpora_of(data, auxiliary, words_of)
        counts = Counter(chain.from_iterable(corpora[0].data))
        han, others = scripts_of(counts)
        by_letter = han < 2 * others  # Japanese has about as many words in kana as in Han

        if method in COUNTED:
            given = {"templates": templates, "lexicon": lexicon, "held_out": held_out, **options}
            given |= {"auxiliary": corpora[1:] or None}
            for name in [name for name, value in given.items() if value is not None and name != "seed"]:
                raise InputError(f"{name} does not apply to the method {method!r}, which only counts words")
            thread_count(threads)
            reporter(progress)("counting", 1, 1)
            words = {word: count for word, count in counts.items() if len(word) <= LONGEST_ENTRY}
            return cast(Self, cls.from_dictionary(words, method=method, by_letter=by_letter))

        task = Task[list[str]](
            labels=LABELS,
            scheme="BMES",
            encode=lambda words: labelled(words, by_letter),
            observe=CharacterObserver,
            atoms=True,
            kit=KIT,
            corpora=corpora,
            held_out=None if held_out is None else words_of(held_out),
            templates=None if templates is None else templates_of(templates, "char"),
            lexicon=lexicon,
            bundled_lexicon=bundled_lexicon and not by_letter,
            threads=threads,
            progress=progress,
        )
        return cls(*task.learn(method, options), [word for word, _ in counts.most_common()], by_letter)

    @staticmethod
    def from_dictionary(
        words: StrPath | Iterable[str] | Mapping[str, float] | None = None,
        *,
        method: str = "probable",
        by_letter: bool = False,
    ) -> "Segmenter":
        """Cut by a dictionary alone: words, `{word: frequency}`, a file, or by default the bundled one.

        The methods are `forward`, `backward` and `bidirectional` maximum matching, the `fewest` words, the
        most `probable` words, and `jieba`. With `by_letter`, runs of letters in any script are cut too.
        """
        from wenmai.segment.dictionary import DictionarySegmenter

        return DictionarySegmenter.of(words, method, by_letter)

    def tokenize(self, text: str, *, search: bool = False) -> list[Token]:
        """The tokens, with their offsets and kinds."""
        if not search:
            return self._cutter.tokens(text)
        own = [self._cutter.user_words.trie] if self._cutter.user_words else []
        return search_tokens(self._cutter, [self.lexicon.trie, *own], text)

    def with_words(self, words: StrPath | Iterable[str] | Mapping[str, str], *, force: bool = False) -> Self:
        """A segmenter that also knows these words: a list, `{word: tag}` or a dictionary file.

        A word becomes a token wherever it is used as a word; with `force`, wherever it occurs.
        """
        added = {key: tag for word, tag in _tagged_words(words) if (key := fold(word))}
        kept = {key: tag or self._user_words.get(key, "") for key, tag in added.items()}
        other = self.described()
        other._customise(self._user_words | kept, self._forced.union(added if force else ()), self._patterns)
        return other

    def with_patterns(self, patterns: Mapping[str, Any]) -> Self:
        """A segmenter in which each match of `{kind: regular expression}` is one token of that kind."""
        other = self.described()
        other._customise(self._user_words, self._forced, self._patterns | sources_of(patterns))
        return other

    def user_tag(self, word: str) -> str | None:
        """The tag that `with_words` was given for this word, if any."""
        return self._user_words.get(fold(word)) or None

    def evaluate(self, gold: Data, *, threads: int | None = None) -> "Report":
        """Score the cut of the text that each list of words spells."""
        from wenmai.formats.corpus import words_of
        from wenmai.metrics import score_words
        from wenmai.segment.atoms import spelt

        sentences = words_of(gold)
        texts = ["".join(spelt(words, self._by_letter)) for words in sentences]
        return score_words(sentences, self.batch(texts, threads), self._knows)

    def explain(self, text: str) -> "Explanation":
        """The CRF's trellis over the text, before any user words and patterns are applied."""
        from wenmai.segment.atoms import explain

        return explain(self._joiner, text)._replace(probabilistic=self.engine.probabilistic)

    def strongest(self, n: int = 20, label: str | None = None) -> "list[Weight]":
        """The n largest weights, whether for or against, with their features: of all labels, or of one."""
        return self.engine.strongest(n, label)

    def transition(self, *labels: str | None) -> float:
        """Method `hmm`'s probability of the last label after the others; `None` is the start or the end."""
        return self._joiner.scorer.transition(labels)

    def emission(self, label: str, character: str) -> float:
        """Method `hmm`'s probability of the character, given the label."""
        return self._joiner.scorer.emission(label, character)

    def _customise(self, words: dict[str, str], forced: frozenset[str], patterns: dict[str, str]) -> None:
        require(all(words), "a user word is empty")
        self._user_words, self._forced, self._patterns = words, forced, patterns
        self._has_tags = any(words.values())
        self._cutter = Cutter(
            self._joiner,
            UserWords({key: key in forced for key in words}, self._joiner, self.lexicon.trie)
            if words
            else None,
            Patterns(patterns) if patterns else None,
        )

    def _knows(self, word: str) -> bool:
        return word in self._seen

    @cached_property
    def _seen(self) -> frozenset[str]:
        return frozenset(self.words)

    def _chunk(self, items: list[str]) -> list[list[str]]:
        return self._cutter.words_of_all(items)

    def _parts(self) -> dict[str, Any]:
        trained = {
            "engine": self.engine,
            "lexicon": self.lexicon,
            "words": self.words,
            "by_letter": self._by_letter,
        }
        return trained | {
            "user_words": self._user_words,
            "forced_words": sorted(self._forced),
            "patterns": self._patterns,
        }

    def _summary(self) -> dict[str, Any]:
        sizes = {"words": len(self.words), "lexicon": len(self.lexicon), "user_words": len(self._user_words)}
        return self.engine.info() | {"kind": self.kind, **sizes, "patterns": self._patterns}


def _tagged_words(words: StrPath | Iterable[str] | Mapping[str, str]) -> list[tuple[str, str]]:
    if isinstance(words, str | os.PathLike):
        from wenmai.formats.dictionary import read_dictionary

        # As in jieba, a frequency of 0 withdraws an entry.
        return [(entry.word, entry.tag or "") for entry in read_dictionary(words) if entry.frequency != 0]
    if not isinstance(words, Mapping):
        return [(word, "") for word in _strings(listed(words, "a list of words or a dictionary file"))]
    if not all(tag is None or isinstance(tag, str) for tag in words.values()):
        raise InputTypeError("expected a dict from words to tags; for words with counts, pass list(words)")
    return [(word, str.__str__(words[word] or "")) for word in _strings(list(words))]


def _strings(words: list[Any]) -> list[str]:
    for number, word in enumerate(words, 1):
        if not isinstance(word, str):
            raise InputTypeError(f"word {number} should be a str, not {type(word).__name__} {word!r:.40}")
    return words
