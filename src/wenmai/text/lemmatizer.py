"""Lemmas from a word and its part of speech.

A word that training saw takes the lemma it had there. For any other, each rule that fits its ending
proposes a lemma, and the dictionary judges the proposals:

    lemma = argmax  P(rule | ending, part of speech) * weight(lemma in the dictionary)
"""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple, Self

import numpy as np

from wenmai.core.errors import FileError, InputError, InputTypeError, StrPath, listed, require
from wenmai.core.memory import Array
from wenmai.core.model import Model, bundled
from wenmai.core.threads import Progress, reporter, thread_count
from wenmai.metrics import Report, score_tags
from wenmai.text.lemma_tables import Example, Tables, ending_keys, learn, plain, shape_of
from wenmai.text.tagsets import INFLECTED, PLAIN, is_part_of_speech, part_of_speech

Query = str | tuple[str, str | None]
Sentences = StrPath | Iterable[Iterable[Sequence[str]]]

ACRONYM = re.compile(r"([A-Z]{2,})s|[A-Z]{2,3}")  # GPUs is a plural, and GPS is not
UNLISTED = 0.002  # the weight of a lemma that the dictionary lacks; one that it lists weighs 1 or more


class Explanation(NamedTuple):
    """A lemma and where it came from: "training", "irregular", "dictionary", "rule" or "other pos"."""

    word: str
    pos: str
    lemma: str
    source: str
    candidates: tuple[tuple[str, float], ...] = ()  # the rules' proposals and their scores, best first

    def __str__(self) -> str:
        lines = [f"{self.word}/{self.pos} -> {self.lemma} ({self.source})"]
        return "\n".join(lines + [f"  {score:10.4g}  {lemma}" for lemma, score in self.candidates])


def lemmatize(word: str, pos: str | None = None) -> str:
    """The dictionary form of an English word: `leaves` is `leaf` as a NOUN and `leave` as a VERB.

    `pos` is a UPOS tag, a Penn tag, or n, v, a or r. Without it, the word's likeliest one is used.
    """
    return bundled("en/lemmatizer")(word, pos)


