"""The bundled English tagger, recogniser and lexicon, and the stock features that read that lexicon."""

import pytest

import wenmai
from wenmai import EntityRecognizer, Tagger
from wenmai.labelling.stock import alphabetic
from wenmai.labelling.templates import patterns_of


def names(text):
    entities = wenmai.analyze(text).entities
    return [(entity.text, entity.label) for entity in entities if entity.label in ("PER", "LOC", "ORG")]


def test_tags_and_lemmas():
    tokens = wenmai.analyze("The children saw two geese in London.").tokens
    assert [token.pos for token in tokens] == ["DET", "NOUN", "VERB", "NUM", "NOUN", "ADP", "PROPN", "PUNCT"]
    assert [token.tag for token in tokens] == ["DT", "NNS", "VBD", "CD", "NNS", "IN", "NNP", "."]
    assert [token.lemma for token in tokens] == ["the", "child", "see", "two", "goose", "in", "London", "."]


def test_context_decides_between_readings():
    tagger = wenmai.load("en/tagger")
    assert tagger(["I", "want", "to", "book", "a", "flight"])[3] == "VERB"
    assert tagger(["I", "want", "to", "read", "a", "book"])[5] == "NOUN"


def test_curly_quotes_are_tagged_as_straight_ones():
    straight, curly = (
        [(token.pos, token.tag) for token in wenmai.analyze(text).tokens]
        for text in ("\"I don't know,\" said Ann's son.", "“I don’t know,” said Ann’s son.")
    )
    assert straight == curly


def test_user_names_emoji_and_addresses():
    tokens = wenmai.analyze("@sam_k we loved it 😍 see https://example.org/a").tokens
    assert [tokens[i].pos for i in (0, 4)] == ["PROPN", "SYM"]
    assert tokens[-1].tag == "ADD"


def test_names():
    found = names("Maria Lopez left Boston to work for Microsoft.")
    assert found == [("Maria Lopez", "PER"), ("Boston", "LOC"), ("Microsoft", "ORG")]
    assert names("The battery lasts all day.") == []


def test_unknown_names_are_typed_by_their_context():
    found = names("Mr. Quandrell said that he works for Zorvatek Inc. now.")
    assert found == [("Quandrell", "PER"), ("Zorvatek Inc.", "ORG")]


def test_the_models_share_one_lexicon_and_credit_their_sources():
    lexicon, tagger, recognizer = (wenmai.load(f"en/{name}") for name in ("lexicon", "tagger", "entities"))
    assert tagger.lexicon is tagger.fine.lexicon is recognizer.lexicon is lexicon
    assert "tag" not in lexicon.columns  # that column is for users' lexicons
    for model in (lexicon, tagger, recognizer):
        assert model.info()["licence"] == "CC BY-SA 4.0"
        assert model.info()["sources"]


@pytest.mark.parametrize("kit", [alphabetic.TAGS, alphabetic.ENTITIES])
def test_the_stock_kits_fit_the_bundled_lexicon(kit):
    assert set(kit.fitted(wenmai.load("en/lexicon"))) == set(kit.templates)
    assert len(patterns_of(kit.templates)) <= 25


@pytest.mark.parametrize("bundled_lexicon", [True, False])
def test_two_sentences_are_fitted(bundled_lexicon):
    tagged = [[("we", "N"), ("like", "V"), ("tea", "N")], [("fish", "N"), ("swim", "V"), ("fast", "R")]]
    assert Tagger.train(tagged, bundled_lexicon=bundled_lexicon).evaluate(tagged).f1 == 1
    named = [[("in", "O"), ("New", "B-LOC"), ("York", "I-LOC")], [("Ann", "B-PER"), ("left", "O")]]
    assert EntityRecognizer.train(named, bundled_lexicon=bundled_lexicon).evaluate(named).f1 == 1


def test_accuracy_on_the_dev_splits(corpora):
    tagger, treebank = wenmai.load("en/tagger"), corpora / "open/en/ud-ewt/dev.conllu.xz"
    assert tagger.evaluate(treebank).accuracy > 0.96
    assert tagger.evaluate(treebank, fine=True).accuracy > 0.955
    assert wenmai.load("en/entities").evaluate(corpora / "open/en/uner-ewt/dev.bio.xz").f1 > 0.77
