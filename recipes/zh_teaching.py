"""Self-training: a slow, rich teacher labels raw text, and the lean bundled model learns from that too.

The teacher knows only Wikipedia, so its scores are steered by what the dictionaries say of each word.
"""

from typing import Any, TypeVar

import numpy as np
import zh_lexicon
from corpora import MODELS

from wenmai import EntityRecognizer, Tagger
from wenmai.algorithms.chain import solve
from wenmai.core.model import write
from wenmai.labelling.model import MOST_KNOWN

M = TypeVar("M", Tagger, EntityRecognizer)

FIRMLY = 50.0  # a bonus that no score outweighs
SMALL = {"most_features": 120_000, "l1": 0.4}  # the penalty empties most of each dense row


def steered(teacher: M, words: list[str], bonuses: list[dict[str, float]]) -> list[str]:
    """The teacher's best labels, once each word's bonuses are added to the scores of those labels."""
    labels, trellis = teacher.engine.labels, teacher.explain(words).trellis
    states = np.array(trellis.states)
    for position, bonus in enumerate(bonuses):
        for label, amount in bonus.items():
            states[position, labels.index(label)] += amount
    return [labels[number] for number in solve(states, trellis.edges).path]


def lean(model: M) -> M:
    """The model without the list of its rare training words, which it never reads."""
    return type(model)(model.engine, model.lexicon, model.words[:MOST_KNOWN])


def publish(model: M, scores: dict[str, Any]) -> None:
    """Save a bundled model, which refers to the bundled lexicon."""
    about = {"name": f"zh/{model.kind}", "licence": "CC BY-SA 4.0", "sources": zh_lexicon.SOURCES}
    write(model.described(**about, scores=scores), MODELS / "zh" / f"{model.kind}.wenmai", ["zh/lexicon"])
    print(scores)