class Lemmatizer(Model[Query, str]):
    """Maps a word, or a (word, part of speech) pair, to its lemma."""

    kind = "lemmatizer"

    def __init__(self, tables: Array) -> None:
        """`tables` holds the bytes of `Tables` in JSON, which is the quickest way to load many strings."""
        require(isinstance(tables, np.ndarray) and tables.dtype == np.uint8, "use Lemmatizer.train")
        self._bytes = tables
        self._tables = Tables(**json.loads(tables.tobytes())).checked()
        self._lemma = lru_cache(1 << 16)(lambda word, pos, tag: self._analyse(word, pos, tag).lemma)

    @classmethod
    def train(
        cls,
        data: Sentences,
        *,
        dictionary: Mapping[tuple[str, str, str], int] | None = None,
        method: str | None = None,
        seed: int = 0,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Learn from a CoNLL-U file, or from sentences of (word, UPOS, lemma) with an optional Penn tag last.

        `dictionary` maps more (word, UPOS, lemma) to their counts, which may be 0. It need only list lemmas,
        as their own words, and irregular forms. Training only counts, so `seed` and `threads` change nothing.
        """
        require(method in (None, "rules"), f"the only method is 'rules', not {method!r:.40}")
        thread_count(threads)
        examples = [example for sentence in _sentences(data) for example in sentence]
        tables = learn(examples, _dictionary({} if dictionary is None else dictionary))
        reporter(progress)("counting", 1, 1)
        content = json.dumps(vars(tables), separators=(",", ":"), sort_keys=True).encode()
        return cls(np.frombuffer(content, np.uint8)).described(method="rules", training_words=len(examples))

    def __call__(self, word: Query, pos: str | None = None) -> str:
        if type(word) is str and (pos is None or type(pos) is str):
            return self._lemma(word, pos, None)
        return self.explain(word, pos).lemma

    def lemmas(
        self, words: Iterable[str], pos: Iterable[str], tags: Iterable[str] | None = None
    ) -> list[str]:
        """The lemmas of a tagged sentence. Penn `tags` tell `saw/VBD` from `saw/VB`; others are ignored."""
        words, pos = listed(words, "a list of words"), listed(pos, "a list of parts of speech")
        tags = None if tags is None else listed(tags, "a list of tags")
        if len(pos) != len(words) or (tags is not None and len(tags) != len(words)):
            raise InputError(
                f"each of the {len(words)} words needs one part of speech, and one tag if any has"
            )
        try:
            return list(map(self._lemma, words, pos, tags or repeat(None)))
        except TypeError as error:
            raise InputTypeError(f"words and their tags must each be a str ({error})") from None

    def for_tags(self, names: Iterable[str]) -> Callable[[str, str, str], str]:
        """A quick function of (word, pos, tag) for a tagger with these labels; it ignores unknown ones."""
        if all(map(is_part_of_speech, names)):
            return self._lemma
        return lambda word, pos, tag: self._lemma(word, None, None)

    def explain(self, word: Query, pos: str | None = None) -> Explanation:
        """The lemma, the part of speech used, and the table or rule that gave the answer."""
        if isinstance(word, tuple | list) and len(word) == 2 and pos is None:
            word, pos = word
        return self._analyse(word, pos, None)

    def evaluate(self, gold: Sentences) -> Report:
        """Score exact matches, given the gold tags. A report's labels are the parts of speech."""
        sentences = _sentences(gold)
        wanted = [[pos for _, pos, _, _ in sentence] for sentence in sentences]
        found = [
            [pos if self._lemma(word, pos, tag) == lemma else "" for word, pos, lemma, tag in sentence]
            for sentence in sentences
        ]
        words = [[example[0] for example in sentence] for sentence in sentences]
        report = score_tags(wanted, found, words, lambda word: plain(word).lower() in self._tables.usual)
        labels = {pos: replace(score, predicted=score.gold) for pos, score in report.labels.items() if pos}
        return replace(report, labels=labels)

    def _parts(self) -> dict[str, Any]:
        return {"tables": self._bytes}

    def _summary(self) -> dict[str, Any]:
        tables = vars(self._tables)
        return {name: sum(map(len, tables[name].values())) for name in ("forms", "lemmas", "rules")}

    def _analyse(self, word: object, name: str | None, tag: str | None) -> Explanation:
        if not isinstance(word, str):
            raise InputTypeError(f"expected a word or a (word, pos) pair, not {word!r:.40}")
        pos, penn = (self._likeliest(word), "") if name is None else part_of_speech(name)
        tag = tag or penn
        if not isinstance(tag, str):
            raise InputTypeError(f"expected a tag as a str, not {tag!r:.40}")
        if found := self._looked_up(word, pos, tag):
            return found
        found = self._derived(word, pos, tag)
        return self._mistagged(found, tag) or found

    def _likeliest(self, word: str) -> str:
        """The word's usual part of speech in training, or else in the dictionary, or else its ending's."""
        tables, key, shape = self._tables, plain(word).lower(), shape_of(word)
        if pos := tables.usual.get(plain(word)) or tables.usual.get(key):
            return pos
        readings = [(self._derived(word, pos, ""), lemmas) for pos, lemmas in tables.lemmas.items()]
        counts = {r.pos: lemmas[r.lemma.lower()] for r, lemmas in readings if r.lemma.lower() in lemmas}
        guess = next(filter(None, (tables.guesses.get(f"{shape} {end}") for end in ending_keys(key))), "X")
        return max(counts, key=lambda pos: (counts[pos], pos == guess), default=guess)

    def _looked_up(self, word: str, pos: str, tag: str) -> Explanation | None:
        """The lemma in training, unless the tag shows that this is another use of the word."""
        tables = self._tables
        key = tables.key(word, pos, tag)
        if lemma := tables.forms.get(f"{pos} {tag}", {}).get(key):
            return Explanation(word, pos, lemma, "training")
        lemma = tables.forms.get(pos, {}).get(key)
        own = lemma is None or lemma.lower() == key.lower()
        if tag in PLAIN and not own and key.lower() in tables.lemmas.get(pos, ()):
            return Explanation(word, pos, tables.cased(key.lower(), word, pos, tag), "dictionary")
        if lemma is None or (own and tag in INFLECTED):
            return None
        return Explanation(word, pos, lemma, "training")

    def _derived(self, word: str, pos: str, tag: str) -> Explanation:
        """The best lemma that the dictionary and the rules propose."""
        tables, key = self._tables, plain(word).lower()
        counts, base = tables.lemmas.get(pos, {}), tables.irregular_lemma(key, pos)
        if pos in ("NOUN", "PROPN") and (acronym := ACRONYM.fullmatch(word)):
            chances = {(acronym[1] or word).lower(): 1.0}
        elif base:  # no rule applies to an irregular form, but it may be a lemma too
            chances = {base: 1.0, key: 100.0 if tag in PLAIN else 0.0 if tag in INFLECTED else 0.5}
        else:
            chances = tables.proposals(key, pos, tag)
        scores = {
            lemma: chance * ((counts[lemma] + 1) ** 0.5 if lemma in counts else UNLISTED)
            for lemma, chance in chances.items()
        }
        ranked = tuple(sorted(scores.items(), key=lambda pair: -pair[1]))
        lemma = ranked[0][0]
        source = "irregular" if lemma == base else "dictionary" if lemma in counts else "rule"
        return Explanation(word, pos, tables.cased(lemma, word, pos, tag), source, ranked)

    def _mistagged(self, found: Explanation, tag: str) -> Explanation | None:
        """A familiar word's usual lemma, if the part of speech makes no sense of it: `went` as a noun."""
        tables, lemma = self._tables, found.lemma.lower()
        key = tables.key(found.word, found.pos, tag)
        pos = tables.usual.get(key, found.pos)
        if found.source == "irregular" or key not in tables.forms.get(pos, ()) or pos == found.pos:
            return None
        if lemma == key.lower():
            doubtful = found.source == "rule" and any(key in forms for forms in tables.irregular.values())
        else:
            doubtful = found.source == "rule" or lemma in tables.capitals.get(found.pos, ())
        return found._replace(lemma=tables.forms[pos][key], source="other pos") if doubtful else None


def _sentences(data: Sentences) -> list[list[Example]]:
    """The examples that have a lemma, checked."""
    from wenmai.formats.corpus import read_lemmas, tagged_of

    given: Any = read_lemmas(data) if isinstance(data, str | os.PathLike) else tagged_of(data)
    sentences = []
    for number, sentence in enumerate(given, 1):
        try:
            sentences.append([_example(*item) for item in sentence if _has_lemma(item)])
        except InputError as error:
            if isinstance(data, str | os.PathLike):
                raise FileError(f"sentence {number}: {error}", data) from None
            raise InputError(f"sentence {number}: {error}") from None
    require(any(sentences), "no word in the data has a lemma")
    return sentences


def _has_lemma(item: tuple[str, ...]) -> bool:
    if len(item) not in (3, 4):
        raise InputError(f"expected (word, UPOS, lemma), not {item!r:.60}")
    return item[1] != "_" and (item[2] != "_" or item[0] == "_")


def _example(word: str, name: str, lemma: str, tag: str = "") -> Example:
    pos, penn = part_of_speech(name)
    return word, pos, lemma, tag or penn


def _dictionary(given: object) -> dict[tuple[str, str, str], int]:
    entries = {}
    for entry in given.items() if isinstance(given, Mapping) else [given]:
        match entry:
            case ((str(word), str(pos), str(lemma)), int(count)) if word and lemma and count >= 0:
                entries[word, part_of_speech(pos)[0], lemma] = count
            case _:
                raise InputTypeError(
                    f"the dictionary maps (word, UPOS, lemma) to a count, unlike {entry!r:.60}"
                )
    return entries
