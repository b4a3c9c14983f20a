"""Method `hmm` of taggers, entity recognisers and segmenters."""

import json
import math
from itertools import pairwise, product

import numpy as np
import pytest
from commands import fails, run
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import wenmai
from wenmai import EntityRecognizer, Segmenter, Tagger

TEXTBOOK = {"method": "hmm", "smoothing": False, "unknown_words": False}
WORDS = [["我们", "喜欢", "茶"], ["他们", "在", "图书馆", "喝", "咖啡"]]
both_orders = pytest.mark.parametrize("order", [2, 3])


def tagged(*lines):
    return [[tuple(item.split("/")) for item in line.split()] for line in lines]


FISH = tagged("we/N like/V fish/N", "fish/N fish/V", "we/N fish/V like/P fish/N")


def joint(model, order, words, tags):
    """P(words, tags), from the probabilities that a user can read."""
    run = [None] * (order - 1) + [*tags, None]
    moves = math.prod(model.transition(*run[t : t + order]) for t in range(len(tags) + 1))
    return moves * math.prod(map(model.emission, tags, words))


def test_without_smoothing_probabilities_are_count_ratios():
    bigram, trigram = (Tagger.train(FISH, order=order, **TEXTBOOK) for order in (2, 3))
    assert [bigram.transition(None, tag) for tag in "NVP"] == [1, 0, 0]
    assert [bigram.transition("N", tag) for tag in ("N", "V", None)] == [0, 3 / 5, 2 / 5]
    assert [trigram.transition("N", "V", tag) for tag in ("N", "P", None)] == [1 / 3] * 3
    assert_allclose(
        [bigram.emission("N", x) for x in ("we", "fish", "like", "new")], [2 / 5, 3 / 5, 0, 0], 1e-15
    )
    assert math.exp(bigram.explain(["we", "fish"]).trellis.score) == pytest.approx(2 / 5 * 3 / 5 * 2 / 3 / 3)
    assert Segmenter.train(WORDS, order=2, **TEXTBOOK).emission("E", "们") == pytest.approx(2 / 5)


@both_orders
@pytest.mark.parametrize("words", [["we", "swim"], ["we", "we"]])
def test_without_smoothing_the_unseen_is_an_error(order, words):
    with pytest.raises(wenmai.Error, match="position 1"):
        Tagger.train(FISH, order=order, **TEXTBOOK)(words)


@both_orders
@pytest.mark.parametrize("other", ["they/N drink/V coffee/N", "dogs/N bark/V", "I/N love/V big/A cats/N"])
def test_unknown_words_are_modelled(order, other):
    tagger = Tagger.train(tagged("we/N like/V tea/N", other), method="hmm", order=order)
    assert tagger(["you", "like", "tea"]) == ["N", "V", "N"]


def test_spelling_tells_an_unknown_words_tag():
    data = tagged("walking/V", "singing/V", "badly/A", "sadly/A", "Paris/P", "Rome/P", "老王/R", "老李/R")
    tagger = Tagger.train([*data, *tagged("桌子/N", "椅子/N")], method="hmm")
    assert [tagger([word])[0] for word in ("zooming", "oddly", "Oslo", "老张", "杯子")] == list("VAPRN")


@both_orders
@given(seed=st.integers(0, 2**32), length=st.integers(1, 4), smoothing=st.booleans())
def test_answers_equal_enumeration(order, seed, length, smoothing):
    random = np.random.default_rng(seed)
    data = [[(str(random.integers(5)), "xyz"[random.integers(3)]) for _ in range(n)] for n in range(1, 8)]
    tagger = Tagger.train(data, method="hmm", order=order, smoothing=smoothing)
    words = [str(number) for number in random.integers(6, size=length)]
    chances = {tags: joint(tagger, order, words, tags) for tags in product(tagger.labels, repeat=length)}
    total, explanation = sum(chances.values()), tagger.explain(words)
    assert math.exp(explanation.trellis.log_partition) == pytest.approx(total, rel=1e-4, abs=0)
    if total:
        assert tagger(words) == explanation.path
        assert chances[tuple(explanation.path)] == pytest.approx(max(chances.values()), rel=1e-4, abs=0)
        for t, row in enumerate(tagger.marginals(words)):
            shares = {y: sum(p for tags, p in chances.items() if tags[t] == y) / total for y in row}
            assert row == pytest.approx(shares, abs=1e-4)
        best = sorted(filter(None, chances.values()), reverse=True)[:4]
        for (tags, logprob), chance in zip(tagger.nbest(words, 4), best, strict=True):
            found = [math.exp(logprob), math.exp(tagger.logprob(words, tags)), chances[tuple(tags)] / total]
            assert_allclose(found, chance / total, rtol=1e-4)


