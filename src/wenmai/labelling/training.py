"""Training a CRF: extract the features, run epochs of AdaGrad, and keep the weights that matter."""

from dataclasses import asdict
from functools import partial
from typing import Any, TypeVar

import numpy as np

from wenmai.algorithms.adagrad import AdaGrad
from wenmai.core.errors import listed, require
from wenmai.core.memory import Array
from wenmai.core.threads import thread_count, workers
from wenmai.labelling.crf import CRF
from wenmai.labelling.examples import Examples
from wenmai.labelling.features import Features
from wenmai.labelling.layout import Layout
from wenmai.labelling.learner import Learner
from wenmai.labelling.settings import Settings
from wenmai.labelling.task import Task
from wenmai.labelling.templates import attributes_of
from wenmai.text.lexicon import Lexicon, choose_lexicon

S = TypeVar("S")

STEPS = 400  # in an epoch, unless that would make batches larger than:
LARGEST_BATCH = 2000  # tokens
THREADED_BATCH = 400  # tokens; a smaller batch is done before a second thread wakes
PATIENCE = 3  # epochs without a gain on held-out data


def train(task: Task[S], method: str, options: dict[str, Any]) -> tuple[CRF, Lexicon]:
    """Choose the lexicon, the templates and the settings, and fit the weights."""
    settings = task.kit.settings.changed(options)
    lexicon = choose_lexicon(task.lexicon, task.kit.lexicon() if task.bundled_lexicon else None)
    given = task.kit.fitted(lexicon, task.columns) if task.templates is None else task.templates
    templates = listed(given, "a list of templates")
    return _fit(task, templates, lexicon, settings), lexicon


def _fit(task: Task[S], templates: list[str], lexicon: Lexicon, settings: Settings) -> CRF:
    """With held-out data, stop when it stops improving and keep its best epoch."""
    features = Features(templates, task.observe(attributes_of(templates), lexicon), task.labels, task.scheme)
    examples, lengths, shares = _extract(task, features)
    layout = Layout(examples)
    optimiser = AdaGrad(layout.rows, layout.counts, layout.slots, layout.dense, settings.l1, settings.l2)
    learner = Learner(examples, optimiser, settings.dropout, settings.margin)
    random = np.random.default_rng(settings.seed)
    held = np.flatnonzero(shares == 0)

    best, fewest, best_epoch = optimiser.values, np.inf, 0
    batch_tokens = min(LARGEST_BATCH, float(lengths @ shares) / STEPS)
    parts = max(1, min(thread_count(task.threads), int(2 * batch_tokens) // THREADED_BATCH))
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
                    task.report("training", int(1000 * done), 1000)
            if len(held):
                mistakes = learner.mistakes(held, optimiser.values)
                if mistakes <= fewest:
                    best, best_epoch = optimiser.values.copy(), epoch if mistakes < fewest else best_epoch
                    fewest = mistakes
                if epoch - best_epoch >= PATIENCE:
                    break
    task.report("training", 1000, 1000)
    del learner, optimiser, examples, features  # they hold most of the memory
    arrays = layout.export(best, 1 - settings.dropout, settings.most_features)
    crf = CRF(task.labels, task.scheme, templates, *arrays)
    return crf.described(
        options=asdict(settings), epochs_run=epoch + 1, tokens=int(lengths[shares > 0].sum())
    )


def _extract(task: Task[S], features: Features) -> tuple[Examples, Array, Array]:
    """The examples, their lengths, and each one's chance of being in an epoch."""
    parts = [(c.data, c.weight, c.standard, c.share) for c in task.corpora] + [
        (task.held_out or [], 0.0, None, 0.0)
    ]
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
                    task.report("extracting features", len(lengths), total)
    task.report("extracting features", total, total)
    require(any(shares), "the training data has nothing to learn from")
    return examples, np.array(lengths), np.array(shares)
