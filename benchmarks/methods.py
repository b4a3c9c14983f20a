"""Every method of segmenting and labelling, on the same sentences: UD Chinese GSDSimp and its entities.

Each trains with default settings on one thread and is scored on the test split. Name jobs (words, tags,
entities) to run only those. The neural methods need the extra `neural`.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator

from harness import corpus, race, table

from wenmai import EntityRecognizer, Segmenter, Tagger
from wenmai.formats.corpus import read_entities, read_tagged, read_words
from wenmai.labelling.task import METHODS

DICTIONARY = ["forward", "backward", "bidirectional", "fewest", "probable"]
JOBS = {
    "words": (Segmenter, read_words, "ud-gsdsimp/{}.conllu.xz", [*DICTIONARY, *METHODS]),
    "tags": (Tagger, read_tagged, "ud-gsdsimp/{}.conllu.xz", list(METHODS)),
    "entities": (EntityRecognizer, read_entities, "uner-gsdsimp/{}.bio.xz", list(METHODS)),
}


def compare(job: str, path: str) -> Iterator[list[str]]:
    """A row for each method."""
    cls, read, name, methods = JOBS[job]
    train, test = (read(corpus(f"open/zh/{name.format(split)}")) for split in ("train", "test"))
    inputs = ["".join(sentence) if job == "words" else [word for word, _ in sentence] for sentence in test]
    for method in methods:
        started = time.perf_counter()
        model = cls.train(train, method=method, threads=1)
        seconds = time.perf_counter() - started
        (running,) = race(lambda model=model: model.batch(inputs, threads=1), rounds=3)
        model.save(path)
        yield [
            f"`{method}`",
            f"{100 * model.evaluate(test).f1:.1f}",
            f"{seconds:.2f}",
            f"{sum(map(len, test)) / running / 1e3:,.0f}",
            f"{os.path.getsize(path) / 1e6:.1f}",
        ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for job in sys.argv[1:] or JOBS:
            header = [
                "Method",
                "Accuracy" if job == "tags" else "F1",
                "Seconds to train",
                "Thousand words a second",
                "MB",
            ]
            table(job.capitalize(), header, compare(job, os.path.join(folder, "model.wenmai")))
