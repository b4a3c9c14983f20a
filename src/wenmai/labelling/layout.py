"""Which weights exist, during training and after it.

A frequent feature gets a weight for every label, so it can also speak against one. A rare feature gets
weights only for the labels that it was seen with: the rest would cost much memory and learn little.
"""

import numpy as np

from wenmai.algorithms.linear import GRAIN, pack_rows
from wenmai.core.memory import Array
from wenmai.labelling.examples import Examples

NEGLIGIBLE = 3 * GRAIN


class Layout:
    """The packed row of each feature, for the optimiser."""

    def __init__(self, examples: Examples) -> None:
        self.keys = examples.take_keys()
        self.counts, self.full, self.edges, self.shared = examples.census(len(self.keys))
        self.scales = examples.scales(len(self.keys))
        width = examples.features.width
        rare = self.counts < np.where(self.edges, self.full // 4, max(2, width // 4))
        if not examples.features.moving:
            rare[self.edges] = False  # the plain transitions occur once a sequence, but score all of it
        pairs = examples.seen_slots(rare, int((self.counts * (self.full // width))[rare].sum()))
        lengths = np.where(rare, np.bincount((pairs >> 32).astype(np.int64), minlength=len(rare)), self.full)
        self.order = np.argsort(rare, kind="stable")
        self.rows = np.empty(len(rare), np.int64)
        self.rows[self.order] = pack_rows(lengths[self.order])
        self.slots = pairs.astype(np.uint32)
        self.dense = int(lengths[~rare].sum())

    def export(self, values: Array, scale: float, most: int | None) -> tuple[Array, Array, Array, Array]:
        """The arrays of a `CRF`: the `most` weightiest shared features, frequent ones first.

        State weights are multiplied by `scale`, the share of them that dropout left in during training.
        """
        sizes = (
            values
            if self.scales is None
            else values * np.repeat(self.scales[self.order], self.rows[self.order] >> 32)
        )
        places = np.flatnonzero(np.abs(sizes) > NEGLIGIBLE).astype(np.int32)
        starts = (self.rows & 0xFFFFFFFF).astype(np.int32)
        owners = self.order.astype(np.int32)[np.searchsorted(starts[self.order], places, "right") - 1]
        weights = values[places] * np.where(self.edges, 1, scale).astype("f4")[owners]
        if self.scales is None:  # given features are never summed in advance, and their weights can be tiny
            weights = np.round(weights / GRAIN) * GRAIN
        slots = (places - starts[owners]).astype(np.uint32)
        sparse = np.searchsorted(places, self.dense)
        slots[sparse:] = self.slots[places[sparse:] - self.dense]

        worth = np.bincount(owners, weights * weights, len(starts)) * np.sqrt(self.counts) * self.shared
        worth *= 1 if self.scales is None else self.scales**2
        kept = np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)][:most]
        kept = kept[np.argsort(-self.counts[kept], kind="stable")]
        kept, lengths, weights, slots = packed(kept, self.full, owners, slots, weights)
        return self.keys[kept], lengths, weights, slots


def packed(
    kept: Array, full: Array, owners: Array, slots: Array, weights: Array
) -> tuple[Array, Array, Array, Array]:
    """The kept features, those with dense rows first, and the lengths, weights and slots of a `CRF`.

    Feature f has `full[f]` slots. Each weight has an owner and a slot, and one owner's weights are adjacent.
    """
    used = np.bincount(owners, minlength=len(full))
    is_sparse = (3 * used < full) & (full > 16)  # a row within one cache line may as well be dense
    kept = kept[np.argsort(is_sparse[kept], kind="stable")]
    lengths = np.where(is_sparse, used, full)[kept]

    # Each weight's new place: in a dense row its slot, in a sparse row its rank.
    starts, firsts = np.full(len(full), -1, np.int32), np.zeros(len(full), np.int32)
    starts[kept] = np.cumsum(lengths) - lengths
    changes = np.flatnonzero(owners[1:] != owners[:-1]) + 1
    firsts[owners[changes]] = changes
    ranks = np.arange(len(owners), dtype=np.int32) - firsts[owners]
    stays = starts[owners] >= 0
    places = (starts[owners] + np.where(is_sparse[owners], ranks, slots.view(np.int32)))[stays]
    new_weights, new_slots = np.zeros(lengths.sum(), np.float32), np.zeros(lengths.sum(), np.uint32)
    new_weights[places], new_slots[places] = weights[stays], slots[stays]
    dense = lengths[~is_sparse[kept]].sum()
    return kept, lengths.astype(np.uint32), new_weights, new_slots[dense:].copy()
