"""The linear methods other than the CRF, and what all of them can say of whole sequences."""

from itertools import product

import numpy as np
import pytest
from commands import fails, run
from test_crf import ALONE, EXACT, noisy, tagged

import wenmai
from wenmai import EntityRecognizer, Segmenter, Tagger
from wenmai.labelling.constraints import allowed
from wenmai.labelling.crf import CRF

METHODS = ("crf", "memm", "maxent", "svm", "perceptron")
every_method = pytest.mark.parametrize("method", METHODS)
NAMES = tagged("in/O New/B-LOC York/I-LOC; ask/O Lee/B-PER; New/B-PER is/O new/O") * 5


@pytest.mark.parametrize(("method", "right"), [("crf", True), ("memm", False)])
def test_label_bias(method, right):
    """Lafferty's rib and rob. Once on the commoner word's path, an MEMM has no way to dislike the o."""
    data = tagged("r/B-rib i/I-rib b/I-rib") * 300 + tagged("r/B-rob o/I-rob b/I-rob") * 100
    recognizer = EntityRecognizer.train(data, method=method, templates=["word[0]"], **EXACT)
    assert recognizer(list("rib")) == [(0, 3, "rib")]
    assert recognizer(list("rob")) == [(0, 3, "rob" if right else "rib")]


def test_maxent_learns_the_ratios_of_counts_and_nothing_from_neighbours():
    data = tagged("a/X b/X; a/X b/X; a/X b/Y; a/Y b/Y") * 300
    tagger = Tagger.train(data, method="maxent", templates=["word[0]"], **EXACT)
    assert [row["X"] for row in tagger.marginals(list("aba"))] == pytest.approx([0.75, 0.5, 0.75], abs=0.02)
    assert not tagger.explain(list("ab")).trellis.edges.any()


def test_an_memm_learns_the_ratios_given_the_label_before():
    data = tagged("a/X b/X; a/X b/X; a/X b/Y; a/Y b/Y; a/Y b/Y; a/Y b/Y; a/Y b/X; a/Y b/Y") * 200
    tagger = Tagger.train(data, method="memm", templates=["word[0]"], **EXACT)
    found = {"".join(tags): np.exp(logprob) for tags, logprob in tagger.nbest(["a", "b"], 9)}
    assert found == pytest.approx({"XX": 2 / 8, "XY": 1 / 8, "YY": 4 / 8, "YX": 1 / 8}, abs=0.02)


@pytest.mark.parametrize("templates", [["word[0]", "word[1]"], ["word[0]", "edge word[0]"]])
@pytest.mark.parametrize("data", [noisy(100), NAMES])
def test_an_memm_path_scores_the_product_of_its_local_probabilities(data, templates):
    memm = Tagger.train(data, method="memm", templates=templates, **ALONE)
    plain = Tagger(CRF(**memm.engine._parts() | {"method": "crf"}), memm.lexicon, memm.words)
    words = [*memm.words[:3], "unseen"]
    trellis = plain.explain(words).trellis
    states, edges = trellis.states, np.broadcast_to(trellis.edges, (4, *trellis.edges.shape[1:]))
    marginals = np.zeros(states.shape)
    for path in product(range(len(memm.labels)), repeat=4):
        rows = [np.exp(states[t] + (edges[t, path[t - 1]] if t else 0)) for t in range(4)]
        probability = np.prod([row[y] / row.sum() for row, y in zip(rows, path, strict=True)])
        marginals[range(4), path] += probability
        assert np.exp(memm.score(words, [memm.labels[y] for y in path])) == pytest.approx(
            probability, abs=1e-5
        )
    assert memm.explain(words).trellis.marginals == pytest.approx(marginals, abs=1e-5)


@pytest.mark.parametrize("epochs", [1, 3])
def test_the_perceptron_is_the_average_of_its_weights(epochs):
    """Every sentence is the same, so their order cannot matter."""
    data = tagged("a/Y b/Y b/X") * 4
    tagger = Tagger.train(data, method="perceptron", templates=["word[0]"], dropout=0, epochs=epochs, **ALONE)
    states, edges, history = np.zeros((2, 2)), np.zeros((2, 2)), []
    for _ in range(4 * epochs):
        paths = [path[::-1] for path in product((0, 1), repeat=3)]  # in the order in which ties are broken
        guess = max(paths, key=lambda path: states[[0, 1, 1], path].sum() + edges[path[:-1], path[1:]].sum())
        for path, step in (((1, 1, 0), 0.25), (guess, -0.25)):
            np.add.at(states, ([0, 1, 1], path), step)
            np.add.at(edges, (path[:-1], path[1:]), step)
        history.append([states.copy(), edges.copy()])
    trellis = tagger.explain(["a", "b"]).trellis
    assert np.array([trellis.states, trellis.edges[0]]) == pytest.approx(np.mean(history, 0), abs=0.004)


