"""Build the lexicon: what the Chinese tagger and recogniser know about a word before they see it used.

| Column | Value |
|---|---|
| `jieba` | its tag in jieba's dictionary |
| `senses` | the parts of speech that its glosses in CC-CEDICT suggest |
| `c64`, `c512` | its distributional classes in raw text |
| `guess` | the UPOS tags that a regression on all the evidence expects, likeliest first |
| `name` | the kind of name that a second regression expects, and how surely |
| `listed` | the kind of name or term that CC-CEDICT or THUOCL lists it as |
| `letter`, `role` | of a single character: its distributional class, and its usual place in names |
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest

import clusters
import zh_dictionaries as dictionaries
import zh_text
import zh_treebank
from corpora import MODELS
from zh_guesses import DIMENSIONS, Column, Counts, Guesser, Vectors
from zh_treebank import Sentence, recut, treebank

from wenmai import Lexicon
from wenmai.text.characters import fold

SOURCES = [*zh_treebank.SOURCES, *dictionaries.SOURCES, *zh_text.SOURCES]
LONGEST = 8  # characters; longer entries cost many nodes and seldom occur


def build() -> Lexicon:
    """The bundled lexicon."""
    texts = [fold(text) for genre in zh_text.GENRES for text in zh_text.sentences(genre)]
    gold = [*treebank("train"), *map(recut, treebank("train"))]
    cuts = chain(zh_text.cut(texts), zh_text.cut(texts, finely=True), ([*map(fold, s.words)] for s in gold))
    vectors, classes = distributions(cuts, 3, (64, 512))
    letters, letter_classes = distributions(map(list, texts), 3, (128,))
    columns = {
        "jieba": {word: tag for word, (tag, _) in dictionaries.jieba().items()},
        "senses": dictionaries.senses(),
        "listed": {word: name for word, (name, _) in dictionaries.domains().items()} | dictionaries.names(),
        "letter": letter_classes["c128"],
        "role": roles(),
        **classes,
    }
    words = vocabulary(vectors)
    guesser = Guesser(columns, vectors, letters, [*words, *(fold(w) for s in gold for w in s.words)])
    columns["guess"] = guesser.column(tags_of(gold), {}, likeliest)
    columns["name"] = guesser.column(kinds_of(gold), listed_kinds(vectors), surest)
    entries = {word: {name: c[word] for name, c in columns.items() if word in c} for word in words}
    return Lexicon.from_entries(entries).described(name="zh/lexicon", licence="CC BY-SA 4.0", sources=SOURCES)


def distributions(
    sentences: Iterator[list[str]], min_count: int, sizes: tuple[int, ...]
) -> tuple[Vectors, dict[str, Column]]:
    """Each word's vector, and a column of classes for each size."""
    words, counts, vectors = clusters.embed(sentences, min_count, dimensions=DIMENSIONS)
    classes = clusters.classes(words, counts, vectors, sizes)
    columns = {f"c{size}": {word: row[f"c{size}"] for word, row in classes.items()} for size in sizes}
    return dict(zip(words, vectors, strict=True)), columns


def vocabulary(vectors: Vectors) -> list[str]:
    """The words worth their room. jieba gives a count of 3 or less to words that it never met, and of
    those only some kinds of name are kept.
    """
    known = [
        word
        for word, (tag, count) in dictionaries.jieba().items()
        if count > 3 or len(word) == 1 or tag in ("nrt", "ns", "nt")
    ]
    terms = [word for word, (_, count) in dictionaries.domains().items() if count >= 30]
    words = dict.fromkeys([*vectors, *dictionaries.glosses(), *known, *terms])
    return [word for word in words if len(word) <= LONGEST and not any(map(str.isdigit, word))]


