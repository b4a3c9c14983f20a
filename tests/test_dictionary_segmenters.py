import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wenmai
from naive import lattice as naive
from wenmai import Pipeline, Segmenter

METHODS = ["forward", "backward", "bidirectional", "fewest", "probable"]
every_method = pytest.mark.parametrize("method", METHODS)
COUNTS = st.dictionaries(
    st.text("甲乙丙", min_size=1, max_size=4), st.integers(1, 9), min_size=1, max_size=12
)
TEXT = st.text("甲乙丙", max_size=9)


def bundled(method="probable"):
    return Segmenter.from_dictionary(method=method)


@pytest.mark.parametrize("method", METHODS[:4])
@given(COUNTS, TEXT)
def test_a_method_agrees_with_enumeration(method, counts, text):
    assert Segmenter.from_dictionary(counts, method=method)(text) == getattr(naive, method)(text, counts)


@given(COUNTS, TEXT)
def test_no_cut_is_more_probable(counts, text):
    segmenter = Segmenter.from_dictionary(counts)
    least = min(naive.surprise(cut, counts) for cut in naive.cuts(text, counts))
    assert naive.surprise(segmenter(text), counts) == pytest.approx(least, abs=1e-6)
    assert segmenter.explain(text).cost == pytest.approx(least, abs=1e-6)


@every_method
@given(COUNTS, TEXT)
def test_each_clause_of_a_long_text_is_cut_as_it_is_alone(method, counts, text):
    segmenter = Segmenter.from_dictionary(counts, method=method)
    assert segmenter(f"{text}丁，" * 90) == [*segmenter(text), "丁", "，"] * 90


@pytest.mark.parametrize("method", METHODS[:4])
@given(COUNTS, COUNTS, TEXT)
def test_added_words_join_the_dictionary(method, counts, more, text):
    whole = Segmenter.from_dictionary(counts | more, method=method)
    assert Segmenter.from_dictionary(counts, method=method).with_words(list(more))(text) == whole(text)


@given(COUNTS, COUNTS)
def test_an_added_word_beats_its_parts(counts, more):
    segmenter = Segmenter.from_dictionary(counts).with_words(list(more))
    assert [segmenter(word) for word in more] == [[word] for word in more]


def test_the_textbook_example():
    words = ["研究", "研究生", "生命", "命", "起源"]
    cuts = [
        " ".join(Segmenter.from_dictionary(words, method=method)("研究生命起源")) for method in METHODS[:3]
    ]
    assert cuts == ["研究生 命 起源", "研究 生命 起源", "研究 生命 起源"]
    assert bundled()("南京市长江大桥") == ["南京市", "长江大桥"]


@every_method
def test_other_scripts_are_cut_by_the_usual_rules(method):
    text = "I don’t know, 8.5% of https://example.org/a?id=7 or 👨‍👩‍👧 at 08:45。"
    assert bundled(method).tokenize(text) == wenmai.tokenize(text)


@every_method
def test_entries_are_found_by_their_keys_at_the_edges_of_atoms(method):
    words = ["T恤", "卡拉OK", "维生素(C)", "iPhone 15", "AI", "AI的", "电池", "学习"]
    segmenter = Segmenter.from_dictionary(words, method=method)
    found = ["ｔ恤", "卡拉ok", "维生素(C)", "iPhone  15", "電\u200b池", "學習"]
    assert segmenter("和".join(found))[::2] == found
    assert segmenter("XT恤卡拉OKAY，AIR的") == ["XT", "恤", "卡", "拉", "OKAY", "，", "AIR", "的"]
    assert segmenter("学 习iPhone\n15") == ["学", "习", "iPhone", "15"]


@pytest.mark.parametrize("method", [*METHODS, "jieba"])
def test_forced_words_and_patterns_always_stand(method):
    segmenter = bundled(method).with_words({"电脑包": "n", "iPhone 15": "nz"}, force=True)
    assert segmenter("笔记本电脑包和iphone 15") == ["笔记本", "电脑包", "和", "iphone 15"]
    segmenter = segmenter.with_patterns({"river": "长江"})
    tokens = segmenter.tokenize("长江大桥电脑包")
    assert [(t.text, t.kind) for t in tokens] == [("长江", "river"), ("大桥", "word"), ("电脑包", "word")]
    assert "大桥" in segmenter.explain("长江大桥电脑包").path
    assert [word.tag for word in Pipeline(segmenter)("买iPhone 15吧").tokens][1] == "nz"


def test_adding_a_word_weakens_none_and_changes_no_other_segmenter():
    before = bundled()
    after = before.with_words({"和服": None, "手机": 1, "螺蛳粉星人": None})
    assert after("商品和服务，手机，螺蛳粉星人")[::2] == ["商品", "服务", "手机", "螺蛳粉星人"]
    assert len(before("螺蛳粉星人")) > 1


def test_search_mode_adds_listed_words():
    segmenter = Segmenter.from_dictionary(["纯棉连衣裙", "连衣裙"]).with_words(["纯棉"])
    assert {"纯棉连衣裙", "连衣裙", "纯棉", "裙"} <= set(segmenter("纯棉连衣裙", search=True))


def test_explain_shows_the_lattice():
    working = Segmenter.from_dictionary({"研究": 4, "研究生": 2, "生命": 2}).explain("研究生命")
    assert [c.text for c in working.candidates if c.listed] == ["研究", "研究生", "生命"]
    assert working.path == working.tokens == ["研究", "生命"]
    assert working.candidates[1].rest == pytest.approx(math.log(4))


@every_method
def test_training_counts_the_words(method):
    data = [["研究", "生命"], ["研究生", "研究", "T恤", "a" * 2000]]
    segmenter = Segmenter.train(data, method=method)
    assert segmenter.words[0] == "研究"
    assert segmenter("T恤研究生") == ["T恤", "研究生"]
    with pytest.raises(wenmai.Error, match="l2 does not apply"):
        Segmenter.train(data, method=method, l2=1)


def test_letters_can_be_cut_too():
    counts = {"choose": 0.2, "chooses": 0.01, "spain": 0.1, "pain": 0.1}
    assert Segmenter.from_dictionary(counts, by_letter=True)("ChooseSpain") == ["Choose", "Spain"]


@pytest.mark.parametrize("method", [*METHODS, "jieba"])
def test_long_texts_and_long_entries(method):
    segmenter = Segmenter.from_dictionary(["龘" * 300, "龘龘"], method=method)
    assert segmenter("龘" * 90_000) == ["龘" * 300] * 300


@pytest.mark.parametrize(
    "words",
    [[], [""], {"茶": 0}, {"茶": -1}, {"茶": math.nan}, {"茶": "n"}, [7], 7, ["茶" * 1001], "missing.txt"],
)
@pytest.mark.parametrize("method", ["probable", "jieba"])
def test_a_bad_dictionary_is_an_error(words, method):
    with pytest.raises(wenmai.Error):
        Segmenter.from_dictionary(words, method=method)


def test_an_unknown_method_lists_the_known_ones():
    with pytest.raises(wenmai.Error, match="bidirectional"):
        Segmenter.from_dictionary(["茶"], method="longest")
    with pytest.raises(wenmai.Error, match=r"crf.+bidirectional"):
        Segmenter.train([["茶"]], method="longest")
