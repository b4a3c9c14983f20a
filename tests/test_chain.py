import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from naive.chain import path_scores, probabilities
from wenmai.algorithms import chain, pruning


@st.composite
def chains(draw):
    labels = draw(st.sampled_from([1, 2, 3, 4, 4, 5, 9, 17]))
    length = draw(st.integers(1, 5 if labels <= 4 else 3 if labels < 17 else 2))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    states = random.integers(-24, 24, (length, labels)) / 4
    edges = random.integers(-24, 24, (draw(st.sampled_from([1, length])), labels, labels)) / 4
    for scores in (states, edges):
        scores[random.random(scores.shape) < draw(st.sampled_from([0, 0.1, 0.5]))] = -np.inf
    if labels == 4 and draw(st.booleans()):  # B, S, M, E, which has a Viterbi step of its own
        edges[:, ::2, :2] = edges[:, 1::2, 2:] = -np.inf
    return states, edges


@given(chains())
def test_viterbi_finds_the_best_of_all_paths(scores):
    states, edges = scores
    trellis = chain.solve(states, edges)
    every = path_scores(states, np.broadcast_to(edges, (len(states), *edges.shape[1:])))
    assert trellis.score == max(every.values()) == every[tuple(trellis.path)]
    assert trellis.best[-1].max() == trellis.score


@given(chains())
def test_forward_backward_sums_over_all_paths(scores):
    states, edges = scores
    trellis = chain.solve(states, edges)
    total, marginals, pairs = probabilities(states, np.broadcast_to(edges, (len(states), *edges.shape[1:])))
    assert trellis.log_partition == pytest.approx(total, abs=1e-4)
    assert trellis.marginals == pytest.approx(marginals, abs=1e-5)
    assert trellis.pairs == pytest.approx(pairs if len(edges) > 1 else pairs.sum(0)[None], abs=1e-5)


@given(st.integers(5, 50), st.integers(1, 12), st.sampled_from([1, 4, 40]), st.integers(0, 2**32))
def test_pruning_changes_no_path_even_among_ties(labels, length, certainty, seed):
    random = np.random.default_rng(seed)
    states = random.integers(-certainty, certainty, (length, labels)) / 2
    edges = random.integers(-3, 3, (labels, labels)) / 2
    trellis = chain.solve(states, edges)
    assert pruning.best_path(states, edges) == (trellis.score, trellis.path.tolist())


def test_the_textbook_crf():
    states = np.array([[1, 0.5], [0.8, 0.5], [0.8, 0.5]])
    edges = np.array([[[0, 0], [0, 0]], [[0.5, 1], [1, 0]], [[0, 1], [1, 0.2]]])
    trellis = chain.solve(states, edges)
    assert (trellis.path.tolist(), trellis.score) == ([0, 1, 0], pytest.approx(4.3))
    only_122 = np.where(np.eye(2)[[0, 1, 1]], states, -np.inf)
    assert chain.solve(only_122, edges).score == pytest.approx(3.2)


def test_a_long_chain_neither_underflows_nor_loses_precision():
    gaps = np.random.default_rng(0).choice([-0.01, 0.01], 1_000_000)
    trellis = chain.solve(np.stack([np.full(len(gaps), -50), gaps - 50], axis=1), np.zeros((2, 2)))
    assert (trellis.path == (gaps > 0)).all()
    assert trellis.log_partition == pytest.approx(np.logaddexp(-50, gaps - 50).sum(), rel=1e-6)
    assert np.abs(trellis.marginals[:, 1] - 1 / (1 + np.exp(-gaps))).max() < 1e-3
