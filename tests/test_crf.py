import os
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pycrfsuite
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wenmai
from naive import crf as naive
from naive.chain import probabilities
from wenmai import Corpus, EntityRecognizer, Segmenter, Tagger, window
from wenmai.formats.corpus import read_tagged
from wenmai.labelling.decoder import Decoder
from wenmai.labelling.labeller import Labeller
from wenmai.labelling.templates import attributes_of, patterns_of
from wenmai.labelling.words import WordObserver

ALONE = {"bundled_lexicon": False}
EXACT = {"dropout": 0, "margin": 0, "epochs": 12, "rate": 0.5, **ALONE}


def tagged(text):
    return [[tuple(item.split("/")) for item in sentence.split()] for sentence in text.split(";")]


def noisy(count, seed=0, words="abc", tags="XYZ", longest=3):
    """Sentences whose tags lean on the word and on the tag before."""
    draw, sentences = random.Random(seed), []
    for _ in range(count):
        sentences.append([])
        for _ in range(draw.randint(1, longest)):
            word = draw.choice(words)
            before = sentences[-1][-1][1] if sentences[-1] else tags[0]
            sentences[-1].append(
                (word, draw.choice([tags[words.index(word) % len(tags)]] * 3 + [before, *tags]))
            )
    return sentences


@pytest.mark.parametrize(("l1", "l2"), [(0, 30), (25, 10)])
def test_training_reaches_the_optimum_of_the_penalised_likelihood(l1, l2):
    data = noisy(1500, words="ab", tags="XY")
    templates = ["word[-1]", "word[0]", "word[0] word[1]", "edge word[0]"]
    tagger = Tagger.train(data, templates=templates, l1=l1, l2=l2, **EXACT)
    counts = Counter((tuple(w for w, _ in s), tuple("XY".index(t) for _, t in s)) for s in data)
    twin = [(False, (-1,)), (False, (0,)), (False, (0, 1)), (True, (0,))]
    weights = naive.fit(counts, twin, 2, l1, l2, steps=80)
    for words in ["a", "ab", "bba", "abab"]:
        expected = probabilities(*naive.scores(weights, twin, words)[:2])[1]
        assert tagger.explain(list(words)).trellis.marginals == pytest.approx(expected, abs=0.02)


def test_marginals_agree_with_crfsuite(tmp_path):
    data = noisy(1500, longest=6)
    tagger = Tagger.train(data, templates=["word[0]"], l2=20, **EXACT)
    options = {"c2": 10, "feature.possible_states": True, "feature.possible_transitions": True}
    trainer = pycrfsuite.Trainer(params=options, verbose=False)
    for sentence in data:
        trainer.append([[word] for word, _ in sentence], [tag for _, tag in sentence])
    trainer.train(str(tmp_path / "model"))
    peer = pycrfsuite.Tagger()
    peer.open(str(tmp_path / "model"))
    peer.set([[word] for word in "abccba"])
    for t, row in enumerate(tagger.marginals(list("abccba"))):
        assert row == pytest.approx({tag: peer.marginal(tag, t) for tag in "XYZ"}, abs=0.02)


@pytest.fixture(scope="module", params=["XYZ", "ABCDEFGHIJK"])
def rich(request):
    words = ["a", "Bb", "cab", "d1", "New", "York", "中", "中国", "x-ray", "b", "c"]
    templates = [
        *window("lower[0]", -2, 2), *window("suffix1[0] shape[0]", 0, 1), "prefix2[-4]", "tail.tag[3]",
        *window("word[0] word[1]", -1, 0), "phrase.tag[0]", "starts.tag[1]", "ends.tag[-1]", "position[0]",
        "remaining[0] style[0]", *(["edge shape[0]"] if len(request.param) == 3 else []),
    ]  # fmt: skip
    data = noisy(300, words=words, tags=request.param, longest=8)
    lexicon = {"new york": "LOC", "ray": "n", "中中国": "x", "a b c": "y"}
    return Tagger.train(data, templates=templates, lexicon=lexicon, **ALONE), words