def test_an_svm_wins_by_its_margin_and_little_more():
    data = tagged("a/X; b/Y") * 300
    tagger = Tagger.train(data, method="svm", templates=["word[0]"], margin=2, l2=5, dropout=0, **ALONE)
    assert tagger.score(["a"], ["X"]) - tagger.score(["a"], ["Y"]) == pytest.approx(2, abs=0.1)


@every_method
def test_spans_are_always_well_formed(method):
    tagger = Tagger.train(NAMES, method=method, **ALONE)
    first, _, follows = allowed(tagger.labels, "BIO")
    for words in product(["York", "Lee", "in"], repeat=2):
        for tags, _ in tagger.nbest(words, 99):
            x, y = map(tagger.labels.index, tags)
            assert first[x]
            assert follows[x, y]
    assert tagger.score(["York"], ["I-LOC"]) == -np.inf


@every_method
def test_nbest_starts_with_the_answer_and_agrees_with_scores(method):
    recognizer, words = EntityRecognizer.train(NAMES, method=method, **ALONE), ["in", "New", "York"]
    found = recognizer.nbest(words, 1000)
    assert found[0][0] == ["O", "B-LOC", "I-LOC"]
    assert len({tuple(tags) for tags, _ in found}) == len(found) == 41
    measure = recognizer.score if method in ("svm", "perceptron") else recognizer.logprob
    assert [measure(words, tags) for tags, _ in found] == pytest.approx([x for _, x in found], abs=1e-3)
    if measure == recognizer.logprob:
        for t, row in enumerate(recognizer.marginals(words)):
            summed = {tag: sum(np.exp(x) for tags, x in found if tags[t] == tag) for tag in row}
            assert row == pytest.approx(summed, abs=1e-4)


@pytest.mark.parametrize("method", ["svm", "perceptron"])
def test_scores_are_not_passed_off_as_probabilities(method):
    tagger, recognizer = (cls.train(NAMES, method=method, **ALONE) for cls in (Tagger, EntityRecognizer))
    segmenter = Segmenter.train([["我们", "喝", "茶"]], method=method, **ALONE)
    for ask in (
        lambda: tagger.marginals(["in"]),
        lambda: recognizer.marginals(["in"]),
        lambda: tagger.logprob(["in"], ["O"]),
        lambda: segmenter.explain("喝茶").marginals,
    ):
        with pytest.raises(wenmai.Error, match="no probabilities"):
            ask()


@every_method
def test_held_out_data_stops_training(method):
    tagger = Tagger.train(NAMES * 4, method=method, held_out=NAMES, epochs=200, **ALONE)
    assert tagger.info()["epochs_run"] < 20
    assert tagger.info()["method"] == method
    assert tagger.evaluate(NAMES).accuracy == 1


def test_mistakes_in_asking_are_named():
    tagger = Tagger.train(NAMES, **ALONE)
    for ask, message in [
        (lambda: tagger.nbest(["in"], 0), "n must be"),
        (lambda: tagger.score(["in"], ["O", "O"]), "each of the 1 tokens"),
        (lambda: tagger.score(["in"], ["B-ORG"]), "no tag 'B-ORG'"),
        (lambda: Tagger.train(NAMES, method="perceptron", l2=1), "unknown option 'l2'"),
        (lambda: Tagger.train(NAMES, method="svm", margin=0), "margin"),
        (lambda: Tagger.train(NAMES, method="maxent", templates=["edge word[0]"], **ALONE), "edge templates"),
    ]:
        with pytest.raises(wenmai.Error, match=message):
            ask()


@every_method
def test_the_command_line_trains_each_method(method, tmp_path):
    (data := tmp_path / "words.txt").write_text("我们 喜欢 茶\n他们 喜欢 咖啡\n" * 5, "utf-8")
    train = ("train", "segmenter", str(data), "-o", str(tmp_path / "m"), "--no-bundled-lexicon")
    run(*train, "--method", method)
    assert run("cut", "--model", str(tmp_path / "m"), "-t", "他们喜欢茶") == "他们 喜欢 茶\n"
    assert "margin" in fails(*train, "--method", "perceptron", "--margin", "1")
