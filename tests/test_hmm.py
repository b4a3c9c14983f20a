"""The plain HMM, against enumeration and against hmmlearn."""

import enum
import math
import pickle
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import wenmai
from naive import hmm as naive
from wenmai import HMM
from wenmai.algorithms.markov import Markov

BOXES = HMM(
    [0.2, 0.4, 0.4],
    [[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]],
    [[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]],
    states=[1, 2, 3],
    symbols=["red", "white"],
)


def tables(random, states, symbols, rare=()):
    """Random rows, in which some entries are replaced by the `rare` values."""

    def rows(*shape):
        table = random.random(shape) + 0.01
        if rare:
            keep = (random.random(shape) < 0.5) | (table == table.max(axis=-1, keepdims=True))
            table = np.where(keep, table, random.choice(rare, shape))
        return table / table.sum(axis=-1, keepdims=True)

    return rows(states), rows(states, states), rows(states, symbols)


@given(
    st.integers(0, 2**32),
    st.integers(1, 3),
    st.integers(1, 5),
    st.sampled_from([(), (0,), (1e-40, 1e-90), (0, 1e-200, 1e-300), (1e-110, 1e-170)]),
)
def test_everything_equals_enumeration(seed, states, length, rare):
    random = np.random.default_rng(seed)
    parts, symbols = tables(random, states, 3, rare), random.integers(0, 3, length)
    hmm = HMM(*parts)
    total, posteriors, moves, emitted = naive.expectations(*parts, symbols)
    working = hmm.explain(symbols)
    assert_allclose(
        [hmm.logprob(symbols), hmm.logprob(symbols, "backward"), working.logprob], total, atol=1e-10
    )
    assert_allclose(np.logaddexp.reduce(working.forward + working.backward, axis=1), total, atol=1e-10)
    assert_allclose(working.posteriors, posteriors, atol=1e-10)
    counts = Markov(*parts).expect(symbols.astype(np.int32), np.array([0, length]))[1]
    for found, wanted in zip(counts, (posteriors[0], moves, emitted), strict=True):
        assert_allclose(found, wanted, atol=1e-10)
    if total > -np.inf:
        paths = naive.path_logprobs(*parts, symbols)
        assert_allclose([paths[tuple(hmm(symbols))], working.score], max(paths.values()), atol=1e-10)


@pytest.mark.parametrize("states", [2, 4, 7, 12, 17, 30, 64])
def test_it_agrees_with_hmmlearn(states):
    peers = pytest.importorskip("hmmlearn.hmm")
    random = np.random.default_rng(states)
    parts, lengths = tables(random, states, 9), [300, 1, 40, 2]
    column = random.integers(0, 9, (sum(lengths), 1))
    sequences = np.split(column, np.cumsum(lengths)[:-1])
    hmm, peer = HMM(*parts), peers.CategoricalHMM(states, n_iter=6, tol=-np.inf, init_params="")
    peer.startprob_, peer.transmat_, peer.emissionprob_ = parts
    assert_allclose(sum(hmm.logprobs(sequences)), peer.score(column, lengths), rtol=1e-12)
    assert_allclose(hmm.posteriors(column), peer.predict_proba(column), rtol=1e-9)
    assert_allclose(hmm.explain(column).score, peer.decode(column)[0], rtol=1e-12)
    assert hmm(column) == peer.predict(column).tolist()
    trained = HMM.train(sequences, initial=hmm, iterations=6)
    peer.fit(column, lengths)
    assert_allclose(trained.history[:-1], list(peer.monitor_.history), rtol=1e-12)
    assert_allclose(trained.start, peer.startprob_, rtol=1e-9)
    assert_allclose(trained.transition, peer.transmat_, rtol=1e-9)
    assert_allclose(trained.emission, peer.emissionprob_, rtol=1e-9)


