"""The linear methods. They have the same features, weights and decoder, and differ in what they learn from.

crf          the likelihood of the whole path
memm         the likelihood of each label, given the right label before it
maxent       the likelihood of each label alone: logistic regression, with no weights for pairs of labels
svm          by how much the right path fails to beat all others by a margin for each wrong label
perceptron   the best path, when it is wrong; the model is the average of the weights over time
"""

from dataclasses import asdict, replace
from typing import Any

from wenmai.core.errors import require
from wenmai.labelling.settings import Settings

# The perceptron has no penalty and no margin, and the size of its steps makes no difference.
_UNUSED = {"perceptron": ("l1", "l2", "margin", "rate")}


def settings_for(method: str, crf: Settings, options: dict[str, Any]) -> Settings:
    """A user's options, over the method's defaults for a task on which a CRF would have the given ones."""
    known = list(options_of(method, crf))
    for name in options:
        require(name in known, f"unknown option {name!r}; those of method {method!r} are {', '.join(known)}")
    defaults = {
        "crf": crf,
        "memm": replace(crf, margin=0.0),  # a margin would spoil the local probabilities
        "maxent": replace(crf, margin=0.0),
        "svm": replace(crf, margin=1 + 2 * crf.margin),
        "perceptron": replace(
            crf, epochs=2 * crf.epochs, dropout=round(1.5 * crf.dropout, 3), margin=0.0, rate=0.25
        ),
    }
    settings = defaults[method].changed(options)
    require(settings.margin or method != "svm", "an svm needs a margin above 0; the perceptron has none")
    return settings


def options_of(method: str, settings: Settings) -> dict[str, Any]:
    """The settings that apply to the method."""
    return {name: value for name, value in asdict(settings).items() if name not in _UNUSED.get(method, ())}
