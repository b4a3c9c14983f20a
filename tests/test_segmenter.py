"""Tokens, user words, patterns and search mode, on the bundled segmenter."""

import re
from itertools import pairwise

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import wenmai

PIECES = [
    *"我们的研究生命起源电脑包和服务學習年 \n\u200b\u0301·，。-\0\ud800",
    "5G",
    "AI",
    "app",
    "3.5",
    "👍🏽",
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
WORDS = st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join), max_size=6)


@pytest.fixture(scope="module")
def segmenter():
    return wenmai.load("zh/segmenter")


def visible(text):
    return regex.sub(r"[\s\0\u200b]", "", text)


@given(TEXT | st.text(), WORDS, st.booleans())
def test_tokens_are_ordered_slices_that_lose_nothing(segmenter, text, words, force):
    custom = segmenter.with_words(words, force=force).with_patterns({"odd": r"[和.\s]+\w?"})
    for model in (segmenter, custom):
        tokens = model.tokenize(text)
        assert [token.text for token in tokens] == [text[t.start : t.end] for t in tokens] == model(text)
        assert all(a.end <= b.start for a, b in pairwise(tokens))
        assert all(token.text == token.text.strip() != "" for token in tokens)
        between = zip([0] + [t.end for t in tokens], [t.start for t in tokens] + [len(text)], strict=True)
        assert all(regex.fullmatch(r"[\s\p{Cc}\p{Cf}\p{M}]*", text[start:end]) for start, end in between)


@given(TEXT)
def test_analyze_has_exactly_the_tokens_of_cut(text):
    words = [(word.text, word.start, word.end, word.kind) for word in wenmai.analyze(text).tokens]
    assert words == [(token.text, token.start, token.end, token.kind) for token in wenmai.tokenize(text)]


@given(TEXT)
def test_explain_shows_the_cut_that_was_made(segmenter, text):
    shown = segmenter.explain(text)
    marked = "".join(
        atom + "|" * (label in "ES") for atom, label in zip(shown.tokens, shown.path, strict=True)
    )
    assert visible(marked) == visible("".join(word + "|" for word in segmenter(text)))


@pytest.mark.parametrize(
    "word",
    [
        "iPhone 15",
        "TCP/IP",
        "列夫·托尔斯泰",
        "β受体",
        "维生素(C)",
        "𠮷野家",
        "螺蛳粉星人",
        "machine learning",
    ],
)
@pytest.mark.parametrize(
    "context", ["{}", "我喜欢{}。", "关于{}的问题很多", "{}和{}都不错", "We like {}, too."]
)
def test_a_user_word_is_one_token(segmenter, word, context):
    assert segmenter.with_words([word])(context.replace("{}", word)).count(word) == context.count("{}")


@pytest.mark.parametrize(
    ("words", "force", "expected"),
    [
        (["AI", "app"], False, "AIRPORT/的/happy/hour"),
        (["AI", "app"], True, "AIRPORT/的/happy/hour"),
        (["和服"], False, "商品/和/服务"),
        (["和服"], False, "她/穿/和服"),
        (["和服"], True, "商品/和服/务"),
        (["电脑包"], True, "笔记本/电脑包"),
        (["5G手机"], False, "5g手机/和/５Ｇ手机"),
        (["机器学习"], False, "學習/機器學習"),
        (["图书"], False, "去/图书馆"),
        (["深度", "深度学习", "学习率"], False, "深度学习/的/学习率"),
        (["海胆", "白棘三列海胆"], False, "他/对/白棘三列海胆/很/好"),
        (["北京", "北京市"], False, "鼓励/北京/市民"),
        (["iPhone 15"], False, "用/iPhone 15/学/deep"),
        (["Mate 60"], False, "Mate 60/月/销量"),
        (["2024"], False, "2024年/5月"),
    ],
)
def test_user_words(segmenter, words, force, expected):
    text = expected.replace("happy/", "happy ").replace("/", "")
    assert segmenter.with_words(words, force=force)(text) == expected.split("/")


