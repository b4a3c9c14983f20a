"""Entities from a gazetteer and from regular expressions, alone or laid over another recogniser."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, Self

from wenmai.core import trie
from wenmai.core.errors import FileError, InputError, InputTypeError, StrPath, listed, require
from wenmai.core.memory import Array
from wenmai.entities import EntityRecognizer
from wenmai.entities.expressions import Expressions, Layout, laid_out
from wenmai.entities.gazetteer import Gazetteer, keys_of
from wenmai.entities.spans import Mention
from wenmai.labelling.model import Words
from wenmai.text.matching import Matcher, longest_of
from wenmai.text.regexes import sources_of

Names = StrPath | Mapping[str, str]

NO_SCORES = "rules have no scores or probabilities; a trained model under them is `model.below`"


class Matches(NamedTuple):
    """What each source found among the tokens, and the `mentions` that came of them."""

    tokens: list[str]
    below: list[Mention]
    candidates: list[Mention]  # every listed name, overlapping ones too
    names: list[Mention]  # those on the method's path
    patterns: list[Mention]
    mentions: list[Mention]


class RuleRecognizer(EntityRecognizer):
    """Patterns overrule names, and both overrule the recogniser `below`.

    But unless it is forced, a name never breaks up a longer entity from below: 北京 is in 北京大学.
    """

    stored_as = "entity-rules"
    train = EntityRecognizer.train  # type: ignore[assignment]

    def __init__(
        self,
        below: EntityRecognizer | None,
        nodes: Array,
        alphabet: Array,
        longest: int,
        types: Sequence[str],
        method: str,
        force: bool,
        patterns: Mapping[str, str],
    ) -> None:
        require(below is None or isinstance(below, EntityRecognizer), "not a recogniser's parts")
        require(not below or below.columns, "rules need words, and this model takes only features")
        self.below, self.method, self._force = below, method, force
        self._matcher, self._types = Matcher(trie.Trie(nodes, alphabet), longest), tuple(types)
        self._gazetteer = Gazetteer(self._matcher, types, method)
        self._patterns, self._expressions = dict(patterns), Expressions(patterns)
        self.words, self.columns = (below.words, below.columns) if below else ((), 1)
        self._labeller: Any = below._labeller if below else None  # the trained model's, at the bottom

    @classmethod
    def of(
        cls,
        below: EntityRecognizer | None,
        names: Names | None,
        method: str,
        force: bool,
        patterns: Mapping[str, Any] | None,
    ) -> Self:
        """From the user's names, patterns or both."""
        typed = {} if names is None else _typed(names)
        labels = {name: label for label, name in enumerate(sorted(set(typed.values())), 1)}
        keys = keys_of({name: labels[kind] for name, kind in typed.items()})
        sources = sources_of({} if patterns is None else patterns)
        require(below or keys or sources, "there are no names and no patterns, so nothing could be found")
        longest, made = longest_of(list(keys)), trie.build(keys)
        return cls(below, made.nodes, made.alphabet, longest, list(labels), method, force, sources)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(
            sorted({*self._types, *self._expressions.types, *(self.below.labels if self.below else ())})
        )

    @property
    def engine(self) -> NoReturn:  # type: ignore[override]
        raise InputError(NO_SCORES)

    def marginals(self, tokens: Words) -> NoReturn:
        raise InputError(NO_SCORES)

    def transition(self, *labels: str | None) -> NoReturn:
        raise InputError(NO_SCORES)

    def emission(self, label: str, word: str) -> NoReturn:
        raise InputError(NO_SCORES)

    def __call__(self, words: Words, /) -> list[Mention]:
        return self._chunk([words])[0]

    def explain(self, words: Words) -> Matches:  # type: ignore[override]
        """What the model below, the names and the patterns each found."""
        tokens: list[Any] = listed(words, "a list of words")
        mentions, texts = self(tokens), self._texts(tokens)
        return Matches(
            texts,
            self.below(tokens) if self.below else [],
            self._gazetteer.find(texts, True),
            self._gazetteer.find(texts),
            self._expressions.find(laid_out(texts)),
            mentions,
        )

    def _chunk(self, items: list[Words]) -> list[list[Mention]]:
        rows: list[Any] = [listed(words, "a list of words") for words in items]
        found = self.below._chunk(rows) if self.below else [[]] * len(rows)
        return [self._laid(self._texts(row), None, below) for row, below in zip(rows, found, strict=True)]

    def _all_laid(self, words: list[str], layout: Layout, found: list[Mention]) -> list[Mention]:
        """Lay every layer of rules over what a pipeline has found. Patterns see its text as it is."""
        if isinstance(self.below, RuleRecognizer):
            found = self.below._all_laid(words, layout, found)
        return self._laid(words, layout, found)

    def _laid(self, words: list[str], layout: Layout | None, found: list[Mention]) -> list[Mention]:
        names = self._gazetteer.find(words)
        found = laid_over(names, found, len(words), self._force)
        if self._patterns:
            found = laid_over(self._expressions.find(layout or laid_out(words)), found, len(words), True)
        return found

    def _texts(self, tokens: list[Any]) -> list[str]:
        return tokens if self.columns == 1 else [token[0] for token in tokens]

    def _parts(self) -> dict[str, Any]:
        return {
            "below": self.below,
            "nodes": self._matcher.trie.nodes,
            "alphabet": self._matcher.trie.alphabet,
            "longest": self._matcher.longest,
            "types": self._types,
            "method": self.method,
            "force": self._force,
            "patterns": self._patterns,
        }

    def _summary(self) -> dict[str, Any]:
        spellings = int((self._matcher.trie.nodes[:, 2] > 0).sum())
        own = {"method": self.method, "labels": list(self.labels), "spellings": spellings}
        return own | {"patterns": self._patterns} | ({"below": self.below.info()} if self.below else {})


def laid_over(upper: list[Mention], lower: list[Mention], length: int, force: bool) -> list[Mention]:
    """The upper mentions, and the lower ones that they leave alone."""
    if not (upper and lower):
        return [*upper, *lower]
    owners: list[Mention | None] = [None] * length
    for mention in lower:
        owners[mention.start : mention.end] = [mention] * (mention.end - mention.start)
    kept = set(lower)
    for mention in upper:
        owner = owners[mention.start]
        if force or not owner or owner.end < mention.end or owner[:2] == mention[:2]:
            kept.difference_update(owners[mention.start : mention.end])
            kept.add(mention)
    return sorted(kept)


def _typed(names: Names) -> Mapping[str, str]:
    if isinstance(names, str | os.PathLike):
        return _read(names)
    if not isinstance(names, Mapping):
        raise InputTypeError(f"expected a dict from names to types or a file, not {type(names).__name__}")
    for name, kind in names.items():
        if not (isinstance(name, str) and isinstance(kind, str) and kind):
            raise InputTypeError(
                f"expected a name and its type, as 'Paris': 'LOC', not {name!r}: {kind!r:.40}"
            )
    return names


def _read(path: StrPath) -> dict[str, str]:
    from wenmai.formats.dictionary import read_dictionary
    from wenmai.formats.lines import read_lines

    names = {}
    for name, frequency, kind in read_dictionary(path):
        if frequency == 0:
            continue
        if not kind:
            lines = enumerate(read_lines(path), 1)
            number = next((number for number, line in lines if line.strip('\t ,;"') == name), None)
            raise FileError(f"{name!r} has no type: write the name, a tab and its type", path, number)
        names[name] = kind
    return names