@given(st.data())
def test_the_compiled_form_gives_exactly_the_plain_scores(rich, data):
    tagger, known = rich
    words = data.draw(st.lists(st.sampled_from(known) | st.text(max_size=4), max_size=9))
    observer = WordObserver(attributes_of(tagger.engine.templates), tagger.lexicon, [], 1)
    plain = Labeller(Decoder(tagger.engine, observer, compiled=False), 1)
    assert np.array_equal(tagger.explain(words).trellis.states, plain.trellis(words).states)
    assert tagger(words) == plain.one(words) == tagger.explain(words).path


def test_shifted_templates_share_a_pattern():
    patterns = patterns_of(["a[-1]", "a[0]", "a[2]", "a[0] b[1]", "a[-1] b[0]", "edge a[0]", "edge a[1]"])
    assert [(p.first, p.size, p.edge) for p in patterns[1:]] == [
        (-2, 1, False), (0, 2, False), (0, 2, False), (-1, 1, True), (0, 1, True),
    ]  # fmt: skip


def test_edge_features_learn_what_state_features_cannot():
    """Each tag repeats the one before after `same` and flips it after `flip`."""
    draw, data = random.Random(0), []
    for _ in range(200):
        words = [draw.choice("01"), *draw.choices(["same", "flip"], k=6)]
        flips = np.cumsum([word in ("1", "flip") for word in words]) % 2
        data.append(list(zip(words, map(str, flips), strict=True)))
    assert Tagger.train(data, templates=["word[0]", "edge word[0]"], **EXACT).evaluate(data).accuracy == 1
    assert Tagger.train(data, templates=["word[0]"], **EXACT).evaluate(data).accuracy < 0.8


def test_edge_features_can_look_at_the_position():
    data = tagged("x/A x/A x/B; x/B x/B x/A") * 50  # the same tag into position 1, the other into 2
    edges = Tagger.train(data, templates=["edge position[0]"], **EXACT).explain(["x"] * 3).trellis.edges
    assert edges[1, 0, 0] > edges[1, 0, 1]
    assert edges[2, 0, 0] < edges[2, 0, 1]


def test_the_result_depends_on_the_seed_and_not_on_the_threads():
    data = noisy(6000, longest=60)
    one, two, other = (
        Tagger.train(
            data, templates=["word[0]", "word[0] word[1]"], epochs=1, **ALONE, **options
        ).engine.weights
        for options in ({"threads": 1}, {"threads": 3}, {"seed": 1})
    )
    assert np.array_equal(one, two)
    assert not np.array_equal(one, other)


def test_both_builds_of_the_kernels_give_the_same_model():
    program = (
        "import wenmai, zlib; from wenmai.algorithms import BUILD;"
        "data = [[(str(i * k % 7), str(i * k % 11)) for k in range(9)] for i in range(200)];"
        "model = wenmai.Tagger.train(data, bundled_lexicon=False);"
        "print(BUILD, zlib.crc32(model.engine.weights), model.marginals(list('15')), wenmai.cut('研究生命'))"
    )
    chosen, baseline = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"WENMAI_KERNELS": name}
        ).split()
        for name in ("", "baseline")
    )
    assert baseline[0] == b"baseline"
    assert chosen[1:] == baseline[1:]


def test_l1_zeroes_weights_and_most_features_drops_features():
    data = noisy(300, words="abcdefghij", longest=9)
    plain, sparse, small = (
        Tagger.train(data, **ALONE, **o).info() for o in ({}, {"l1": 3}, {"most_features": 9})
    )
    assert sparse["weights"] < plain["weights"] / 2
    assert small["features"] == 9


def test_training_stops_when_held_out_data_stops_improving():
    data = tagged("we/N like/V tea/N; you/N drink/V milk/N")
    tagger = Tagger.train(data * 20, held_out=[*data, [("new", "UNSEEN")]], epochs=500, **ALONE)
    assert tagger.info()["epochs_run"] < 10
    assert tagger.evaluate(data).accuracy == 1