def test_the_textbook_boxes_and_balls():
    balls = ["red", "white", "red"]
    assert math.exp(BOXES.logprob(balls)) == pytest.approx(0.130218)
    assert_allclose(np.exp(BOXES.forward(balls))[:2], [[0.1, 0.16, 0.28], [0.077, 0.1104, 0.0606]])
    assert_allclose(np.exp(BOXES.backward(balls))[1:], [[0.54, 0.49, 0.57], [1, 1, 1]])
    assert BOXES(balls) == [3, 3, 3]
    assert math.exp(BOXES.explain(balls).score) == pytest.approx(0.0147)


def test_an_empty_sequence_is_certain():
    assert BOXES([]) == BOXES.sample(0).symbols == BOXES.explain([]).path == []
    assert BOXES.logprob([]) == BOXES.logprob([], "backward") == 0
    assert BOXES.forward([]).shape == BOXES.backward([]).shape == BOXES.posteriors([]).shape == (0, 3)


@pytest.mark.parametrize(("text", "why"), [("aacb", "no state"), ("aa?b", "no state"), ("abab", "reached")])
def test_an_impossible_sequence_names_the_position(text, why):
    hmm = HMM([1, 0], [[0.5, 0.5], [0, 1]], [[1, 0, 0], [0, 1, 0]], symbols="abc")
    assert hmm.logprob(text) == hmm.logprob(text, "backward") == -np.inf
    for method in (hmm, hmm.posteriors):
        with pytest.raises(wenmai.Error, match=f"{why} emits the symbol '.' at position 2"):
            method(text)
    assert not any(np.isnan(table).any() for table in hmm.explain(text)[3:])


def test_a_million_symbols_do_not_underflow():
    hmm = HMM([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]], [[0.5, 0.5, 0], [0.5, 0, 0.5]])
    zeros = np.zeros(10**6, int)
    assert_allclose([hmm.logprob(zeros), hmm.logprob(zeros, "backward")], 10**6 * math.log(0.5), rtol=1e-10)
    assert_allclose(hmm.posteriors(zeros), 0.5)
    assert len(hmm(zeros)) == 10**6


def test_a_state_can_come_back_from_below_the_smallest_double():
    hmm = HMM([0.5, 0.5], np.eye(2), [[0.9, 0.1], [0.1, 0.9]])
    symbols = [0] * 1000 + [1] * 1001
    assert hmm.logprob(symbols) == pytest.approx(1000 * math.log(0.09) + math.log(0.5), rel=1e-12)
    assert_allclose(hmm.posteriors(symbols), [[0.1, 0.9]] * 2001)
    assert_allclose(HMM.train([symbols], initial=hmm, iterations=1).start, [0.1, 0.9])


def test_baum_welch_never_falls_and_ignores_the_thread_count():
    truth = HMM([0.5, 0.5], [[0.9, 0.1], [0.2, 0.8]], [[0.8, 0.2, 0], [0.1, 0.1, 0.8]], symbols="abc")
    data = [truth.sample(100, seed).symbols for seed in range(300)]
    one, three = (HMM.train(iter(data), states=2, threads=threads) for threads in (1, 3))
    assert one.history == three.history
    assert np.array_equal(one.emission, three.emission)
    assert all(after >= before for before, after in pairwise(one.history))
    assert one.history[-1] == pytest.approx(sum(one.logprobs(data)), rel=1e-12)
    assert_allclose(sorted(one.transition.diagonal()), [0.8, 0.9], atol=0.02)
    assert one.evaluate([list(zip(*truth.sample(999), strict=True))]).gold == 999
    named = [[(symbol, "xy"[state]) for symbol, state in zip(*truth.sample(999), strict=True)]]
    assert one.evaluate(named).accuracy > 0.9
    assert HMM.train(data, states=2, iterations=3, seed=1).history != one.history[:4]


