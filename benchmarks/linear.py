"""The CRF on three classic span tasks, and on feature dicts beside python-crfsuite.

Name jobs (spans, dicts) to run only those, or lstm-crf for that method on CLUENER.
All training is on one thread, with default settings.
"""

import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import pycrfsuite
from crf import features
from harness import corpus, each, race, table

from wenmai import EntityRecognizer
from wenmai.formats.bio import spans_of
from wenmai.formats.corpus import read_entities
from wenmai.metrics import score_spans

TASKS = {
    "conll2000 test, with its POS column": ("en/conll2000/{}.txt.xz", "test", True),
    "ner-cluener dev": ("zh/ner-cluener/{}.bio.xz", "dev", False),
    "ner-msra test": ("zh/ner-msra/{}.bio.xz", "test", False),
}


def spans(method: str = "crf", names: Iterable[str] = TASKS) -> Iterator[list[str]]:
    """A row for each task."""
    for name in names:
        path, split, extra = TASKS[name]
        data = read_entities(corpus(f"research/{path.format('train')}"), extra_columns=extra)
        started = time.perf_counter()
        model = EntityRecognizer.train(data, method=method, threads=1)
        seconds = time.perf_counter() - started
        f1 = model.evaluate(corpus(f"research/{path.format(split)}")).f1
        yield [name, f"{100 * f1:.2f}", f"{seconds:.1f}"]


def dicts(folder: str) -> Iterator[list[str]]:
    """A row for each tool, given the same ready-made features of uner-ewt."""

    def featured(split: str) -> tuple[list[list[dict[str, bool]]], list[list[str]]]:
        sentences = read_entities(corpus(f"open/en/uner-ewt/{split}.bio.xz"))
        tokens = [[dict.fromkeys(own, True) for own in features([w for w, _ in s])] for s in sentences]
        return tokens, [[tag for _, tag in sentence] for sentence in sentences]

    data, (tokens, gold) = list(zip(*featured("train"), strict=True)), featured("test")
    started = time.perf_counter()
    model = EntityRecognizer.train([list(zip(*pair, strict=True)) for pair in data], threads=1)
    middle = time.perf_counter()
    trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.05, "max_iterations": 100}, verbose=False)
    for pair in data:
        trainer.append(*pair)
    trainer.train(str(Path(folder, "model")))
    seconds = middle - started, time.perf_counter() - middle
    peer = pycrfsuite.Tagger()
    peer.open(str(Path(folder, "model")))

    found = model.batch(tokens), [spans_of(peer.tag(sentence)) for sentence in tokens]
    tagging = race(each(model, tokens), each(peer.tag, tokens))
    for k, tool in enumerate(("wenmai", "CRFsuite")):
        f1 = score_spans(list(map(spans_of, gold)), found[k]).f1
        yield [
            tool,
            f"{100 * f1:.2f}",
            f"{seconds[k]:.1f}",
            f"{tagging[k] * 1e9 / sum(map(len, tokens)):,.0f}",
        ]


if __name__ == "__main__":
    jobs = sys.argv[1:] or ["spans", "dicts"]
    if "spans" in jobs:
        table("The CRF with default settings", ["Data", "Span F1", "Seconds to train"], spans())
    if "lstm-crf" in jobs:
        table("`lstm-crf`", ["Data", "Span F1", "Seconds to train"], spans("lstm-crf", ["ner-cluener dev"]))
    if "dicts" in jobs:
        with tempfile.TemporaryDirectory() as scratch:
            header = ["Tool", "Span F1", "Seconds to train", "ns a word to tag"]
            table("Feature dicts, on uner-ewt", header, dicts(scratch))
