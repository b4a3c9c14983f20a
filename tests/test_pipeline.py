import pickle

import numpy as np
import pytest

import wenmai
from wenmai import EntityRecognizer, Pipeline, Tagger

TEXT = "2024年5月3日，他在北京花了1,299.50元。\nDr. Lee paid $3.50 in London. He left."


def test_each_sentence_is_analysed_in_its_own_language():
    document = wenmai.analyze(TEXT)
    assert [(s.language, s.text[:3]) for s in document.sentences] == [
        ("zh", "202"),
        ("en", "Dr."),
        ("en", "He "),
    ]
    assert [(entity.text, entity.label) for entity in document.entities] == [
        ("2024年5月3日", "DATE"), ("北京", "LOC"), ("1,299.50元", "MONEY"),
        ("Lee", "PER"), ("$3.50", "MONEY"), ("London", "LOC"),
    ]  # fmt: skip
    assert [(w.pos, w.tag, w.lemma) for w in document.tokens[-3:-1]] == [
        ("PRON", "PRP", "he"),
        ("VERB", "VBD", "leave"),
    ]
    for part in document.sentences + document.tokens + document.entities:
        assert TEXT[part.start : part.end] == part.text
    assert document.tokens == [word for sentence in document.sentences for word in sentence.tokens]


def test_the_pipeline_gives_what_its_models_give_alone():
    for sentence in wenmai.analyze(TEXT + " 王小明去了清华大学。").sentences:
        words = [word.text for word in sentence.tokens]
        tagger, recognizer = (wenmai.load(f"{sentence.language}/{kind}") for kind in ("tagger", "entities"))
        assert [word.pos for word in sentence.tokens] == tagger(words)
        assert [word.tag for word in sentence.tokens] == tagger.fine_tags(words)
        names = [
            (sentence.tokens[m.start].start, sentence.tokens[m.end - 1].end, m.label)
            for m in recognizer(words)
        ]
        assert [(e.start, e.end, e.label) for e in sentence.entities if e.label in recognizer.labels] == names


@pytest.mark.parametrize(
    ("text", "language"),
    [("我用 Python 和 NumPy", "zh"), ("The word 茶 means tea in the north", "en"), ("好的。123！", "zh")],
)
def test_the_language_is_that_of_most_of_the_sentence(text, language):
    assert wenmai.analyze(text).sentences[-1].language == language


def test_own_models_replace_the_bundled_ones():
    tagger = Tagger.train([[("cats", "thing"), ("slept", "deed")]], bundled_lexicon=False)
    pets = EntityRecognizer.train([[("cats", "B-PET"), ("slept", "O")]], bundled_lexicon=False)
    english, chinese = Pipeline(tagger={"en": tagger}, entities=pets)("cats slept\n\n猫睡了").sentences
    assert [(word.pos, word.lemma) for word in english.tokens] == [("thing", "cat"), ("deed", "sleep")]
    assert [(entity.text, entity.label) for entity in english.entities] == [("cats", "PET")]
    assert {word.pos for word in chinese.tokens} <= set(wenmai.load("zh/tagger").labels)


def test_a_model_of_the_wrong_kind_is_refused():
    with pytest.raises(wenmai.Error, match="kind 'segmenter'"):
        Pipeline(wenmai.load("zh/tagger"))
    with pytest.raises(wenmai.Error, match="languages"):
        Pipeline(tagger={"fr": wenmai.load("en/tagger")})


def test_results_are_read_only():
    with pytest.raises(AttributeError):
        wenmai.analyze("tea").tokens[0].pos = "X"


def test_numpy_strings_serve_as_texts_words_tags_and_kinds():
    tea, tag, kind, text = np.array(["绿茶包", "FOOD", "order", "绿茶包 #7 tea"])
    segmenter = wenmai.load("zh/segmenter").with_words(np.array([tea])).with_words({tea: tag})
    segmenter = segmenter.with_patterns({kind: r"#\d"})
    tagger = Tagger.train([[(tea, kind)]], lexicon=np.array([tea]), bundled_lexicon=False)
    document = Pipeline(segmenter, tagger=tagger)(text)
    assert (document.tokens[0].pos, document.tokens[0].tag, document.tokens[1].kind) == (kind, tag, kind)
    for result in (document, wenmai.tokenize(np.str_("tea"), search=True)):
        assert pickle.loads(pickle.dumps(result)) == result
    assert segmenter.explain(tea).tokens == list(tea)


def test_fine_tags_take_an_iterator():
    assert wenmai.load("en/tagger").fine_tags(iter(["I", "swim"])) == ["PRP", "VBP"]


def test_a_text_without_sentence_ends_is_analysed_in_parts():
    assert [len(sentence.tokens) for sentence in wenmai.analyze("tea and " * 2250).sentences] == [
        2000,
        2000,
        500,
    ]


def test_emoji_and_addresses_in_chinese_are_symbols():
    words = wenmai.analyze("只要¥5👍🏽，详见https://example.org或help@example.org").tokens
    assert [word.kind for word in words if word.pos == "SYM"] == ["symbol", "emoji", "url", "email"]


@pytest.mark.parametrize("method", ["crf", "hmm"])
def test_a_recogniser_trained_on_characters_is_given_characters(method):
    tags = ["O", "O", "B-LOC", "I-LOC", "O", "O", "O"]
    recognizer = EntityRecognizer.train([list(zip("他在北京喝咖啡", tags, strict=True))] * 5, method=method)

    def found(model, segmenter=None):
        document = Pipeline(segmenter, entities=model)("他在北京喝咖啡 $5")
        return [(entity.text, entity.label) for entity in document.entities]

    assert found(recognizer) == [("北京", "LOC"), ("$5", "MONEY")]
    assert found(recognizer.with_dictionary({"咖啡": "DRINK"}))[:2] == [("北京", "LOC"), ("咖啡", "DRINK")]
    across = wenmai.load("zh/segmenter").with_words(["京喝"], force=True)
    assert found(recognizer, across) == [("$5", "MONEY")]
