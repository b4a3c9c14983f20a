"""Ready-made features, explicit weights, CRF++ templates, extra columns and named weights."""

import json
import pickle
import random

import numpy as np
import pycrfsuite
import pytest
from commands import fails, run
from hypothesis import given
from hypothesis import strategies as st
from test_crf import ALONE, EXACT, noisy, tagged

import wenmai
from wenmai import Corpus, EntityRecognizer, Segmenter, Tagger, window
from wenmai.labelling.template_files import templates_of

NAME = st.text("ab中", min_size=1, max_size=2)
FEATURES = st.recursive(
    st.lists(NAME, max_size=2),
    lambda inner: st.dictionaries(NAME, NAME | st.booleans() | st.integers(-3, 3) | inner, max_size=3),
    max_leaves=4,
)
CHUNKS = "run n B-NP\nfast a O\n\nrun v B-VP\nfast a O\n\n" * 5
TEMPLATES = "# Unigram\nU00:%x[0,0]\nU01:%x[-1,1]/%x[0,1]\n\n# Bigram\nB\n"


def featured(count, seed=0):
    draw = random.Random(seed)

    def features(word, tag):
        size = draw.gauss("XYZ".index(tag), 2)
        return {"word": word, "size": size, "big": size > 1, "near": {"words": [draw.choice("ab")], "n": 0.5}}

    return [[(features(*item), item[1]) for item in sentence] for sentence in noisy(count, seed, longest=6)]


def crfsuite(data, path, c2):
    options = {"c2": c2, "feature.possible_states": True, "feature.possible_transitions": True}
    trainer, peer = pycrfsuite.Trainer(params=options, verbose=False), pycrfsuite.Tagger()
    for sentence in data:
        trainer.append(*map(list, zip(*sentence, strict=True)))
    trainer.train(str(path))
    peer.open(str(path))
    return peer


def test_training_on_feature_dicts_agrees_with_crfsuite(tmp_path):
    data = featured(1500)
    tagger, peer = Tagger.train(data, l2=20, **EXACT), crfsuite(data, tmp_path / "model", c2=10)
    for sentence in featured(10, seed=1):
        peer.set(tokens := [token for token, _ in sentence])
        for t, row in enumerate(tagger.marginals(tokens)):
            assert row == pytest.approx({tag: peer.marginal(tag, t) for tag in "XYZ"}, abs=0.02)


def test_crfsuites_weights_give_its_probabilities(tmp_path):
    peer = crfsuite(featured(100), tmp_path / "model", c2=1)
    tagger = Tagger.from_weights(peer.info().state_features, peer.info().transitions)
    for sentence in featured(10, seed=1):
        tokens = [token for token, _ in sentence]
        assert tagger(tokens) == peer.tag(tokens)
        for tags, logprob in tagger.nbest(tokens, 3):
            assert np.exp(logprob) == pytest.approx(peer.probability(tags), abs=1e-4)


@given(FEATURES)
def test_features_are_read_as_crfsuite_reads_them(token):
    (amounts,) = pycrfsuite.ItemSequence([token]).items()
    weights = {(name, "X"): 2.0**k for k, name in enumerate(amounts)}
    if not any(len(set(part)) < len(part) for part in lists_in(token)):  # `items` does not count repeats
        expected = sum(weights[name, "X"] * amount for name, amount in amounts.items())
        assert Tagger.from_weights(weights, {("X", "X"): 0}).score([token], ["X"]) == expected


def lists_in(value):
    if isinstance(value, dict):
        return [part for inner in value.values() for part in lists_in(inner)]
    return [value] if isinstance(value, list) else []


@pytest.mark.parametrize("method", ["crf", "memm", "maxent", "svm", "perceptron"])
def test_large_amounts_do_not_drown_small_ones(method):
    draw = random.Random(0)
    data = [
        [({"word": tag, "bytes": draw.uniform(0, 1e6)}, tag) for tag in draw.choices("XY", k=4)]
        for _ in range(200)
    ]
    assert Tagger.train(data, method=method, held_out=data[:9]).evaluate(data).accuracy == 1
    data = [[({"bytes": size, "bias": 1}, "XY"[size > 5e5])] for size in range(0, 10**6, 2000)]
    assert Tagger.train(data, method=method, dropout=0).evaluate(data).accuracy > 0.9


