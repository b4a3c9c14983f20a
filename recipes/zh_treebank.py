"""The GSD treebank with its entities, as it is cut and as the bundled segmenter cuts it.

GSD splits off affixes and surnames (图书/馆, 王/世纲) and joins some adverbs to what follows (很大, 不是).
The bundled segmenter does neither, so the labels are projected on its words, and models learn both cuts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from corpora import corpus
from zh_dictionaries import jieba

import wenmai
from wenmai.formats.bio import Span, spans_of, tags_of
from wenmai.formats.corpus import read_entities, read_tagged

SOURCES = [
    ("UD Chinese GSDSimp", "CC BY-SA 4.0", "Google's annotators; converted by Qi and Yasuoka"),
    ("Universal NER, Chinese GSDSimp", "CC BY-SA 4.0", "Universal NER volunteers"),
]
SUFFIXES = {"SFN": "NOUN", "SFV": "VERB", "SFA": "ADJ"}  # what each kind of suffix makes
AFFIXES = SUFFIXES | {"PFA": "ADJ"}
FUNCTION_WORDS = {"p": "ADP", "c": "ADV", "d": "ADV"}  # from jieba's tags


class Sentence(NamedTuple):
    """A tag is "" where it cannot be projected. `fine` has the treebank's own tags."""

    words: list[str]
    tags: list[str]
    fine: list[str]
    entities: list[Span]

    def tagged(self) -> list[tuple[str, str]]:
        return list(zip(self.words, self.tags, strict=True))

    def bio(self) -> list[tuple[str, str]]:
        return list(zip(self.words, tags_of(self.entities, len(self.words)), strict=True))


@cache
def treebank(split: str) -> list[Sentence]:
    """A split as it is published."""
    path = corpus(f"zh/ud-gsdsimp/{split}.conllu.xz")
    named = read_entities(corpus(f"zh/uner-gsdsimp/{split}.bio.xz"))
    return [
        Sentence(
            [w for w, _ in upos], [t for _, t in upos], [t for _, t in xpos], spans_of(t for _, t in bio)
        )
        for upos, xpos, bio in zip(read_tagged(path), read_tagged(path, column="xpos"), named, strict=True)
    ]


def recut(sentence: Sentence) -> Sentence:
    """The sentence in the bundled segmenter's words."""
    text, starts = text_of(sentence.words)
    ends = [start + len(word) for start, word in zip(starts, sentence.words, strict=True)]
    tokens = wenmai.tokenize(text)
    tags = []
    for token in tokens:
        parts = [i for i, start in enumerate(starts) if start < token.end and token.start < ends[i]]
        if starts[parts[0]] == token.start and ends[parts[-1]] == token.end:
            tags.append(_head_tag(sentence, parts[0], parts[-1] + 1))
        else:
            tags.append("PROPN" if all(sentence.tags[i] == "PROPN" for i in parts) else "")
    spans = [(starts[start], ends[end - 1], label) for start, end, label in sentence.entities]
    return Sentence([token.text for token in tokens], tags, [], list(_covering(spans, tokens)))


def text_of(words: list[str]) -> tuple[str, list[int]]:
    """The words run together, with a space only between Latin words, and where each one starts."""
    spaced = [
        word + " " * (word[-1] + following[0]).encode().isalnum()
        for word, following in zip(words, [*words[1:], "."], strict=True)
    ]
    return "".join(spaced), [0, *accumulate(map(len, spaced[:-1]))]


def _head_tag(sentence: Sentence, start: int, end: int) -> str:
    """The tag of the word that some of the treebank's words make together."""
    tags, word = sentence.tags[start:end], "".join(sentence.words[start:end])
    if len(tags) == 1:
        return tags[0]
    inside = [(first, last) for first, last, _ in sentence.entities if first <= start and end <= last]
    if "X" in tags:
        return "X"
    if (start, end) in inside or (inside and "PROPN" in tags) or tags[-1] == tags[0] == "PROPN":
        return "PROPN"
    if word in usual_tags():
        return usual_tags()[word]
    if sentence.fine[end - 1] in SUFFIXES:
        return SUFFIXES[sentence.fine[end - 1]]
    if function := FUNCTION_WORDS.get(jieba().get(word, ("", 0))[0]):
        return function
    if tags[0] == "VERB":
        return "VERB"
    return next((tag for tag in reversed(tags) if tag not in ("PART", "ADP", "PUNCT")), "")


@cache
def usual_tags() -> dict[str, str]:
    """The commonest tag of each word of the training split."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in treebank("train"):
        for word, tag in sentence.tagged():
            counts[word][tag] += 1
    return {word: tags.most_common(1)[0][0] for word, tags in counts.items()}


def _covering(spans: list[Span], tokens: list[wenmai.Token]) -> Iterator[Span]:
    """Spans of characters as spans of tokens. A name that is only part of a word (英 in 英军) is dropped."""
    done = 0
    for start, end, label in spans:
        parts = [i for i, token in enumerate(tokens) if token.start < end and start < token.end]
        if parts[0] >= done and (len(parts) > 1 or len(tokens[parts[0]].text) == end - start):
            done = parts[-1] + 1
            yield parts[0], done, label
