"""The open Chinese text as sentences. Any that overlaps GSD's dev or test split is left out."""

import random
import re
import sys
from functools import cache

from corpora import lines
from zh_treebank import text_of, treebank

import wenmai
from wenmai.text.characters import fold

SOURCES = [
    ("Chinese Wikipedia, with the passages of CMRC 2018, DRCD, XQuAD and CPP", "CC BY-SA", "raw text"),
    ("Tatoeba", "CC BY 2.0 FR", "raw text"),
    ("CSCD-NS", "MIT", "raw text, of which only words are kept"),
    ("AMTTL medical forum corpus", "MIT", "raw text, of which only words are kept"),
    ("CSL", "Apache 2.0", "raw text, of which only words are kept"),
    ("Python documentation", "CC0", "raw text"),
    ("Dive into Deep Learning", "Apache 2.0", "raw text"),
    ("The Debian Administrator's Handbook", "CC BY-SA 3.0", "raw text"),
    ("HowToCook", "public domain", "raw text"),
    ("Laws and government work reports of the PRC; Lu Xun's works", "public domain", "raw text"),
]
# Each genre's files, and the share of their lines to read: the laws would drown all else.
GENRES = {
    "wikipedia": {
        f"raw-wikipedia/{name}.txt": 1.0 for name in ("articles", "cmrc2018", "cpp", "drcd", "xquad")
    },
    "everyday": {"raw-tatoeba/sentences.txt": 1.0, "seg-medical/train.txt": 1.0, "raw-luxun/works.txt": 0.5},
    "news": {"csc-cscd-ns/dev.tsv": 1.0},
    "formal": {"raw-gov/work-reports.txt": 0.3, "raw-law/laws.txt": 0.03, "raw-csl/abstracts.txt": 1.0},
    "technical": {
        "raw-tech/d2l.txt": 1.0,
        "raw-tech/debian-handbook.txt": 1.0,
        "raw-tech/python-docs.txt": 0.4,
        "raw-recipes/howtocook.txt": 1.0,
    },
}
OVERLAP = 12  # characters in common that mark a sentence as a copy
_SENTENCE = re.compile(r"[^。！？]+[。！？]*[”」』）]*")
_HAN_GAP = re.compile(r"(?<![!-~]) +| +(?![!-~])")
_HAN = re.compile("[一-鿿]")


@cache
def sentences(genre: str) -> list[str]:
    """A genre's sentences that are mostly Chinese, once each, in a random order."""
    chance = random.Random(0)
    found = dict.fromkeys(
        sentence
        for name, share in GENRES[genre].items()
        for line in lines(f"zh/{name}.xz")
        if chance.random() < share
        for sentence in _SENTENCE.findall(_HAN_GAP.sub("", line.rpartition("\t")[2]))
        if len(sentence) < min(200, 2 * len(_HAN.findall(sentence)))
    )
    kept = [text for text in found if genre != "wikipedia" or _held_out().isdisjoint(_pieces(text))]
    chance.shuffle(kept)
    return kept


def cut(texts: list[str], finely: bool = False) -> list[list[str]]:
    """The texts in the bundled segmenter's words, or in words like GSD's."""
    segmenter = _fine_segmenter() if finely else wenmai.load("zh/segmenter")
    return [list(map(sys.intern, segmenter(text))) for text in texts]


@cache
def _fine_segmenter() -> wenmai.Segmenter:
    return wenmai.Segmenter.train([sentence.words for sentence in treebank("train")], threads=1)


@cache
def _held_out() -> set[str]:
    texts = [text_of(sentence.words)[0] for split in ("dev", "test") for sentence in treebank(split)]
    return {piece for text in texts for piece in _pieces(text)}


def _pieces(text: str) -> list[str]:
    key = fold(text)
    return [key[start : start + OVERLAP] for start in range(len(key) - OVERLAP + 1)]