def test_rare_features_among_many_labels_and_other_standards():
    data = [[([], "O"), ([f"w{k}", "any"], f"B-T{k}")] for k in range(12)] * 2
    recognizer = EntityRecognizer.train(data, auxiliary=[Corpus([[(["w1"], "B-T2")]], "other")], dropout=0)
    assert recognizer.evaluate(data).f1 == 1
    assert recognizer([(), {"w3": True, "new": "x"}]) == [(1, 2, "T3")]
    assert recognizer.strongest(1, "T3")[0][:2] == ("w3", "S-T3")


def test_the_textbook_crf(tmp_path):
    states = {
        ("x1", "1"): 1,
        ("x1", "2"): 0.5,
        ("x2", "1"): 0.8,
        ("x2", "2"): 0.5,
        ("x3", "1"): 0.8,
        ("x3", "2"): 0.5,
    }
    edges = {("x2", "1", "1"): 0.5, ("x2", "1", "2"): 1, ("x2", "2", "1"): 1}
    edges |= {("x3", "1", "2"): 1, ("x3", "2", "1"): 1, ("x3", "2", "2"): 0.2}
    Tagger.from_weights(states, edges).save(tmp_path / "model")
    crf, x = wenmai.load(tmp_path / "model"), [["x1"], ["x2"], ["x3"]]
    assert crf.score(x, ["1", "2", "2"]) == pytest.approx(3.2, abs=1e-6)
    assert crf(x) == ["1", "2", "1"]
    assert crf.score(x, crf(x)) == pytest.approx(4.3, abs=1e-6)
    assert crf.strongest(99)[-1] == ("x3", "2", 0.2, "2")


def test_explicit_weights_for_many_labels_and_for_spans():
    states = {(f"w{k}", f"B-{k}"): k + 0.1 for k in range(30)} | {("w0", "I-0"): 99}
    tagger = Tagger.from_weights(states, {("B-1", "B-2"): -50, ("w4", "B-3", "B-5"): 60}, scheme="BIO")
    assert tagger.batch([[["w0"]], [["w0"], ["w0"]], [["w3"], ["w4"]]]) == [
        ["B-0"],
        ["B-0", "I-0"],
        ["B-3", "B-5"],
    ]
    assert tagger.score([["w1"], {"w2": 2}], ["B-1", "B-2"]) == pytest.approx(1.1 + 4.2 - 50)


def test_bad_features_and_weights_are_named():
    data, loop = [[({"a": 1}, "X")]], {}
    loop["self"] = loop
    tagger = Tagger.train(data)
    for ask, message in [
        (lambda: tagger(["word"]), "dict or a list of features"),
        (lambda: tagger([{"a": None}]), "'a' has the value None"),
        (lambda: tagger([{"a": float("nan")}]), "'a' has the amount nan"),
        (lambda: tagger([{"a": [0.1, 0.2]}]), "must be a str"),
        (lambda: tagger([loop]), "nested too deeply"),
        (lambda: Tagger.train(data, templates=["word[0]"]), "leave out templates"),
        (lambda: Tagger.train(data, held_out=tagged("a/X")), "same columns"),
        (lambda: Tagger.train([*data, [("a", "X")]]), "dict or a list of features"),
        (lambda: wenmai.Pipeline(tagger=tagger), "raw text"),
        (lambda: Tagger(tagger.engine, tagger.lexicon, []), "no attribute 'given'"),
        (lambda: Tagger.from_weights({"a": 1}), r"\(feature, label\)"),
        (lambda: Tagger.from_weights({("a", "X"): float("inf")}), "must be a number"),
        (lambda: Tagger.from_weights({}), "labels"),
    ]:
        with pytest.raises(wenmai.Error, match=message):
            ask()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("U03:%x[-1,0]/%x[0,2]", "word[-1] column2[0]"),
        ("U:%x[-1, 0]#%x[+1,0]  # a pair", "word[-1] word[1]"),
        ("B01:%x[0,1]", "edge column1[0]"),
        ("U09:" + "/".join(f"%x[{k},0]" for k in range(-8, 1)), " ".join(window("word[0]", -8, 0))),
        ("lower[0]  # ours", "lower[0]"),
    ],
)
def test_crfpp_lines_are_translated(line, expected):
    assert templates_of(["# comment", "", "B", "U99:bias", line]) == [expected]


