"""What every model promises, whatever its class."""

import json
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors import safe_open

import wenmai
from wenmai import EntityRecognizer, Lemmatizer, Pipeline, Segmenter, Tagger
from wenmai.core import modelfile

ALONE = {"bundled_lexicon": False}
WORDS = [["我们", "喜欢", "茶"], ["他们", "在", "北京", "喝", "咖啡"]]
TAGS = [[("we", "PRON"), ("like", "VERB"), ("tea", "NOUN")], [("you", "PRON"), ("swim", "VERB")]]
NAMES = [[("in", "O"), ("New", "B-LOC"), ("York", "I-LOC")], [("ask", "O"), ("Lee", "B-PER")]]
LEMMAS = [[("cats", "NOUN", "cat"), ("ran", "VERB", "run")]]
ODD = [
    "",
    " ",
    "\0",
    "\ud800",
    "a\u200bb",
    "\u0301",
    "👨‍👩‍👧",
    "𠮷",
    "\U0010ffff",
    "\r\n",
    "中" * 3000,
    "ß" * 300,
]
TEXT = st.text(st.characters() | st.sampled_from("我们茶 .a1\u200b\ud800"), max_size=20)


class Case(NamedTuple):
    make: Any
    gold: Any
    takes_words: bool = False


CASES = {
    "segmenter": Case(lambda: Segmenter.train(WORDS, lexicon=["北京", "咖啡"], **ALONE), WORDS),
    "custom segmenter": Case(
        lambda: (
            model("segmenter")
            .with_words({"喜欢茶": "v"})
            .with_words(["在北"], force=True)
            .with_patterns({"a": "a+"})
        ),
        None,
    ),
    "counted segmenter": Case(lambda: Segmenter.train(WORDS, method="probable"), WORDS),
    "matching segmenter": Case(
        lambda: Segmenter.from_dictionary(WORDS[0] + WORDS[1], method="bidirectional"), WORDS
    ),
    "custom jieba": Case(
        lambda: (
            Segmenter.from_dictionary(WORDS[0] + WORDS[1], method="jieba")
            .with_words({"喝咖": 0, "北京": "ns"})
            .with_words(["a b"], force=True)
            .with_patterns({"a": "aa+"})
        ),
        WORDS[:1],
    ),
    "zh/jieba": Case(lambda: wenmai.load("zh/jieba"), None),
    "tagger": Case(lambda: Tagger.train(TAGS, lexicon={"tea": "n"}, **ALONE), TAGS, True),
    "entities": Case(lambda: EntityRecognizer.train(NAMES, **ALONE), NAMES, True),
    "gazetteer": Case(
        lambda: EntityRecognizer.from_dictionary({"New York": "LOC"}, patterns={"PER": r"ask (\w+)"}),
        NAMES,
        True,
    ),
    "layered entities": Case(
        lambda: (
            model("entities").with_dictionary({"北京": "LOC"}, method="fewest").with_patterns({"X": "ß+"})
        ),
        NAMES,
        True,
    ),
    "lemmatizer": Case(lambda: Lemmatizer.train(LEMMAS), LEMMAS),
    "pipeline": Case(lambda: Pipeline(model("custom segmenter"), tagger=model("tagger")), None),
    "zh/segmenter": Case(lambda: wenmai.load("zh/segmenter"), None),
    "zh/tagger": Case(lambda: wenmai.load("zh/tagger"), None, True),
    "zh/entities": Case(lambda: wenmai.load("zh/entities"), None, True),
    "en/tagger": Case(lambda: wenmai.load("en/tagger"), None, True),
    "en/entities": Case(lambda: wenmai.load("en/entities"), None, True),
    "en/lemmatizer": Case(lambda: wenmai.load("en/lemmatizer"), None),
}
for method in ("memm", "maxent", "svm", "perceptron"):
    for cls, gold in ((Segmenter, WORDS), (Tagger, TAGS), (EntityRecognizer, NAMES)):
        make = partial(cls.train, gold, method=method, **ALONE)
        CASES[f"{method} {cls.kind}"] = Case(make, gold, cls is not Segmenter)
