"""Training a linear method: extract the features, run the epochs, and keep the weights that matter."""

from functools import partial
from typing import Any, TypeVar

import numpy as np

from wenmai.algorithms.adagrad import AdaGrad, Perceptron
from wenmai.core.errors import require
from wenmai.core.memory import Array
from wenmai.core.threads import thread_count, workers
from wenmai.labelling.crf import CRF
from wenmai.labelling.examples import Examples
from wenmai.labelling.features import Features
from wenmai.labelling.layout import Layout
from wenmai.labelling.learner import Learner
from wenmai.labelling.methods import options_of, settings_for
from wenmai.labelling.naming import Namer
from wenmai.labelling.settings import Settings
from wenmai.labelling.task import Task
from wenmai.labelling.templates import attributes_of, patterns_of
from wenmai.text.lexicon import Lexicon, choose_lexicon

S = TypeVar("S")

STEPS = 400  # in an epoch, unless that would make batches larger than:
LARGEST_BATCH = 2000  # tokens
THREADED_BATCH = 400  # tokens; a smaller batch is done before a second thread wakes
PATIENCE = 3  # epochs without a gain on held-out data


def train(task: Task[S], method: str, options: dict[str, Any]) -> tuple[CRF, Lexicon]:
    """Choose the lexicon, the templates and the settings, and fit the weights."""
    settings = settings_for(method, task.kit.settings, options)
    own = task.templates
    # A segmenter also needs its lexicon for user words and for search.
    wanted = task.bundled_lexicon and (own is None or task.atoms or _reads_lexicon(own))
    lexicon = choose_lexicon(task.lexicon, task.kit.lexicon() if wanted else None)
    templates = own or task.kit.fitted(lexicon, task.columns)
    if method == "maxent":
        edges = [template for template in templates if patterns_of([template])[1].edge]
        require(
            task.templates is None or not edges,
            "maxent labels each token alone: leave out the edge templates",
        )
        templates = [template for template in templates if template not in edges]
    return _fit(task, method, templates, lexicon, settings), lexicon


def _reads_lexicon(templates: list[str]) -> bool:
    return any("." in name or name in ("head", "tail") for name in attributes_of(templates))


def _fit(task: Task[S], method: str, templates: list[str], lexicon: Lexicon, settings: Settings) -> CRF:
    features = Features(templates, task.observe(attributes_of(templates), lexicon), task.labels, task.scheme)
    examples, sentences, lengths, shares, known = _extract(task, features)
    layout = Layout(examples)
    values, epochs = _optimise(task, method, settings, examples, layout, lengths, shares)
    del examples  # with the optimiser gone too, most of the memory is free again
    arrays = layout.export(values, 1 - settings.dropout, settings.most_features)
    crf = CRF(task.labels, task.scheme, templates, *arrays, method)
    if settings.named_weights:
        named = Namer(task, features, lexicon, sentences, known).strongest(
            crf, layout.keys, settings.named_weights
        )
        crf = CRF(task.labels, task.scheme, templates, *arrays, method, named)
    return crf.described(
        options=options_of(method, settings), epochs_run=epochs, tokens=int(lengths[shares > 0].sum())
    )


def _optimise(
    task: Task[S],
    method: str,
    settings: Settings,
    examples: Examples,
    layout: Layout,
    lengths: Array,
    shares: Array,
) -> tuple[Array, int]:
    """The weights and the epochs run. With held-out data, stop when it stops improving and keep its best."""
    rows = layout.rows, layout.counts, layout.slots, layout.dense
    optimiser: AdaGrad
    if method == "perceptron":  # a sentence a step
        optimiser, rate, batch_tokens = Perceptron(*rows, settings.rate, layout.scales), 1.0, 1.0
    else:
        optimiser, rate = AdaGrad(*rows, settings.l1, settings.l2, layout.scales), settings.rate
        batch_tokens = min(LARGEST_BATCH, float(lengths @ shares) / STEPS)
    learner = Learner(examples, optimiser, method, settings.dropout, settings.margin)
    random = np.random.default_rng(settings.seed)
    held = np.flatnonzero(shares == 0)

    best, fewest, best_epoch = optimiser.values, np.inf, 0
    parts = max(1, min(thread_count(task.threads), int(2 * batch_tokens) // THREADED_BATCH))
    with workers(parts) as run:
        for epoch in range(settings.epochs):
            order = random.permutation(np.flatnonzero(random.random(len(shares)) < shares))
            batches = np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order]) // batch_tokens)) + 1)
            for step, batch in enumerate(batches):
                done = (epoch + step / len(batches)) / settings.epochs
                learner.start(batch, parts, int(random.integers(2**63)))
                list(run(learner.judge, range(parts)))
                list(run(partial(learner.update, rate=rate * (1 - done)), range(parts)))
                if step % 16 == 0:
                    task.report("training", int(1000 * done), 1000)
            values = optimiser.result(1 - (epoch + 1) / settings.epochs)
            if not len(held):
                best = values
            else:
                mistakes = learner.mistakes(held, values)
                if mistakes <= fewest:
                    best, best_epoch = values.copy(), epoch if mistakes < fewest else best_epoch
                    fewest = mistakes
                if epoch - best_epoch >= PATIENCE:
                    break
    task.report("training", 1000, 1000)
    return best, epoch + 1


def _extract(task: Task[S], features: Features) -> tuple[Examples, list[S], Array, Array, Array]:
    """The examples, and of each: its sentence, length, chance of being in an epoch and features so far."""
    parts = [(c.data, c.weight, c.standard, c.share) for c in task.corpora] + [
        (task.held_out or [], 0.0, None, 0.0)
    ]
    total = sum(len(part[0]) for part in parts)
    examples = Examples(features, total)
    kept, lengths, shares, known = [], [], [], []
    for sentences, weight, standard, share in parts:
        for sentence in sentences:
            tokens, labels = task.encode(sentence)
            if len(labels):
                known.append(examples.add(tokens, labels, weight, standard))
                kept.append(sentence)
                lengths.append(len(labels))
                shares.append(share)
                if len(lengths) % 256 == 0:
                    task.report("extracting features", len(lengths), total)
    task.report("extracting features", total, total)
    require(any(shares), "the training data has nothing to learn from")
    return examples, kept, np.array(lengths), np.array(shares), np.array(known)
