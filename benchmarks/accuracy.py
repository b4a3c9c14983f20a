"""The bundled models' scores on test data. With `--pku`, also `Segmenter.train` on sighan-pku."""

import logging
import sys
from collections.abc import Callable, Iterator
from itertools import accumulate
from statistics import mean

import jieba
from harness import corpus, table

import wenmai
from wenmai.formats.bio import spans_of
from wenmai.formats.corpus import read_entities, read_lemmas, read_words
from wenmai.metrics import score_spans, score_words

OUT_OF_DOMAIN = [
    "gcdt-wikihow/train.txt.xz",
    "sighan-pku/test.txt.xz",
    "seg-weibo-wtb/train.txt.xz",
    "ud-beginner/test.conllu.xz",
    "ud-patentchar/test.conllu.xz",
]


def word_f1(cut: Callable[[str], list[str]], name: str) -> float:
    """Each line's words are joined without spaces, and cut again."""
    gold = read_words(corpus(name))
    return score_words(gold, [[word for word in cut("".join(words)) if word.strip()] for words in gold]).f1


def segmentation() -> Iterator[list[str]]:
    names = ["open/zh/gcdt-wiki/test.txt.xz", *(f"research/zh/{name}" for name in OUT_OF_DOMAIN)]
    names += [f"open/zh/{name}/test.conllu.xz" for name in ("ud-gsdsimp", "ud-gsd")]
    scores = {name: [word_f1(cut, name) for cut in (wenmai.cut, jieba.lcut)] for name in names}
    scores["mean out of domain"] = [mean(scores[name][k] for name in names[1:6]) for k in (0, 1)]
    for name, pair in scores.items():
        yield [name.split("zh/")[-1].partition(".")[0], *(f"{100 * score:.2f}" for score in pair)]


def lemma_accuracy(name: str) -> float:
    """From gold tokens and predicted tags."""
    tagger, lemmatizer, right = wenmai.load("en/tagger"), wenmai.load("en/lemmatizer"), []
    for sentence in read_lemmas(corpus(name)):
        words = [word for word, _, _ in sentence]
        found = lemmatizer.lemmas(words, tagger(words), tagger.fine_tags(words))
        right += [lemma == item[2] for lemma, item in zip(found, sentence, strict=True)]
    return mean(right)


def raw_entity_f1(name: str) -> float:
    """Through `analyze`, from the words joined without spaces, by character offsets."""
    wanted, found = [], []
    for sentence in read_entities(corpus(name)):
        words, tags = zip(*sentence, strict=True)
        edges = [0, *accumulate(map(len, words))]
        wanted.append([(edges[start], edges[end], label) for start, end, label in spans_of(tags)])
        entities = wenmai.analyze("".join(words)).entities
        found.append([(e.start, e.end, e.label) for e in entities if e.label in ("PER", "LOC", "ORG")])
    return score_spans(wanted, found).f1


def labelling() -> Iterator[tuple[str, str, float]]:
    for name in ("ud-ewt", "ud-gum-open"):
        path = f"open/en/{name}/test.conllu.xz"
        yield "UPOS accuracy", name, wenmai.load("en/tagger").evaluate(corpus(path)).accuracy
        yield "Penn tag accuracy", name, wenmai.load("en/tagger").evaluate(corpus(path), fine=True).accuracy
        yield "lemma accuracy", name, lemma_accuracy(path)
    yield (
        "span F1",
        "uner-ewt",
        wenmai.load("en/entities").evaluate(corpus("open/en/uner-ewt/test.bio.xz")).f1,
    )
    for name in ("gsdsimp", "gsd"):
        tags, names = f"open/zh/ud-{name}/test.conllu.xz", f"open/zh/uner-{name}/test.bio.xz"
        yield "UPOS accuracy", f"ud-{name}", wenmai.load("zh/tagger").evaluate(corpus(tags)).accuracy
        yield "span F1", f"uner-{name}", wenmai.load("zh/entities").evaluate(corpus(names)).f1
        yield "span F1 from raw text", f"uner-{name}", raw_entity_f1(names)
    if "--pku" in sys.argv:
        segmenter = wenmai.Segmenter.train(corpus("research/zh/sighan-pku/train.txt.xz"))
        yield (
            "word F1, trained on its train split",
            "sighan-pku",
            word_f1(segmenter, f"research/zh/{OUT_OF_DOMAIN[1]}"),
        )


if __name__ == "__main__":
    jieba.setLogLevel(logging.ERROR)
    table("Word F1", ["Data", "wenmai", "jieba"], segmentation())
    table(
        "Tags, lemmas and entities",
        ["Measure", "Test split", "Score"],
        ([*row, f"{100 * score:.2f}"] for *row, score in labelling()),
    )
