import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from naive.chain import path_scores
from wenmai.algorithms.chain import solve
from wenmai.algorithms.nbest import nbest, path_score


@given(st.integers(1, 5), st.integers(1, 4), st.booleans(), st.booleans(), st.integers(1, 70), st.integers(0))
def test_the_n_best_are_the_top_of_all_paths(length, labels, moving, ties, n, seed):
    random = np.random.default_rng(seed)

    def draw(*shape):
        scores = random.integers(0, 2, shape) if ties else random.normal(size=shape)
        return np.where(random.random(shape) < 0.15, -np.inf, scores)

    states, edges = draw(length, labels), draw(length if moving else 1, labels, labels)
    trellis = solve(states, edges)
    scores = path_scores(states, np.broadcast_to(edges, (length, labels, labels)))
    expected = sorted((score for score in scores.values() if score > -np.inf), reverse=True)[:n]
    found = nbest(trellis, n)
    assert [score for _, score in found] == pytest.approx(expected, abs=1e-4)
    assert [scores[tuple(path)] for path, _ in found] == pytest.approx(expected, abs=1e-4)
    assert [path_score(trellis, path) for path, _ in found] == pytest.approx(expected, abs=1e-4)
    assert len({tuple(path) for path, _ in found}) == len(found)
    assert not found or found[0][0] == trellis.path.tolist()


def test_a_long_chain_keeps_its_scores():
    random = np.random.default_rng(0)
    trellis = solve(random.normal(size=(1500, 3)), random.normal(size=(3, 3)))
    for path, score in nbest(trellis, 20):
        assert score == pytest.approx(path_score(trellis, path), abs=0.01)


def test_an_empty_chain_has_one_path():
    assert nbest(solve(np.zeros((0, 2)), np.zeros((2, 2))), 3) == [([], 0)]
