"""Which labels may follow which, when labels mark spans.

In "BIO", I-X must follow B-X or I-X. In "BMES" (also written BIOES or BILOU), a span is either S-X alone
or B-X, any number of M-X, and E-X. The type X may be absent, as in word segmentation.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from wenmai.core.errors import require
from wenmai.core.memory import Array

# For each scheme, the marks that: need a span to be open; leave it open; and leave it unfinished.
SCHEMES = {"BIO": ("I", "BI", ""), "BMES": ("IMEL", "BIM", "BIM")}


def allowed(labels: Sequence[str], scheme: str | None) -> tuple[Array, Array, Array]:
    """Whether label y can be `first[y]` or `last[y]`, and whether it `follows[x, y]`."""
    require(scheme is None or scheme in SCHEMES, f"unknown constraint {scheme!r}; use 'BIO', 'BMES' or None")
    continues, opens, unfinished = (
        np.array([label[:1] in tuple(marks) for label in labels])
        for marks in SCHEMES.get(scheme or "", [""] * 3)
    )
    types = np.array([label[2:] for label in labels])
    same_span = opens[:, None] & (types[:, None] == types)
    return ~continues, ~unfinished, np.where(continues, same_span, ~unfinished[:, None])


def scheme_of(labels: Sequence[str], sequences: Iterable[Sequence[str]]) -> str | None:
    """The scheme that the labels are written in and all the sequences obey, if there is one."""
    if not all(label[0] in "BIMELSUO" and label[1:2] in ("", "-", "_") for label in labels):
        return None
    number = {label: index for index, label in enumerate(labels)}
    paths = [[number[label] for label in sequence] for sequence in sequences]
    firsts, lasts = [path[0] for path in paths], [path[-1] for path in paths]
    pairs = {pair for path in paths for pair in pairwise(path)}
    scheme = "BMES" if any(label[0] in "MELSU" for label in labels) else "BIO"
    first, last, follows = allowed(labels, scheme)
    obeyed = first[firsts].all() and last[lasts].all() and all(follows[pair] for pair in pairs)
    # Some label must be able to stand alone, or some lengths would have no path at all.
    return scheme if obeyed and (first & last).any() and not first.all() else None
