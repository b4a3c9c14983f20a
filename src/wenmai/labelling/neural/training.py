"""Training a network: epochs of batches under a rate that rises briefly and then falls to nothing."""

from math import ceil
from typing import Any, TypeVar

import numpy as np

from wenmai.algorithms.chain import solve
from wenmai.core.errors import Error, require
from wenmai.core.memory import Array
from wenmai.labelling.constraints import allowed
from wenmai.labelling.neural.architecture import architecture
from wenmai.labelling.neural.batches import Batch, Sequences
from wenmai.labelling.neural.inputs import Inputs
from wenmai.labelling.neural.loss import gradients
from wenmai.labelling.neural.network import Network
from wenmai.labelling.neural.pretrained import Pretrained, attribute_for
from wenmai.labelling.neural.settings import OPTIONS, NetworkSettings, settings_for, stock_templates
from wenmai.labelling.task import Task
from wenmai.labelling.template_files import templates_of
from wenmai.labelling.templates import attributes_of
from wenmai.text.lexicon import Lexicon, choose_lexicon

try:
    from wenmai.labelling.neural.student import Student, device_named, torch_threads
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] != "torch":
        raise
    raise Error("training a neural method needs PyTorch: pip install 'wenmai[neural]'") from None

S = TypeVar("S")

EPOCHS = 8  # by default, unless that would be fewer steps in all than:
FEWEST_STEPS = 200
STEPS = 200  # in an epoch, unless that would make batches smaller or larger than these many tokens:
SMALLEST_BATCH, LARGEST_BATCH = 64, 1000
WARM_UP = 0.05  # the share of training in which the rate rises
RARITY = 1.0  # a feature seen n times is hidden at least RARITY / (RARITY + n) of the time
PATIENCE, PATIENT_STEPS = 4, 100  # epochs, and steps, without a gain on held-out data


def train(task: Task[S], method: str, options: dict[str, Any]) -> tuple[Network, Lexicon]:
    """Choose the lexicon, the templates and the settings, and fit a network."""
    options = dict(options)
    vectors, device = options.pop("vectors", None), device_named(options.pop("device", None))
    settings = settings_for(method, options)
    layers = architecture(method, settings.dimension, settings.hidden, settings.layers, len(task.labels))
    for corpus in task.corpora:
        require(corpus.standard is None, f"{method} cannot learn from a corpus of another standard; crf can")
    lexicon = choose_lexicon(task.lexicon, task.kit.lexicon() if task.bundled_lexicon else None)
    if task.templates is None:
        templates = stock_templates(task, lexicon)
    else:
        templates = templates_of(task.templates, "char" if task.atoms else "word")
    if vectors is not None:
        templates.append(f"{attribute_for(task)}[0]")

    inputs = Inputs(templates, task.observe(attributes_of(templates), lexicon), task.labels, task.scheme)
    pretrained = Pretrained(vectors, task, inputs)
    data = Sequences(task, inputs, pretrained, settings.most_features)
    random = np.random.default_rng(settings.seed)
    with torch_threads(task.threads or 1):
        student = Student(
            layers, len(data.keys), inputs.count, pretrained.matrix, len(task.labels), device, random
        )
        teacher = Teacher(task, method, settings, data, student)
        (embeddings, projection, *rest), epochs = teacher.teach()
    keys, embeddings = pretrained.added(data.keys, embeddings, projection)
    network = Network(task.labels, task.scheme, method, templates, settings.hidden, keys, embeddings, *rest)
    about = {"epochs_run": epochs, "tokens": data.tokens, "vectors": len(pretrained.keys)}
    used = {name: getattr(settings, name) for name in OPTIONS} | {"epochs": teacher.epochs}
    return network.described(options=used, **about), lexicon


class Teacher:
    """Shows a student the data, and judges its scores by the chain."""

    def __init__(
        self, task: Task[S], method: str, settings: NetworkSettings, data: Sequences, student: Student
    ) -> None:
        self.report, self.settings, self.data, self.student = task.report, settings, data, student
        self.learns_transitions = method == "lstm-crf"
        # A piece of a sequence may start or end inside a span, so only pairs of labels are ruled out here.
        self.forbidden = np.where(allowed(task.labels, task.scheme)[2], 0, -np.inf)
        # Hiding rare features teaches what to do with unknown ones (Kiperwasser and Goldberg, 2016).
        self.shown = (1 - settings.dropout / 2) * data.counts / (RARITY + data.counts)
        tokens = float(data.lengths @ data.shares)
        self.batch_tokens = float(np.clip(tokens / STEPS, SMALLEST_BATCH, LARGEST_BATCH))
        steps = min(ceil(tokens / self.batch_tokens), int(np.count_nonzero(data.shares)))
        self.epochs = settings.epochs or max(EPOCHS, ceil(FEWEST_STEPS / steps))
        self.patience = max(PATIENCE, ceil(PATIENT_STEPS / steps))

    def teach(self) -> tuple[tuple[Any, ...], int]:
        """The student's arrays, from its best epoch if there is held-out data, and the epochs run."""
        data, random = self.data, self.student.random
        held = np.flatnonzero(data.shares == 0)
        held_groups = data.batches(held, LARGEST_BATCH, np.random.default_rng(0))
        best, fewest, best_epoch = None, np.inf, 0
        for epoch in range(self.epochs):
            chosen = np.flatnonzero(random.random(len(data.shares)) < data.shares)
            groups = data.batches(chosen, self.batch_tokens, random)
            for step, group in enumerate(groups):
                done = (epoch + (step + 0.5) / len(groups)) / self.epochs
                if step % 8 == 0:
                    self.report("training", int(1000 * done), 1000)
                pace = min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
                self.step(data.batch(group), pace * self.settings.rate)
            if held_groups:
                mistakes = sum(self.mistakes(data.batch(group)) for group in held_groups)
                if mistakes <= fewest:
                    best, best_epoch = self.student.arrays(), epoch if mistakes < fewest else best_epoch
                    fewest = mistakes
                if epoch - best_epoch >= self.patience:
                    break
        self.report("training", 1000, 1000)
        return best or self.student.arrays(), epoch + 1

    def step(self, batch: Batch, rate: float) -> None:
        """Learn from one batch."""
        shown = self.student.random.random(batch.rows.shape, np.float32) < self.shown[batch.rows]
        batch = batch._replace(rows=np.where(shown, batch.rows, -1))
        states, edges = self.scores(batch, self.settings.dropout)
        states[*np.indices(batch.labels.shape), batch.labels] -= self.settings.margin  # softmax-margin
        by_states, by_edges = gradients(states, edges, batch.labels, batch.lengths)
        weights = batch.weights[:, None, None]
        self.student.learn(by_states * weights, (by_edges * weights).sum(0) * self.learns_transitions, rate)

    def mistakes(self, batch: Batch) -> int:
        """How many labels of the batch the student gets wrong."""
        states, edges = self.scores(batch, 0)
        labels = len(edges)
        return sum(
            int((solve(rows[:length, :labels], edges[:, :labels]).path != right[:length]).sum())
            for rows, right, length in zip(states, batch.labels, batch.lengths, strict=True)
        )

    def scores(self, batch: Batch, dropout: float) -> tuple[Array, Array]:
        """The student's scores, under the scheme's constraints."""
        states, edges = self.student.forward(batch, dropout)
        require(np.abs(states).max() < 1e6, "training diverged; try a lower rate")
        edges[:, : len(edges)] += self.forbidden
        return states, edges