@pytest.mark.parametrize("line", ["U01:%x[0]", "U01:x[0,0]", "U01:%X[0,0]", "U01:%x[9,0]", "T01:%x[0,0]"])
def test_a_bad_template_is_named_with_its_line(line, tmp_path):
    (tmp_path / "template").write_text(f"B\n{line}\n")
    with pytest.raises(wenmai.Error, match="template:2: "):
        Tagger.train(tagged("a/X"), templates=tmp_path / "template")


def test_a_long_template_sees_all_its_cells():
    data = [[(word, "X") for word in first + "aaaaaaa"] + [("a", first)] for first in "pq"] * 9
    template = "U:" + "".join(f"%x[{k},0]" for k in range(0, -9, -1))
    assert Tagger.train(data, templates=[template], **EXACT).evaluate(data).accuracy == 1


def test_crfpp_templates_serve_a_segmenter():
    segmenter = Segmenter.train([["我们", "喝", "茶"]] * 5, templates=["U0:%x[0,0]", "B"], **ALONE)
    assert (segmenter.engine.templates, segmenter("茶我们")) == (("char[0]",), ["茶", "我们"])


@pytest.mark.parametrize("cls", [Tagger, EntityRecognizer])
def test_a_files_extra_columns_are_read_when_asked_for_or_needed(cls, tmp_path):
    (data := tmp_path / "train.txt").write_text(CHUNKS)
    (template := tmp_path / "template").write_text(TEMPLATES)
    assert cls.train(data, **ALONE).evaluate(data).f1 < 1
    for options in ({"extra_columns": True}, {"templates": str(template)}):
        model = cls.train(data, held_out=data, **options, **ALONE)
        assert (model.columns, model.evaluate(data).f1) == (2, 1)
    for text, message in (("run B-NP\n", "no extra columns"), ("run n x B-NP\n", "reads 2 columns")):
        data.write_text(text)
        with pytest.raises(wenmai.Error, match=message):
            model.evaluate(data)


@pytest.mark.parametrize("kind", ["tagger", "entities"])
@pytest.mark.parametrize("options", [["--extra-columns"], ["--templates", "template"]])
def test_the_command_line_does_what_crfpp_does(kind, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "train.txt").write_text(CHUNKS)
    (tmp_path / "template").write_text(TEMPLATES)
    run("train", kind, "train.txt", "-o", "model", "--no-bundled-lexicon", *options)
    assert json.loads(run("evaluate", "model", "train.txt", "-f", "jsonl"))["f1"] == 1
    assert (
        run("label", "-m", "model", input="go v\n\n\ngo\tn\tgold\n") == "go v\tB-VP\n\n\ngo\tn\tgold\tB-NP\n"
    )
    assert "column1[" in run("info", "model", "--strongest", "30")
    lines = run("info", "model", "--strongest", "2", "--label", "VP", "-f", "jsonl").splitlines()
    assert [json.loads(line)["label"][2:] for line in lines] == ["VP", "VP"]
    (tmp_path / "short.txt").write_text("go v\ngo\n")
    assert "short.txt:2: the model reads 2 columns" in fails("label", "-m", "model", "short.txt")


