"""Training a CRF: extract the features, run epochs of AdaGrad, and keep the weights that matter."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from wenmai.algorithms.adagrad import AdaGrad
from wenmai.core.errors import require
from wenmai.core.memory import Array
from wenmai.core.threads import Progress, thread_count, workers
from wenmai.labelling.crf import CRF, MOST_LABELS
from wenmai.labelling.examples import Examples
from wenmai.labelling.features import Features
from wenmai.labelling.layout import Layout
from wenmai.labelling.learner import Learner
from wenmai.labelling.observer import Observer
from wenmai.labelling.settings import Corpus, Settings
from wenmai.text.columns import Columns

S = TypeVar("S")

STEPS = 400  # in an epoch, unless that would make batches larger than:
LARGEST_BATCH = 2000  # tokens
THREADED_BATCH = 400  # tokens; a smaller batch is done before a second thread wakes
PATIENCE = 3  # epochs without a gain on held-out data


class Task(NamedTuple, Generic[S]):
    """What a kind of model gives the trainer. `encode` turns a sentence into tokens and label numbers."""

    labels: Sequence[str]
    scheme: str | None
    templates: Sequence[str]
    observer: Observer
    encode: Callable[[S], tuple[Columns, Sequence[int]]]


def train(
    task: Task[S],
    corpora: Sequence[Corpus[list[S]]],
    held_out: list[S] | None,
    settings: Settings,
    threads: int | None,
    progress: Progress | None,
) -> CRF:
    """Train on the corpora. With held-out data, stop when it stops improving and keep its best epoch."""
    threads = thread_count(threads)
    report = progress or (lambda stage, done, total: None)
    require(
        len(task.labels) <= MOST_LABELS,
        f"{len(task.labels):,} labels are too many; the limit is {MOST_LABELS:,}",
    )
    features = Features(task.templates, task.observer, task.labels, task.scheme)
    examples, lengths, shares = _extract(task, features, corpora, held_out or [], report)
    layout = Layout(examples)
    optimiser = AdaGrad(layout.rows, layout.counts, layout.slots, layout.dense, settings.l1, settings.l2)
    learner = Learner(examples, optimiser, settings.dropout, settings.margin)
    random = np.random.default_rng(settings.seed)
    held = np.flatnonzero(shares == 0)

    best, fewest, best_epoch = optimiser.values, np.inf, 0
    batch_tokens = min(LARGEST_BATCH, float(lengths @ shares) / STEPS)
    parts = max(1, min(threads, int(2 * batch_tokens) // THREADED_BATCH))
    with workers(parts) as run:
        for epoch in range(settings.epochs):
            order = random.permutation(np.flatnonzero(random.random(len(shares)) < shares))
            batches = np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order]) // batch_tokens)) + 1)
            for step, batch in enumerate(batches):
                done = (epoch + step / len(batches)) / settings.epochs
                learner.start(batch, parts, int(random.integers(2**63)))
                list(run(learner.judge, range(parts)))
                list(run(partial(learner.update, rate=settings.rate * (1 - done)), range(parts)))
                if step % 16 == 0:
                    report("training", int(1000 * done), 1000)
            if len(held):
                mistakes = learner.mistakes(held, optimiser.values)
                if mistakes <= fewest:
                    best, best_epoch = optimiser.values.copy(), epoch if mistakes < fewest else best_epoch
                    fewest = mistakes
                if epoch - best_epoch >= PATIENCE:
                    break
    report("training", 1000, 1000)
    del learner, optimiser, examples  # they hold most of the memory
    arrays = layout.export(best, 1 - settings.dropout, settings.most_features)
    crf = CRF(task.labels, task.scheme, task.templates, *arrays)
    return crf.described(
        options=asdict(settings), epochs_run=epoch + 1, tokens=int(lengths[shares > 0].sum())
    )


def _extract(
    task: Task[S], features: Features, corpora: Iterable[Corpus[list[S]]], held_out: list[S], report: Progress
) -> tuple[Examples, Array, Array]:
    """The examples, their lengths, and each one's chance of being in an epoch."""
    parts = [(c.data, c.weight, c.standard, c.share) for c in corpora] + [(held_out, 0.0, None, 0.0)]
    total = sum(len(part[0]) for part in parts)
    examples = Examples(features, total)
    lengths, shares = [], []
    for sentences, weight, standard, share in parts:
        for sentence in sentences:
            tokens, labels = task.encode(sentence)
            if len(labels):
                examples.add(tokens, labels, weight, standard)
                lengths.append(len(labels))
                shares.append(share)
                if len(lengths) % 256 == 0:
                    report("extracting features", len(lengths), total)
    report("extracting features", total, total)
    require(any(shares), "the training data has nothing to learn from")
    return examples, np.array(lengths), np.array(shares)