@given(st.integers(0, 2**32), st.sampled_from([1, 2, 5, 9]), st.integers(1, 60), st.sampled_from([0, 0.3]))
def test_pruning_keeps_the_best_path(seed, labels, length, forbidden):
    import wenmai.labelling.hmm  # noqa: F401 (it chooses the kernel's build)
    from wenmai.algorithms.trigrams import Trigrams

    random = np.random.default_rng(seed)
    table, states = random.normal(size=(labels + 1,) * 3), 4 * random.normal(size=(length, labels))
    table[random.random(table.shape) < forbidden] = -np.inf
    best = np.full(table.shape[1:], -np.inf)
    best[-1, -1] = 0
    for row in states:
        best = (best[:, :, None] + table).max(axis=0) + np.append(row, -np.inf)
    trellis = Trigrams(table).solve(states, [0])
    assert_allclose(trellis.score, (best + table[:, :, -1]).max(), atol=1e-3)
    if trellis.score > -np.inf:
        path = np.array([-1, -1, *trellis.path, -1])
        score = table[path[:-2], path[1:-1], path[2:]].sum() + states[np.arange(length), trellis.path].sum()
        assert_allclose(score, trellis.score, atol=1e-3)


@both_orders
def test_transitions_sum_to_one_and_spans_are_well_formed(order):
    data = tagged("in/O New/B-LOC York/I-LOC", "ask/O Lee/B-PER")
    tagger = Tagger.train(data, method="hmm", order=order)
    for history in product([*tagger.labels, None], repeat=order - 1):
        assert sum(tagger.transition(*history, tag) for tag in [*tagger.labels, None]) == pytest.approx(1)
    for words in (["York"], ["in", "York", "York"], ["Lee", "York"]):
        for before, tag in pairwise(["O", *tagger(words)]):
            assert tag[0] != "I" or before[2:] == tag[2:]
    recognizer = EntityRecognizer.train(tagged("New/B-LOC York/I-LOC"), method="hmm", order=order)
    assert sum(recognizer.marginals(["York"])[0].values()) == pytest.approx(1)


@both_orders
def test_a_segmenter_explains_its_cut_and_takes_user_words(order):
    segmenter = Segmenter.train(WORDS, method="hmm", order=order)
    assert segmenter("他们喝茶 我们在图书馆") == ["他们", "喝", "茶", "我们", "在", "图书馆"]
    assert "".join(segmenter.explain("他们喝茶 我们在图书馆").path) == "BESSBESBME"
    assert segmenter.with_words(["喝茶"])("他们喝茶") == ["他们", "喝茶"]


def test_extra_columns_are_emitted_too():
    tagger = Tagger.train([[("run", "verb", "V")], [("run", "noun", "N")]], method="hmm")
    assert tagger.batch([[("run", "verb")], [("walk", "noun")]]) == [["V"], ["N"]]


@pytest.mark.parametrize(
    "options", [{"l2": 1}, {"order": 4}, {"smoothing": 0.5}, {"lexicon": ["a"]}, {"templates": ["word[0]"]}]
)
def test_other_options_are_refused(options):
    with pytest.raises(wenmai.Error, match=next(iter(options))):
        Tagger.train(FISH, method="hmm", **options)


def test_the_command_line_trains_a_tagger(tmp_path):
    data, model = tmp_path / "tags.txt", str(tmp_path / "m.wenmai")
    data.write_text("we/N like/V tea/N\nthey/N swim/V\n")
    run("train", "tagger", str(data), "--method", "hmm", "--order", "2", "--no-smoothing", "-o", model)
    assert wenmai.load(model).info()["options"] == {"order": 2, "smoothing": False, "unknown_words": True}
    assert json.loads(run("evaluate", model, str(data), "--format", "jsonl"))["accuracy"] == 1
    assert "order" in fails("train", "tagger", str(data), "--order", "2", "-o", model)


def test_the_command_line_runs_a_plain_hmm(tmp_path):
    plain, labelled, model = tmp_path / "plain.txt", tmp_path / "labelled.txt", str(tmp_path / "m.wenmai")
    plain.write_text("0 1 0 1 0 1\n0 1 0 1\n")
    labelled.write_text("0/a 1/b 0/a\n0/a 1/b\n")
    run("train", "hmm", str(plain), "--states", "2", "-o", model)
    assert "baum-welch" in run("info", model)
    assert json.loads(run("evaluate", model, str(plain), "-f", "jsonl"))["perplexity"] == pytest.approx(
        1, 1e-3
    )
    assert json.loads(run("evaluate", model, str(labelled), "-f", "jsonl"))["accuracy"] == 1
    run("train", "hmm", str(labelled), "--method", "counts", "-o", model)
    assert run("decode", "-m", model, input="0 1 0\n\n0\n") == "a b a\n\na\n"
    wenmai.HMM.chain([1, 0], [[0, 1], [1, 0]]).save(model)
    lines = run("decode", "-m", model, "-f", "jsonl", input="0 1\n1\n").splitlines()
    assert [json.loads(line)["states"] for line in lines] == [[0, 1], None]
    assert "position 1" in fails("decode", "-m", model, "-t", "0 7")
