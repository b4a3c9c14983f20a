"""Build the Chinese entity recogniser from GSD, in both cuts, and from model-labelled raw text.

Run zh_lexicon.py first. The teacher reads the raw text twice: a word that it mostly took for a name the first
time is favoured as one the second time, so that easy sentences supply the labels of hard ones.
"""

import random
from collections import Counter, defaultdict
from functools import cache

import zh_dictionaries as dictionaries
import zh_names
import zh_text
from zh_teaching import FIRMLY, SMALL, lean, publish, steered
from zh_treebank import Sentence, recut, text_of, treebank

from wenmai import Corpus, EntityRecognizer, Pipeline, window
from wenmai.formats.bio import spans_of, tags_of
from wenmai.labelling.stock.chinese import ENTITIES
from wenmai.metrics import Report, score_spans
from wenmai.text.characters import fold

Labelled = list[tuple[str, str]]
Names = dict[str, list[list[str]]]

TYPES = ("PER", "LOC", "ORG")
TEACHER = [
    *ENTITIES.templates,
    *window("norm[0]", -3, 3),
    *window("lower.name[0]", -3, 3),
    "phrase.jieba[0]",
    "phrase.listed[0]",
    "lower.senses[0]",
    "edge lower.name[0]",
    *window("lower.c64[0] lower.c64[1]", -2, 1),
]
# How many sentences of each genre to label, and the bonus for finding no name. A CRF misses more names than
# it invents in text like its own, and does the opposite elsewhere.
GENRES = {
    "wikipedia": (30_000, -1.0),
    "everyday": (25_000, 0.0),
    "news": (9_000, -0.5),
    "formal": (5_000, 0.0),
    "technical": (10_000, 3.0),
}


def build(gold: list[Sentence]) -> EntityRecognizer:
    """The bundled model."""
    coarse = [recut(sentence) for sentence in gold]
    fine = [sentence.bio() for sentence in gold]
    auxiliary = [
        Corpus([sentence.bio() for sentence in coarse], share=0.7),
        Corpus(swapped(gold, own_names(gold)) + swapped(coarse, own_names(coarse)), share=0.1),
        Corpus(
            swapped(coarse, {kind: zh_text.cut(names) for kind, names in zh_names.names().items()}), share=0.1
        ),
    ]
    teacher = EntityRecognizer.train(fine, auxiliary=auxiliary, templates=TEACHER)
    raw = []
    for genre, (count, caution) in GENRES.items():
        texts = zh_text.sentences(genre)
        sentences = zh_text.cut(texts[:count])
        if genre == "wikipedia":
            sentences += zh_text.cut(texts[count : 2 * count], finely=True)
        raw += label(teacher, sentences, caution)
    raw += [label_planted(teacher, *example) for example in zh_names.planted(20_000)]
    auxiliary.append(Corpus(raw, weight=0.5, share=0.15))
    return lean(EntityRecognizer.train(fine, auxiliary=auxiliary, **SMALL))


def own_names(sentences: list[Sentence]) -> Names:
    """The names of each type in the sentences, once each."""
    pools: defaultdict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
    for sentence in sentences:
        for start, end, kind in sentence.entities:
            pools[kind][tuple(sentence.words[start:end])] = None
    return {kind: [list(name) for name in pool] for kind, pool in pools.items()}


def swapped(sentences: list[Sentence], names: Names, copies: int = 4) -> list[Labelled]:
    """Copies of the sentences, with most names replaced by others of their type."""
    chance, result = random.Random(0), []
    for sentence in [sentence for sentence in sentences if sentence.entities] * copies:
        tokens = sentence.bio()
        for start, end, kind in reversed(sentence.entities):
            if chance.random() < 0.7:
                name = chance.choice(names[kind])
                tokens[start:end] = zip(name, tags_of([(0, len(name), kind)], len(name)), strict=True)
        result.append(tokens)
    return result


def label(teacher: EntityRecognizer, sentences: list[list[str]], caution: float) -> list[Labelled]:
    """Model-labelled entities. `caution` is the bonus for being outside all names."""
    uses = Counter(word for words in sentences for word in words)
    named = Counter(
        (words[start], kind)
        for words, mentions in zip(sentences, teacher.batch(sentences), strict=True)
        for start, end, kind in mentions
        if end - start == 1 and len(words[start]) > 1
    )
    bonuses = {word: {"O": caution, **advice(fold(word))} for word in uses}
    for (word, kind), count in named.items():
        if count > 1:
            bonuses[word][f"S-{kind}"] = bonuses[word].get(f"S-{kind}", 0) + 3 * count / (uses[word] + 1)
    return [bio(words, steered(teacher, words, [bonuses[word] for word in words])) for words in sentences]


def label_planted(teacher: EntityRecognizer, words: list[str], places: range, person: bool) -> Labelled:
    """The labels of a sentence from `zh_names.planted`."""
    known = {"S-PER" if person else "O": FIRMLY}
    bonuses = [known if i in places else advice(fold(word)) for i, word in enumerate(words)]
    return bio(words, steered(teacher, words, bonuses))


def bio(words: list[str], path: list[str]) -> Labelled:
    """The words with the CRF's labels as BIO tags."""
    return list(zip(words, tags_of(spans_of(path), len(path)), strict=True))


@cache
def advice(key: str) -> dict[str, float]:
    """What the dictionaries say of a word as a whole name."""
    kind = dictionaries.names().get(key)
    if len(key) > 1 and kind in TYPES:
        return {f"S-{kind}": 1.5}
    if kind == "other" or (len(key) > 1 and dictionaries.is_common(key)):
        return {"S-PER": -FIRMLY if kind is None else -2, "S-LOC": -3, "S-ORG": -1, "B-PER": -2}
    return {}


def score_raw(recognizer: EntityRecognizer, gold: list[Sentence]) -> Report:
    """The score of the whole pipeline on the sentences' text, by character offsets."""
    pipeline, wanted, found = Pipeline(entities={"zh": recognizer}), [], []
    for sentence in gold:
        text, starts = text_of(sentence.words)
        ends = [start + len(word) for start, word in zip(starts, sentence.words, strict=True)]
        wanted.append([(starts[start], ends[end - 1], kind) for start, end, kind in sentence.entities])
        found.append([(e.start, e.end, e.label) for e in pipeline(text).entities if e.label in TYPES])
    return score_spans(wanted, found)


if __name__ == "__main__":
    model, dev = build(treebank("train")), treebank("dev")
    reports = {
        "uner-gsdsimp dev, F1 on gold tokens": model.evaluate([sentence.bio() for sentence in dev]),
        "uner-gsdsimp dev, F1 from raw text": score_raw(model, dev),
    }
    publish(model, {name: round(100 * report.f1, 2) for name, report in reports.items()})
