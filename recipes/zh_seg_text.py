"""The raw Chinese text, with no genre allowed to drown the others, and variations on it."""

import random
import re

from corpora import lines
from zh_seg_evidence import Rows

# Each file, with the share of its sentences that is read.
FILES = {
    "raw-wikipedia/articles.txt": 1.0,
    "raw-wikipedia/cmrc2018.txt": 1.0,
    "raw-wikipedia/cpp.txt": 1.0,
    "raw-wikipedia/drcd.txt": 1.0,
    "raw-wikipedia/xquad.txt": 1.0,
    "raw-tatoeba/sentences.txt": 1.0,
    "raw-law/laws.txt": 0.1,
    "raw-gov/work-reports.txt": 0.6,
    "raw-tech/d2l.txt": 1.0,
    "raw-tech/debian-handbook.txt": 1.0,
    "raw-tech/python-docs.txt": 0.6,
    "raw-recipes/howtocook.txt": 1.0,
    "raw-csl/abstracts.txt": 1.0,
    "raw-luxun/works.txt": 0.6,
    "csl-category/train.tsv": 1.0,
    "csc-cscd-ns/dev.tsv": 1.0,
}


def raw_sentences() -> list[str]:
    """Distinct sentences, shuffled. Of a table, the last column is the text."""
    chance = random.Random(0)
    found = {
        sentence.strip(): None
        for name, share in FILES.items()
        for line in lines(f"zh/{name}.xz")
        for sentence in re.findall("[^。！？]+[。！？”]*", line.rpartition("\t")[2])
        if chance.random() < share
    }
    return chance.sample(list(found), len(found))


def renamed(sentences: list[list[str]], rows: Rows) -> list[list[str]]:
    """Copies of the sentences that name someone, with names made up from the parts of real ones.

    The people in the raw text are mostly in the lexicon. Those in a user's text are not, and many have
    a given name that is also a word.
    """
    names = [
        word
        for word, row in rows.items()
        if len(word) == 3
        and row.get("tag") in ("nr", "nrfg")
        and row.get("cedict", "person") == "person"
        and int(rows[word[0]]["family"]) >= 3
        and "surname" in rows[word[0]]
    ]
    chance, known = random.Random(0), set(names)
    return [
        [chance.choice(names)[0] + chance.choice(names)[1:] if word in known else word for word in words]
        for words in sentences
        if not known.isdisjoint(words)
    ]
