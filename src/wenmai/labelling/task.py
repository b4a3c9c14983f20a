"""A labelling job, put so that any method can learn it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, TypeVar

from wenmai.core.errors import require
from wenmai.core.threads import Progress, reporter, thread_count
from wenmai.labelling.engine import MOST_LABELS, Engine
from wenmai.labelling.observer import Observer
from wenmai.labelling.settings import Corpus
from wenmai.labelling.stock.kit import Kit
from wenmai.text.columns import Columns
from wenmai.text.lexicon import Entries, Lexicon

S = TypeVar("S")

# Each method's module has `train(task, method, options)`, and is imported when that method is chosen.
METHODS = {
    **dict.fromkeys(("crf", "memm", "maxent", "svm", "perceptron"), "wenmai.labelling.training"),
    **dict.fromkeys(("cnn", "rnn", "lstm-crf"), "wenmai.labelling.neural.training"),
    "hmm": "wenmai.labelling.hmm.counting",
}


@dataclass(frozen=True, kw_only=True)
class Task(Generic[S]):
    """Sentences of any form S, and how to see them."""

    labels: Sequence[str]
    scheme: str | None
    encode: Callable[[S], tuple[Columns, Sequence[int]]]  # to tokens and label numbers; -1 for a new label
    observe: Callable[[Sequence[str], Lexicon], Observer]
    atoms: bool  # whether the tokens are a segmenter's atoms, whose attributes are not those of words
    columns: int = 1  # 0 if the tokens are ready-made features
    kit: Kit

    # As the user gave them to `train`; the main data is the first corpus.
    corpora: Sequence[Corpus[list[S]]]
    held_out: list[S] | None
    templates: list[str] | None  # checked, and in our own notation
    lexicon: Lexicon | Entries | None
    bundled_lexicon: bool
    threads: int | None
    progress: Progress | None

    def learn(self, method: str, options: dict[str, Any]) -> tuple[Engine, Lexicon]:
        """The trained engine, and the lexicon that it consults."""
        require(method in list(METHODS), f"unknown method {method!r}; use one of {', '.join(METHODS)}")
        linear = METHODS[method] == METHODS["crf"]
        require(self.columns or linear, f"method {method!r} takes words, not ready-made features; use 'crf'")
        count = len(self.labels)
        require(count <= MOST_LABELS, f"{count:,} labels are too many; the limit is {MOST_LABELS:,}")
        thread_count(self.threads)
        reporter(self.progress)
        return import_module(METHODS[method]).train(self, method, options)

    def report(self, stage: str, done: int, total: int) -> None:
        """Tell the user's `progress`, if any."""
        reporter(self.progress)(stage, done, total)