@pytest.mark.parametrize("tags", ["XYZ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"])
def test_the_named_weights_add_up_to_the_scores(tags):
    templates = [*window("word[0]", -1, 1), *window("word[0] word[1]", -2, -1), "word[3]", "edge word[1]"]
    data = noisy(60, words="abcdefghij", tags=tags, longest=5)
    tagger = Tagger.train(data, templates=templates, named_weights=10**6, **ALONE)
    weights = {(w.feature, w.label, w.previous): w.weight for w in tagger.strongest(10**6)}
    assert len(weights) == tagger.info()["weights"]
    for sentence in data[:20]:
        words, path = zip(*sentence, strict=True)
        padded, total = ["<s>"] * 3 + list(words) + ["</s>"] * 3, 0
        for t, tag in enumerate(path):
            for offsets in [(-1,), (0,), (1,), (-2, -1), (-1, 0), (3,)]:
                total += weights.get(
                    (" ".join(f"word[{k}]={padded[3 + t + k]}" for k in offsets), tag, None), 0
                )
            for feature in ("", f"word[1]={padded[4 + t]}") if t else ():
                total += weights.get((feature, tag, path[t - 1]), 0)
        assert tagger.score(words, path) == pytest.approx(total, abs=1e-4)


def test_attributes_are_named_by_their_values():
    templates = [
        "suffix2[0] prefix1[0] stem3[0]",
        "shape[0] longshape[0] norm[0] length[0] style[0]",
        "phrase.tag[0]",
    ]
    templates += ["lower.tag[0] position[0] head[0]", "starts.tag[0]"]
    data = tagged("Covid-19/X test/Y") * 9
    tagger = Tagger.train(
        data, templates=templates, lexicon={"covid-19": "ill", "covid-19 test": "kit"}, **ALONE
    )
    assert {w.feature for w in tagger.strongest(99, "X") if w.weight > 0 and not w.previous} == {
        "suffix2[0]=19 prefix1[0]=c stem3[0]=covid",
        "shape[0]=Xx-d longshape[0]=Xxx-dd norm[0]=covid-00 length[0]=8 style[0]=mixed",
        "phrase.tag[0]=kit/B",
        "lower.tag[0]=ill position[0]=0 head[0]~Covid-19",
        "starts.tag[0]=kit/2",
    }
    templates = ["char[0]", "char[0] char[1]", "path[0] path.tag[0]"]
    segmenter = Segmenter.train(
        [["我们", "喝", "2", "杯茶"]] * 9, lexicon=["我们"], templates=templates, **ALONE
    )
    assert {"char[0]=我 char[1]=们", "char[0]~2", "path[0]=B path.tag[0]=word"} <= {
        w.feature for w in segmenter.strongest(9999)
    }


def test_names_are_optional():
    assert len(Tagger.train(noisy(50), named_weights=5, **ALONE).strongest()) == 5
    with pytest.raises(wenmai.Error, match="named_weights=0"):
        Tagger.train(noisy(50), named_weights=0, **ALONE).strongest()


@pytest.mark.parametrize("method", ["crf", "memm"])
def test_a_model_of_feature_dicts_keeps_the_contract(method, tmp_path):
    tagger = Tagger.train(featured(50), method=method)
    inputs = [[], [{}], [["\ud800", ""]], *([token for token, _ in s] for s in featured(3000, seed=1))]
    tagger.save(tmp_path / "model")
    for copy in (wenmai.load(tmp_path / "model"), pickle.loads(pickle.dumps(tagger))):
        assert copy.batch(inputs, threads=3) == list(map(tagger, inputs))
        assert copy.strongest() == tagger.strongest()
    assert [tagger.explain(tokens).path for tokens in inputs[:9]] == tagger.batch(inputs[:9])
    assert "only from Python" in fails("label", "-m", str(tmp_path / "model"))
    with pytest.raises(wenmai.Error, match="ready-made"):
        Tagger.train(featured(5), method="cnn")


def test_a_lexicon_that_no_template_reads_is_left_out():
    assert len(Tagger.train(tagged("a/X"), templates=["U:%x[0,0]"]).lexicon) == 0
    assert len(Tagger.train(tagged("a/X"), templates=["tail[0]"]).lexicon) > 0
