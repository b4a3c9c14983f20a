"""The open English text as sentences of tokens. It holds no dev or test split of EWT, UNER, GUM or MASC."""

import pickle
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import cycle, groupby
from typing import TypeVar

from corpora import ROOT, lines

from wenmai.text.scanner import atoms

T = TypeVar("T")
Item = tuple[str, ...]  # a word and its labels

EDITED = ["raw-wikipedia/train.txt", "raw-oanc/train.txt", "raw-gutenberg/train.txt"]
INFORMAL = ["movie-reviews/train.tsv", "sms-spam/train.tsv", "clinc150/train.tsv", "banking77/train.tsv"]


def cached(build: Callable[[], T]) -> Callable[[], T]:
    """Keep a slow step's result in recipes/.cache. Delete the file to run the step again."""

    @wraps(build)
    def load() -> T:
        path = ROOT / "recipes" / ".cache" / f"en_{build.__name__}.pickle"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(pickle.dumps(build()))
        return pickle.loads(path.read_bytes())

    return load


@cached
def text() -> dict[str, list[list[str]]]:
    """Sentences whose capitals can be trusted (`edited`), and the rest (`informal`)."""
    edited = [sentence for name in EDITED for line in lines(f"en/{name}.xz") for sentence in split(line)]
    informal = [
        sentence
        for name in INFORMAL
        for line in lines(f"en/{name}.xz")
        for sentence in split(line.partition("\t")[2].replace("\\n", " "))
    ]
    for name in ("ud-ewt/train", "ud-gum-open/train"):
        edited += [[row[1] for row in rows] for rows in treebank(name)]
    for name in ("masc-pos/train.tsv", "docred-ner/dev.bio", "docred-ner/test.bio", "crossner/train.bio"):
        edited += [[row[0] for row in rows] for rows in table(name)]
    for name in ("wnut17/train.bio", "btc/all.bio"):
        informal += [[row[0] for row in rows] for rows in table(name)]
    return {"edited": edited, "informal": informal}


def table(name: str) -> list[list[list[str]]]:
    """The sentences of a file with a token on each line, as rows of fields."""
    blocks = groupby(lines(f"en/{name}.xz"), key=bool)
    return [[line.split("\t") for line in block if "\t" in line] for filled, block in blocks if filled]


def treebank(name: str) -> list[list[list[str]]]:
    """The sentences of a CoNLL-U file, with a row for each word and none for contractions or gaps."""
    return [[row for row in rows if row[0].isdigit()] for rows in table(f"{name}.conllu")]


def typeset(sentences: list[list[Item]]) -> list[list[Item]]:
    """The labelled sentences that have straight quotes or double hyphens, as a publisher would set them."""
    result = []
    for sentence in sentences:
        quotes = cycle("”" if sentence[-1][0] == '"' and [w for w, *_ in sentence].count('"') == 1 else "“”")
        changed = [(next(quotes) if w == '"' else "—" if w == "--" else w, *rest) for w, *rest in sentence]
        if changed != sentence:
            result.append(changed)
    return result


def tokens(line: str) -> list[str]:
    """The tokens of some English text, as the tagger will meet them."""
    return [sys.intern(line[start:end]) for start, end, _, _ in atoms(line)]


def split(line: str) -> Iterator[list[str]]:
    """The sentences of a paragraph, cut at every full stop: near enough for counting neighbours."""
    words, start = tokens(line), 0
    for end, word in enumerate(words, 1):
        if word in {".", "?", "!"} or end == len(words):
            yield words[start:end]
            start = end
