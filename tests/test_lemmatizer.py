import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenmai.core.errors import Error, FileError, InputError
from wenmai.core.model import load
from wenmai.text.lemmatizer import Lemmatizer, lemmatize

SENTENCES = [
    [("Cats", "NOUN", "cat"), ("chased", "VERB", "chase"), ("dogs", "NOUN", "dog")],
    [("Birds", "NOUN", "bird"), ("saw", "VERB", "see"), ("their", "PRON", "their"), ("cat", "NOUN", "cat")],
    [("there", "PRON", "their"), ("there", "ADV", "there"), ("Ann", "PROPN", "Ann")],
]


@pytest.fixture(scope="module")
def english():
    return load("en/lemmatizer")


@pytest.mark.parametrize(
    "case",
    [
        # the part of speech decides, under any of its names
        *("leaves NOUN leaf", "leaves VERB leave", "leaves n leaf", "leaves vbz leave", "leaves noun leaf"),
        *("better ADJ good", "better r well", "saw VBD see", "saw VB saw", "lay VBD lie", "lay VB lay"),
        *("her PRP she", "her PRP$ her"),
        # irregular forms, and words that only look inflected
        *("geese n goose", "corpora n corpus", "re-ran v re-run", "lens n lens", "species n species"),
        # words that no dictionary has
        *("wugs n wug", "wugged v wug", "flumberies n flumbery", "retweeted v retweet", "GPUs n gpu"),
        # case and apostrophes
        *("DOGS n dog", "Running v run", "Simmons PROPN Simmons", "german ADJ German", "n’t PART not"),
        # a treebank's corrections of slips are not lemmas
        *("their PRON their", "there PRON there", "loose VERB loose", "to ADV to", "then SCONJ then"),
        # a wrong tag
        *("went NOUN go", "always NOUN always"),
    ],
)
def test_english(case):
    word, pos, lemma = case.split()
    assert lemmatize(word, pos=pos) == lemma


def test_without_a_part_of_speech():
    words = ["mice", "was", "studies", "Paris", "oxen", "wugs", "我们", ""]
    assert list(map(lemmatize, words)) == ["mouse", "be", "study", "Paris", "ox", "wug", "我们", ""]


def test_sentences_and_batches(english):
    words, pos = ["I", "saw", "leaves"], ["PRON", "VERB", "NOUN"]
    assert english.lemmas(words, pos) == english.batch(zip(words, pos, strict=True)) == ["I", "see", "leaf"]
    assert english.lemmas(words, pos, ["PRP", "VBP", "unheard of"]) == ["I", "saw", "leaf"]
    assert english.lemmas([], [], []) == []


@given(st.text(st.characters(), min_size=1), st.sampled_from([None, "n", "VBD", "PROPN", "NUM", "JJR"]))
def test_any_word_has_the_lemma_that_is_explained(english, word, pos):
    assert english(word, pos) == english((word, pos)) == english.explain((word, pos)).lemma != ""


def test_explanations_name_their_source(english):
    pairs = [("was", "AUX"), ("oxen", "n"), ("aardvarks", "n"), ("wugs", "n"), ("went", "n")]
    sources = [english.explain(pair).source for pair in pairs]
    assert sources == ["training", "irregular", "dictionary", "rule", "other pos"]
    assert str(english.explain("wugs", "n")).startswith("wugs/NOUN -> wug (rule)\n")


def test_training_learns_forms_rules_and_case():
    model = Lemmatizer.train(iter(SENTENCES), dictionary={("mice", "n", "mouse"): 0})
    assert model.batch([("saw", "v"), ("Hens", "n"), ("Bob", "PROPN"), "mice"]) == [
        "see",
        "hen",
        "Bob",
        "mouse",
    ]
    assert model("there", "PRON") == "there"


def test_a_file_trains_the_same_model(tmp_path):
    blocks = [
        "".join(
            f"{i}\t{word}\t{lemma}\t{pos}" + "\t_" * 6 + "\n" for i, (word, pos, lemma) in enumerate(s, 1)
        )
        for s in SENTENCES
    ]
    (tmp_path / "train.conllu").write_text("\n".join(blocks))
    assert pickle.dumps(Lemmatizer.train(tmp_path / "train.conllu")) == pickle.dumps(
        Lemmatizer.train(SENTENCES)
    )
    (tmp_path / "train.conllu").write_text("\n".join(blocks).replace("ADV", "ADVERB"))
    with pytest.raises(FileError, match="sentence 3: 'ADVERB'"):
        Lemmatizer.train(tmp_path / "train.conllu")


def test_saving_and_pickling(tmp_path):
    model = Lemmatizer.train(SENTENCES)
    model.save(tmp_path / "model.wenmai")
    for copy in (load(tmp_path / "model.wenmai"), pickle.loads(pickle.dumps(model))):
        assert (copy("hens", "n"), copy.info()) == ("hen", model.info())


def test_evaluation():
    gold = [[("cats", "NOUN", "cat"), ("mice", "NOUN", "mouse"), ("saw", "VERB", "see"), ("x", "X", "_")]]
    report = Lemmatizer.train(SENTENCES).evaluate(gold)
    assert (report.accuracy, report.f1, report.unseen_recall) == (2 / 3, 2 / 3, 0)
    assert {pos: score.f1 for pos, score in report.labels.items()} == {"NOUN": 0.5, "VERB": 1}


def test_accuracy_on_the_web_treebank(english, corpora):
    assert english.evaluate(corpora / "open/en/ud-ewt/dev.conllu.xz").accuracy > 0.98


@pytest.mark.parametrize(
    "call",
    [
        lambda model: model("cats", "NOWN"),
        lambda model: model("cats", 1),
        lambda model: model(None),
        lambda model: model(["the", "old", "cats"]),
        lambda model: model.lemmas("cats", "NOUN"),
        lambda model: model.lemmas(["cats"], []),
        lambda model: model.lemmas([["cats"]], ["NOUN"]),
        lambda model: model.lemmas(["cats"], ["NOUN"], [1]),
        lambda model: model.train([]),
        lambda model: model.train([[("cats", "NOUN")]]),
        lambda model: model.train([[("cats", "NOUN", "_")]]),
        lambda model: model.train(SENTENCES, method="neural"),
        lambda model: model.train(SENTENCES, dictionary=["cat"]),
    ],
)
def test_bad_input(english, call):
    with pytest.raises(Error):
        call(english)


@pytest.mark.parametrize(
    "tables",
    [{"forms": []}, {"casings": {"X lower": "?"}}, {"lemmas": {"X": {"a": -2}}}, {"usual": {"a": 1}}],
)
def test_damaged_tables_are_refused(tables):
    with pytest.raises(InputError):
        Lemmatizer(np.frombuffer(json.dumps(tables).encode(), np.uint8))
