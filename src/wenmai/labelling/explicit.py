"""A CRF from weights that are written out, as in a textbook or in sklearn-crfsuite's `state_features_`."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from wenmai.core.errors import InputTypeError, require
from wenmai.labelling.crf import CRF
from wenmai.labelling.engine import MOST_LABELS
from wenmai.labelling.features import Features
from wenmai.labelling.given import EDGES, STATES, GivenObserver, key_of, transitions_key
from wenmai.labelling.layout import packed
from wenmai.labelling.strongest import Strongest, Weight

Table = Mapping[tuple[str, ...], float]


def from_weights(states: Table, transitions: Table, scheme: str | None) -> CRF:
    """The arguments are those of `Tagger.from_weights`."""
    entries = [
        Weight(feature, label, weight)
        for (feature, label), weight in _checked(states, (2,), "states maps (feature, label)")
    ]
    form = "transitions maps (label, next label) or (feature, label, next label)"
    entries += [
        Weight(key[0] if len(key) == 3 else "", key[-1], weight, key[-2])
        for key, weight in _checked(transitions, (2, 3), form)
    ]
    labels = sorted({label for entry in entries for label in (entry.label, entry.previous) if label})
    require(0 < len(labels) <= MOST_LABELS, f"the weights must name from 1 to {MOST_LABELS:,} labels")
    numbers = {label: number for number, label in enumerate(labels)}
    templates = [STATES, EDGES] if any(entry.feature and entry.previous for entry in entries) else [STATES]
    features = Features(templates, GivenObserver(["given"]), labels, scheme)
    width, plain = features.width, transitions_key(features)

    keys = np.array([key_of(e.feature, bool(e.previous)) if e.feature else plain for e in entries], "u8")
    slots = np.array([numbers.get(e.previous or "", 0) * width + numbers[e.label] for e in entries], "u4")
    full = np.array([len(labels) * width if entry.previous else width for entry in entries])
    weights = np.array([entry.weight for entry in entries], np.float32)
    keys, firsts, owners = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(owners, kind="stable")
    kept, lengths, weights, slots = packed(
        np.arange(len(keys)), full[firsts], owners[order], slots[order], weights[order]
    )
    return CRF(
        labels, scheme, templates, keys[kept], lengths, weights, slots, named=Strongest.of(entries, labels)
    )


def _checked(table: Any, lengths: tuple[int, ...], form: str) -> list[tuple[tuple[str, ...], float]]:
    if not isinstance(table, Mapping):
        raise InputTypeError(f"{form} to a weight; expected a dict, not {table!r:.40}")
    for key, weight in table.items():
        if not (
            isinstance(key, tuple) and len(key) in lengths and all(isinstance(x, str) and x for x in key)
        ):
            raise InputTypeError(f"{form} to a weight, each a str that is not empty; found {key!r:.60}")
        fits = isinstance(weight, Real) and abs(float(weight)) <= 1e5
        require(fits, f"the weight of {key!r:.60} must be a number from -1e5 to 1e5, not {weight!r:.40}")
    return [(key, float(weight)) for key, weight in table.items()]
