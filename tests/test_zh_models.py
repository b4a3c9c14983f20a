"""The bundled Chinese tagger, recogniser and lexicon, and the stock features that use the lexicon."""

import pytest

import wenmai
from wenmai.formats.corpus import read_entities, read_tagged


def names(text):
    return [(e.text, e.label) for e in wenmai.analyze(text).entities if e.label in ("PER", "LOC", "ORG")]


def tagged(line):
    return [tuple(item.split("/")) for item in line.split()]


@pytest.mark.parametrize(
    "line",
    [
        "这/DET 部/NOUN 手机/NOUN 很/ADV 好/ADJ",
        "你/PRON 吃/VERB 饭/NOUN 了/PART 吗/PART ？/PUNCT",
        "哎呀/INTJ ，/PUNCT 我们/PRON 太/ADV 累/ADJ 了/PART",
        "他/PRON 没/ADV 买/VERB 车/NOUN",
        "花钱/VERB 买/VERB 花/NOUN",
    ],
)
def test_everyday_sentences(line):
    words, tags = zip(*tagged(line), strict=True)
    assert wenmai.load("zh/tagger")(words) == list(tags)


@pytest.mark.parametrize(
    "line",
    [
        "王世纲/PROPN 参观/VERB 了/PART 北京市/PROPN 的/PART 图书馆/NOUN 。/PUNCT",
        "王/PROPN 世纲/PROPN 参观/VERB 了/PART 北京/PROPN 市/PART 的/PART 图书/NOUN 馆/PART 。/PUNCT",
    ],
)
def test_coarse_and_fine_words_both_work(line):
    words, tags = zip(*tagged(line), strict=True)
    assert wenmai.load("zh/tagger")(words) == list(tags)
    found = [("".join(words[m.start : m.end]), m.label) for m in wenmai.load("zh/entities")(words)]
    assert found == [("王世纲", "PER"), ("北京市", "LOC")]


def test_a_flower_after_buying_is_a_noun():
    last = wenmai.analyze("花钱买花").tokens[-1]
    assert (last.text, last.pos) == ("花", "NOUN")


@pytest.mark.parametrize(
    "text", ["花钱买花", "蓝牙耳机续航很好", "洗面奶和面膜都挺好用的", "快递太慢了，差评！"]
)
def test_product_words_are_not_names(text):
    assert names(text) == []


def test_names_in_raw_text_of_either_script():
    assert names("李娜在上海加入了中国科学院。") == [("李娜", "PER"), ("上海", "LOC"), ("中国科学院", "ORG")]
    assert names("張偉從臺灣飛往德國。") == [("張偉", "PER"), ("臺灣", "LOC"), ("德國", "LOC")]


def test_the_models_share_one_lexicon_and_credit_their_sources():
    lexicon = wenmai.load("zh/lexicon")
    assert "tag" not in lexicon.columns
    for name in ("zh/tagger", "zh/entities"):
        model = wenmai.load(name)
        assert model.lexicon is lexicon
        assert model.info()["licence"] == "CC BY-SA 4.0"
        assert model.info()["sources"]
        assert model.info()["scores"]


def test_the_lexicon_carries_a_small_model_to_unseen_words():
    data = [tagged(f"{noun}/N") for noun in ["桌子", "汽车", "医生", "衣服"]]
    data += [tagged(f"{verb}/V") for verb in ["讨论", "购买", "离开", "寻找"]]
    tagger = wenmai.Tagger.train(data)
    assert tagger.batch([["冰箱"], ["放弃"]]) == [["N"], ["V"]]


@pytest.mark.parametrize("script", ["gsdsimp", "gsd"])
def test_accuracy_on_the_dev_split(corpora, script):
    folder = corpora / "open" / "zh"
    gold = read_tagged(folder / f"ud-{script}/dev.conllu.xz")
    assert wenmai.load("zh/tagger").evaluate(gold).f1 > 0.935
    # The Traditional copy's entities were annotated separately, so both scripts get the same labels here.
    named = [
        [(word, bio) for (word, _), (_, bio) in zip(words, labels, strict=True)]
        for words, labels in zip(gold, read_entities(folder / "uner-gsdsimp/dev.bio.xz"), strict=True)
    ]
    assert wenmai.load("zh/entities").evaluate(named).f1 > 0.74
