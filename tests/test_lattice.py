import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wenmai
from naive.lattice import paths
from wenmai.algorithms.lattice import search

SPANS = st.lists(
    st.tuples(st.integers(0, 5), st.integers(1, 3), st.sampled_from([-1, 0, 0.5, 1, 2, math.inf])),
    max_size=16,
)


@given(st.integers(0, 6), SPANS)
def test_search_agrees_with_enumeration(length, drawn):
    spans = [(start, start + n, cost) for start, n, cost in drawn if start + n <= length]
    spans.sort(key=lambda span: span[:2])
    costed = [(sum(spans[k][2] for k in path), path) for path in paths(length, spans)]
    finite = [pair for pair in costed if pair[0] < math.inf]
    best = max(finite, key=lambda pair: (-pair[0], pair[1]), default=(math.inf, []))
    assert search(length, spans) == best


@pytest.mark.parametrize(
    "spans", [[(0, 3, 1)], [(-1, 1, 1)], [(1, 1, 1)], [(1, 2, 1), (0, 1, 1)], [(0, 2, math.nan)]]
)
def test_wild_spans_are_refused(spans):
    with pytest.raises(wenmai.Error, match="spans must be"):
        search(2, spans)