def test_a_corpus_with_another_standard_teaches_without_overruling():
    main, other = tagged("a/X; b/Y") * 20, tagged("a/Y; c/Y; d/X") * 100
    options = {"templates": ["word[0]"], **EXACT}
    assert Tagger.train(main, auxiliary=[Corpus(other)], **options)(["a"]) == ["Y"]
    assert Tagger.train(main, auxiliary=[Corpus(other, "b")], **options).batch([["a"], ["c"], ["d"]]) == [
        ["X"], ["Y"], ["X"],
    ]  # fmt: skip


def test_a_lexicon_labels_words_that_training_never_saw():
    data = (
        tagged("see/O Alpha/B-PER; see/O Beta/B-LOC; see/O Gamma/O Delta/O; see/O Big/B-LOC Sur/I-LOC") * 20
    )
    lexicon = dict.fromkeys(["alpha", "omega"], "who") | dict.fromkeys(
        ["beta", "zeta", "big sur", "el paso"], "where"
    )
    recognizer = EntityRecognizer.train(data, lexicon=lexicon, **ALONE)
    found = recognizer.batch([["see", "Omega"], ["see", "Zeta"], ["see", "El", "Paso"]])
    assert found == [[(1, 2, "PER")], [(1, 2, "LOC")], [(1, 3, "LOC")]]


def test_extra_columns_are_features():
    tagger = Tagger.train([[("run", "n", "NOUN")], [("run", "v", "VERB")]] * 5, **ALONE)
    assert tagger.batch([[("walk", "v")], [("walk", "n")]]) == [["VERB"], ["NOUN"]]
    with pytest.raises(wenmai.Error, match="tuple of 2"):
        tagger(["walk"])


@pytest.mark.parametrize("text", ["New/B-LOC York/I-LOC", "New/B-LOC York/E-LOC is/O; Rome/S-LOC"])
def test_span_tags_are_always_well_formed(text):
    tagger, recognizer = Tagger.train(tagged(text)), EntityRecognizer.train(tagged(text))
    assert tagger(["York"])[0] in (("O", "S-LOC") if "E-" in text else ("B-LOC",))
    assert tagger(["York", "York"])[0][0] not in "IE"
    assert recognizer(["New", "York"]) == [(0, 2, "LOC")]
    first = recognizer.marginals(["York", "New"])[0]
    assert first["I-LOC"] == 0
    assert sum(first.values()) == pytest.approx(1)


def test_a_segmenter_learns_to_cut_letters_if_its_data_has_no_han():
    segmenter = Segmenter.train([["the", "cat", "sat"], ["a", "cat", "ran"], ["the", "dog", "ran"]] * 5)
    assert segmenter("thecatran") == ["the", "cat", "ran"]


def test_progress_runs_to_the_end():
    calls = []
    Tagger.train(noisy(20), progress=lambda *call: calls.append(call), **ALONE)
    assert {stage for stage, done, total in calls if done == total} == {"extracting features", "training"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "unknown method"),
        ({"c2": 1}, "unknown option 'c2'"),
        ({"l2": -1}, "l2 must be"),
        ({"l1": float("nan")}, "l1 must be"),
        ({"epochs": 0.5}, "epochs must be a whole number"),
        ({"threads": 0}, "threads must be"),
        ({"templates": "word[0]"}, "a list of templates"),
        ({"templates": ["word"]}, "cannot read the template"),
        ({"templates": ["word[9]"]}, "positions away"),
        ({"templates": ["colour[0]"]}, "no attribute 'colour'"),
        ({"templates": ["lower.tag[0]"]}, "no column 'tag'"),
        ({"templates": ["column1[0]"]}, "do not have"),
        ({"auxiliary": [Corpus(tagged("a/NEW"), "other")]}, "label 'NEW'"),
        ({"auxiliary": [tagged("a/X")]}, "wenmai.Corpus"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(wenmai.Error, match=message):
        Tagger.train(tagged("a/X b/Y"), **ALONE, **options)


def test_stock_features_beat_the_usual_crf_on_ewt(corpora):
    train, dev = (read_tagged(corpora / f"open/en/ud-ewt/{split}.conllu.xz") for split in ("train", "dev"))
    assert Tagger.train(train).evaluate(dev).accuracy > 0.955