def test_samples_follow_the_model():
    assert BOXES.sample(20, seed=1) == BOXES.sample(20, seed=1) != BOXES.sample(20, seed=2)
    counted = HMM.train([list(zip(*BOXES.sample(50_000), strict=True))], method="counts")
    assert_allclose(counted.transition, BOXES.transition, atol=0.02)
    assert_allclose(counted.emission, BOXES.emission, atol=0.02)


def test_a_markov_chain_is_the_observed_case():
    chain = HMM.chain([1, 0], [[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"])
    assert math.exp(chain.logprob(["sun", "sun", "rain"])) == pytest.approx(0.09)
    counted = HMM.train([list("aab"), [], list("ba")], method="chain")
    assert (counted.start.tolist(), counted.transition.tolist()) == ([0.5, 0.5], [[0.5, 0.5], [1, 0]])
    assert_allclose(HMM.train([list("aab")], method="chain", pseudocount=1).start, [2 / 3, 1 / 3])


def test_any_hashable_value_is_a_name(tmp_path):
    hmm = HMM([1], [[1]], [[0.2, 0.3, 0.5]], [("a", 1)], [None, (1, 2), np.int64(7)])
    hmm.save(tmp_path / "m.wenmai")
    for copy in (wenmai.load(tmp_path / "m.wenmai"), pickle.loads(pickle.dumps(hmm))):
        assert copy([None, (1, 2), 7]) == copy(np.array([7, 7, 7])) == [("a", 1)] * 3
    with pytest.raises(wenmai.Error, match="can be saved"):
        HMM([1], [[1]], [[1]], enum.Enum("Weather", "sun")).save(tmp_path / "m.wenmai")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: HMM([0.5, 0.6], np.eye(2), np.eye(2)), "start sums to 1.1"),
        (lambda: HMM([1, 0], [[1, 0], [0, 0]], np.eye(2)), "row 1 of transition"),
        (lambda: HMM([1, 0], np.eye(3), np.eye(2)), "2 by 2"),
        (lambda: HMM([1], [[1]], [[np.nan]]), "probabilities"),
        (lambda: HMM([], [], []), "start sums to 0"),
        (lambda: HMM([1], [[1]], [[1]], symbols="ab"), "emission is"),
        (lambda: HMM([1, 0], np.eye(2), np.eye(2), "aa"), "twice"),
        (lambda: BOXES("red"), "not str"),
        (lambda: BOXES([["red"]]), "position 0"),
        (lambda: BOXES.sample(-1), "0 or more"),
        (lambda: HMM.train([[1]]), "how many states"),
        (lambda: HMM.train([[1]], states=0), "from 1"),
        (lambda: HMM.train([[1]], states=2, pseudocount=1), "unknown option"),
        (lambda: HMM.train([[1]], states=2, iterations=1.5), "whole number"),
        (lambda: HMM.train([[]], states=2), "no symbols"),
        (lambda: HMM.train([["red"], ["blue"]], initial=BOXES), "sequence 2 has 'blue'"),
        (lambda: HMM.train([[0], [0, 1]], emission=[[1, 0]]), "sequence 2 .* position 1"),
    ],
)
def test_bad_input_says_what_is_wrong(call, message):
    with pytest.raises(wenmai.Error, match=message):
        call()


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("lines", [["a b a", "b b a"], ["H T T H", "T T H T"] * 20, ["rain sun", "sun sun"]])
def test_equally_long_sequences_are_not_columns(lines, gap, tmp_path):
    (path := tmp_path / "sequences.txt").write_text(gap.join(lines))
    sequences = [line.split() for line in lines]
    chain = HMM.train(path, method="chain")
    assert chain.logprobs(path) == HMM.train(sequences, method="chain").logprobs(sequences)


def test_the_symbols_of_a_column_file_are_its_first_column(tmp_path):
    (path := tmp_path / "labelled.txt").write_text("ice B\ntea E\n\ntea S\n")
    assert HMM.train(path, states=2).symbols == ("ice", "tea")