for method in ("cnn", "rnn", "lstm-crf") if find_spec("torch") else ():
    for cls, gold in ((Segmenter, WORDS), (Tagger, TAGS), (EntityRecognizer, NAMES)):
        make = partial(cls.train, gold, method=method, dimension=32, hidden=16, **ALONE)
        CASES[f"{method} {cls.kind}"] = Case(make, gold, cls is not Segmenter)
for order in (2, 3):
    for cls, gold in ((Segmenter, WORDS), (Tagger, TAGS), (EntityRecognizer, NAMES)):
        make = partial(cls.train, gold, method="hmm", order=order)
        CASES[f"hmm{order} {cls.kind}"] = Case(make, gold, cls is not Segmenter)
CASES["hmm"] = Case(partial(wenmai.HMM.train, TAGS, method="counts"), TAGS, True)
every_model = pytest.mark.parametrize("name", CASES)
every_trained_model = pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.gold])


@cache
def model(name):
    return CASES[name].make()


def inputs(name):
    if name == "hmm":  # to a plain HMM, any other symbol is an error
        return [[], ["we", "like", "tea"], ["you", "swim"]]
    if CASES[name].takes_words:
        return [[], ODD, ["we", "like", "New", "York"], *WORDS, *([word] for word in ODD)]
    return [*ODD, "cats", "他们在北京喜欢茶。We like tea, aaa."]


def answers(name):
    return [model(name)(item) for item in inputs(name)]


@every_model
def test_batch_equals_single_calls(name):
    for threads in (1, 3):
        assert model(name).batch(iter(inputs(name) * 9), threads=threads) == answers(name) * 9
    assert model(name).batch([]) == []


@every_model
@given(texts=st.lists(TEXT, max_size=4))
def test_any_unicode_is_welcome(name, texts):
    items = [texts] if CASES[name].takes_words else texts
    if name == "hmm":
        assert model(name).logprobs(items) == [model(name).logprob(texts)]
        return
    assert model(name).batch(items) == [model(name)(item) for item in items]


@every_model
def test_save_load_and_pickle_keep_everything(name, tmp_path):
    model(name).save(tmp_path / "m.wenmai")
    for copy in (wenmai.load(tmp_path / "m.wenmai"), pickle.loads(pickle.dumps(model(name)))):
        assert type(copy) is type(model(name))
        assert copy.batch(inputs(name)) == answers(name)
        assert json.dumps(copy.info()) == json.dumps(model(name).info())
    assert pickle.loads(pickle.dumps(answers(name))) == answers(name)
    with safe_open(tmp_path / "m.wenmai", "numpy") as file:
        assert "$bundled" not in file.metadata()["wenmai"]


@every_model
def test_threads_share_a_model(name):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answers, [name] * 8)) == [answers(name)] * 8


def batch_in_child(name):
    return model(name).batch(inputs(name) * 9, threads=2)


@every_model
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
def test_a_forked_process_can_use_threads_again(name):
    expected = batch_in_child(name)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(batch_in_child, [name]).get(60) == expected


@every_model
def test_the_wrong_type_is_an_error(name):
    wrong = [None, 7, b"bytes", [7], *(["a str"] if CASES[name].takes_words else [["a", "b", "c"]])]
    for item in wrong:
        with pytest.raises(wenmai.Error):
            model(name)(item)
        with pytest.raises(wenmai.Error):
            model(name).batch([item])
    with pytest.raises(wenmai.Error, match="not str"):
        model(name).batch("a str")


@every_trained_model
def test_a_model_fits_and_explains_its_own_data(name):
    assert model(name).evaluate(CASES[name].gold).f1 == 1
    assert all(model(name).explain(item) is not None for item in inputs(name))