@given(st.text("电脑包笔记本的 ", max_size=20))
def test_a_forced_word_is_a_token_wherever_it_occurs(segmenter, text):
    assert segmenter.with_words(["脑包"], force=True)(text).count("脑包") == text.count("脑包")


def test_a_dictionary_file_adds_words_and_never_weakens(segmenter, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("手机 1 n\niPhone 15\tnz\n螺蛳粉星人 10 FOOD\n手机很 0\n", encoding="gbk")
    custom = segmenter.with_words(path)
    assert custom("这部手机很好") == segmenter("这部手机很好")
    assert custom("螺蛳粉星人买iPhone 15") == ["螺蛳粉星人", "买", "iPhone 15"]
    assert wenmai.Pipeline(custom)("我是螺蛳粉星人").tokens[-1].tag == "FOOD"


def test_a_word_does_not_swallow_a_forced_one(segmenter):
    assert "学习" in segmenter.with_words(["学习"], force=True).with_words(["机器学习"])("我爱机器学习")


@pytest.mark.parametrize("word", [1, None, float("nan"), ("茶", "n")])
def test_a_user_word_must_be_a_string(segmenter, word):
    with pytest.raises(wenmai.Error, match="word 2 should be a str"):
        segmenter.with_words(["茶", word])


def test_adding_words_changes_no_other_segmenter(segmenter):
    before = wenmai.cut("笔记本电脑包")
    first = segmenter.with_words(["本电"], force=True)
    second = first.with_words(["脑包"], force=True)
    assert second("笔记本电脑包")[-2:] == ["本电", "脑包"]
    assert first.info()["user_words"] == 1
    assert wenmai.cut("笔记本电脑包") == segmenter("笔记本电脑包") == before


def test_patterns_make_tokens_of_their_own_kinds(segmenter):
    custom = segmenter.with_patterns(
        {"order": r"订单#\d+", "sku": re.compile(r"sku-\w{3} ?", re.I), "none": "x*"}
    )
    found = [(t.text, t.kind) for t in custom.with_words(["12的"]).tokenize("订单#12的SKU-a1b 到了")]
    assert found[:3] == [("订单#12", "order"), ("的", "word"), ("SKU-a1b", "sku")]
    assert segmenter.with_patterns({"hand": "👍"})("好👍🏽") == ["好", "👍🏽"]
    with pytest.raises(wenmai.Error, match="'broken' is not a regular expression"):
        segmenter.with_patterns({"broken": "("})


def test_a_pattern_takes_whole_flags_in_a_long_run(segmenter):
    # The run also holds 🇳🇺 by halves.
    custom = segmenter.with_patterns({"across": "🇳🇺", "half": "🇨"})
    found = [(token.text, token.kind == "half") for token in custom.tokenize("🇨🇳🇺🇸" * 50_000)]
    assert found == [("🇨🇳", True), ("🇺🇸", False)] * 50_000


@pytest.mark.parametrize(
    ("text", "query"),
    [("纯棉连衣裙", "裙"), ("iPhone15Pro", "iPhone"), ("iPhone15Pro", "iPhone15"), ("去图书馆", "图书")],
)
def test_search_mode_indexes_the_query(text, query):
    indexed = wenmai.cut(text, search=True)
    assert set(wenmai.cut(query)) | set(wenmai.cut(query, search=True)) <= set(indexed)


@given(TEXT)
def test_search_mode_adds_sub_words_in_offset_order(text):
    tokens = wenmai.tokenize(text, search=True)
    spans = [(token.start, token.end) for token in tokens]
    assert spans == sorted(set(spans))
    assert set(wenmai.tokenize(text)) <= set(tokens)
    assert all(token.text == text[token.start : token.end] for token in tokens)


def test_an_invisible_character_does_not_cut_a_word():
    assert [(t.start, t.end) for t in wenmai.tokenize("\ufeff电\u200b池\u200b")] == [(1, 4)]


def test_a_long_text_is_cut_as_its_parts_are(segmenter):
    part = "我们在图书馆研究生命的起源"
    assert segmenter(part * 500) == segmenter(part) * 500
    assert "".join(segmenter.with_words(["龘龘", "龘" * 9])("龘" * 100_000)) == "龘" * 100_000