def roles() -> Column:
    """For each character, the one or two places in names where it is far commoner than in other words."""
    places: defaultdict[str, Counter[str]] = defaultdict(Counter)
    kinds = {"nr": "PER", "nrfg": "PER", "nrt": "foreign", "ns": "LOC", "nt": "ORG"}
    listed = {word: kinds.get(tag, "") for word, (tag, _) in dictionaries.jieba().items()}
    listed |= {word: dictionaries.names().get(word, "") for word in dictionaries.glosses()}
    listed |= {word: "PER" for word, (name, _) in dictionaries.domains().items() if name == "lishimingren"}
    surnames = {word for word, entries in dictionaries.glosses().items() if "surname " in str(entries)}
    for word, kind in listed.items():
        if kind == "PER" and len(word) <= 3 and word[0] in surnames:
            parts = ["surname", "given", "given"]
        elif kind in ("PER", "foreign"):
            parts = ["foreign"] * len(word)
        elif kind in ("LOC", "ORG"):
            parts = ["place" if kind == "LOC" else ""] * (len(word) - 1) + [kind]
        else:
            parts = [""] * len(word)
        for letter, part in zip(word if len(word) > 1 else "", parts, strict=False):
            places[letter][part] += 1
    found = {}
    for letter, counts in places.items():
        shares = [(part, n / (counts.total() + 2)) for part, n in counts.most_common() if part][:2]
        found[letter] = " ".join(part + "!" * (share > 0.35) for part, share in shares if share > 0.1)
    return found


def tags_of(sentences: list[Sentence]) -> Counts:
    """How often each word has each tag. An affix counts as the word that it would be alone."""
    counts: Counts = defaultdict(Counter)
    for sentence in sentences:
        for word, tag, fine in zip_longest(sentence.words, sentence.tags, sentence.fine):
            if tag and (sentence.fine or tag != "PART"):
                counts[fold(word)][zh_treebank.AFFIXES.get(fine, tag)] += 1
    return counts


def kinds_of(sentences: list[Sentence]) -> Counts:
    """How often each word is a name of each type, another proper noun, or a common word."""
    counts: Counts = defaultdict(Counter)
    vague: Counts = defaultdict(Counter)  # a place stays a place in 中国银行 or 中国文化
    for sentence in sentences:
        for i, ((word, tag), (_, bio)) in enumerate(zip(sentence.tagged(), sentence.bio(), strict=True)):
            whole = (i, i + 1, bio[2:]) in sentence.entities
            if not whole and tag not in ("PROPN", "X"):
                counts[fold(word)]["common"] += 1
            else:
                (counts if whole or bio[2:] in ("PER", "LOC") else vague)[fold(word)][bio[2:] or "other"] += 1
    for word, kinds in vague.items():
        if counts[word].keys() <= {"common"}:
            counts[word] += kinds
    return counts


def listed_kinds(vectors: Vectors) -> dict[str, str]:
    """Further examples for the `name` column: CC-CEDICT's clear names, and a sample of its common words."""
    names = dictionaries.names()
    common = [word for word in dictionaries.glosses() if word not in names and word in vectors]
    terms = [word for word in dictionaries.domains() if len(word) < 5 and dictionaries.is_common(word)]
    found = dict.fromkeys(common[::5] + terms[::5], "common") | names
    return {w: kind for w, kind in found.items() if len(w) > 1 and kind in ("PER", "LOC", "ORG", "common")}


def likeliest(labels: list[str], chances: list[float]) -> str:
    """The best label, with `!` if it is beyond doubt, or with the second if that has a fair chance."""
    return " ".join(labels) if chances[1] > 0.15 else labels[0] + "!" * (chances[0] > 0.92)


def surest(labels: list[str], chances: list[float]) -> str:
    """The best label and its certainty from 0 to 3, with the second label if it is in doubt."""
    certainty = sum(chances[0] > edge for edge in (0.6, 0.85, 0.97))
    return f"{labels[0]}{certainty}" + f" {labels[1]}" * (certainty < 2)


if __name__ == "__main__":
    lexicon = build()
    lexicon.save(MODELS / "zh" / "lexicon.wenmai")
    print(f"{len(lexicon):,} words")