@every_trained_model
def test_bad_training_data_is_an_error(name, tmp_path):
    for data in ([], [[]], ["a str"], [[7]], 7, str(tmp_path / "missing.txt")):
        with pytest.raises(wenmai.Error):
            type(model(name)).train(data)


@every_trained_model
def test_a_damaged_file_is_an_error(name, tmp_path):
    path = tmp_path / "m.wenmai"
    model(name).save(path)
    whole, random = path.read_bytes(), np.random.default_rng(0)
    flipped = whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:]
    for content in [
        b"",
        b"text, not a model",
        flipped,
        *(whole[:end] for end in random.integers(0, len(whole), 9)),
    ]:
        path.write_bytes(content)
        with pytest.raises(wenmai.Error, match=r"m\.wenmai: .*(damaged|not a wenmai model)"):
            wenmai.load(path)


@every_trained_model
def test_wild_arrays_with_a_right_checksum_are_refused_or_harmless(name, tmp_path):
    path, random = tmp_path / "m.wenmai", np.random.default_rng(0)
    model(name).save(path)
    description, arrays = modelfile.read(path)
    refused = 0
    for key, array in [*arrays.items()] * 4:
        wild = array.copy()
        content = wild.reshape(-1).view(np.uint8)
        if len(content):
            content[random.integers(0, len(content), 3)] = random.choice([0, 1, 127, 255], 3)
        modelfile.write(path, description, arrays | {key: wild})
        try:
            loaded = wenmai.load(path)
        except wenmai.Error:
            refused += 1
        else:
            assert len(loaded.batch(inputs(name))) == len(inputs(name))
    assert refused


def test_a_newer_model_says_to_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(modelfile, "FORMAT", modelfile.FORMAT + 1)
        model("tagger").save(tmp_path / "m.wenmai")
    with pytest.raises(wenmai.Error, match="upgrade wenmai"):
        wenmai.load(tmp_path / "m.wenmai")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "m.wenmai").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(wenmai.Error, match="No space"):
        model("tagger").save(tmp_path / "m.wenmai")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("m.wenmai", "old")]


def test_a_path_with_a_nul_is_an_error():
    for use in (model("hmm").save, wenmai.load, Tagger.train, Segmenter.from_dictionary):
        with pytest.raises(wenmai.Error, match="NUL"):
            use("a\0b")


def test_a_description_holds_what_a_file_can(tmp_path):
    noted = model("hmm").described(score=np.float32(0.5), sizes=(np.int64(1), 2))
    noted.save(tmp_path / "m.wenmai")
    assert wenmai.load(tmp_path / "m.wenmai").info() == noted.info()
    assert (noted.info()["score"], noted.info()["sizes"]) == (0.5, [1, 2])
    with pytest.raises(wenmai.Error, match="a description takes"):
        noted.described(sources={"a", "b"})


@pytest.mark.parametrize(
    "train",
    [
        partial(Segmenter.train, WORDS, method="probable"),
        partial(Tagger.train, TAGS, **ALONE),
        partial(Tagger.train, TAGS, method="hmm"),
        partial(wenmai.HMM.train, WORDS, states=2),
        partial(Lemmatizer.train, LEMMAS),
    ],
)
def test_progress_must_be_a_function(train):
    with pytest.raises(wenmai.Error, match="progress must be a function"):
        train(progress=True)


def test_an_unknown_name_lists_the_bundled_models():
    with pytest.raises(wenmai.Error, match="zh/segmenter"):
        wenmai.load("zh/segmentor")


@pytest.mark.parametrize("name", ["matching segmenter", "gazetteer", "layered entities"])
def test_rules_have_no_weights_to_show(name):
    for method, arguments in (("strongest", ()), ("transition", ("B", "E")), ("emission", ("B", "a"))):
        with pytest.raises(wenmai.Error, match=r"no (labels|scores)"):
            getattr(model(name), method)(*arguments)
