"""The bundled Chinese segmenter, and the stock features of `Segmenter.train`."""

import pytest

import wenmai
from wenmai import Segmenter
from wenmai.formats.corpus import read_words

BRACKETS = {"-LSB-": "[", "-RSB-": "]"}


@pytest.fixture(scope="module")
def segmenter():
    return wenmai.load("zh/segmenter")


@pytest.mark.parametrize(
    "expected",
    [
        # Overlapping words.
        "南京市 长江 大桥",
        "商品 和 服务",
        "她 穿 和服",
        "研究 生命 的 起源",
        "花钱 买 花",
        # The GCDT standard.
        "研究生 在 图书馆 看书",
        "这 部 手机 很 好",
        "这 不 是 一 个 问题",
        "列夫·托尔斯泰 写 了 很多 小说",
        "记者 采访 了 王建国",
        "2024年 5月 3日",
        # Numbers and Latin words among characters.
        "2031-04-09 08:45 付 了 1,299.50 元",
        "电量 只 剩 8.5% 了",
        "升级 到 v2.10.3 后",
        "ＧＰＴ４ 售价 １２８ 元",
        "买 了 件 T恤",
        # Everyday, technical and legal words.
        "你好 ， 对不起",
        "蓝牙 耳机 续航 很 好",
        "物流 很 快 ， 性价比 很 高",
        "这 个 函数 返回 一 个 字符串",
        "当事人 可以 向 人民 法院 提起 诉讼",
    ],
)
def test_cuts(segmenter, expected):
    text = expected.replace(" ", "").replace("0908", "09 08")
    assert segmenter(text) == expected.split()


def test_traditional_is_cut_as_simplified_and_spelt_as_given(segmenter):
    traditional, simplified = segmenter("我們在臺灣學習機器學習"), segmenter("我们在台湾学习机器学习")
    assert list(map(len, traditional)) == list(map(len, simplified))
    assert traditional[:4] == ["我們", "在", "臺灣", "學習"]


def test_an_invisible_character_does_not_break_a_word(segmenter):
    assert segmenter("电\u200b池") == ["电\u200b池"]


def test_a_user_word_is_a_token_only_where_it_is_used_as_a_word(segmenter):
    assert segmenter.with_words(["和服"])("商品和服务") == ["商品", "和", "服务"]
    assert segmenter.with_words(["个人"])("一个人") == ["一", "个", "人"]
    assert segmenter.with_words(["机器学习"])("我在学机器学习") == ["我", "在", "学", "机器学习"]
    assert segmenter.with_words(["AI", "app"])("AIRPORT的happy hour") == ["AIRPORT", "的", "happy", "hour"]


def test_a_forced_word_is_always_a_token(segmenter):
    assert "和服" in segmenter.with_words(["和服"], force=True)("商品和服务")
    assert segmenter.with_words(["电脑包"], force=True)("笔记本电脑包") == ["笔记本", "电脑包"]


@pytest.mark.parametrize(
    "word", ["iPhone 15", "TCP/IP", "列夫·托尔斯泰", "β受体", "维生素(C)", "𠮷野家", "5G手机"]
)
def test_user_words_of_mixed_scripts(segmenter, word):
    assert word in segmenter.with_words([word])(f"我们说的{word}很有名")


def test_search_mode_finds_the_words_inside_words(segmenter):
    assert {"连衣裙", "裙"} <= set(segmenter("纯棉连衣裙", search=True))
    assert {"图书馆", "图书"} <= set(segmenter("图书馆", search=True))


def test_it_credits_its_sources(segmenter):
    assert segmenter.info()["licence"] == "CC BY-SA 4.0"
    assert any("GCDT" in name for name, _, _ in segmenter.info()["sources"])


def test_dev_score(segmenter, corpora):
    sentences = read_words(corpora / "open/zh/gcdt-wiki/dev.txt.xz")
    assert segmenter.evaluate([[BRACKETS.get(w, w) for w in words] for words in sentences]).f1 > 0.965


def test_traditional_scores_as_simplified_does(segmenter, corpora):
    traditional, simplified = (
        segmenter.evaluate(corpora / f"open/zh/{name}/dev.conllu.xz").f1 for name in ("ud-gsd", "ud-gsdsimp")
    )
    assert abs(traditional - simplified) < 0.01


def test_training_gains_from_the_bundled_lexicon_in_another_standard(corpora):
    train = read_words(corpora / "open/zh/ud-gsdsimp/train.conllu.xz")[:500]
    with_it, without = (
        Segmenter.train(train, bundled_lexicon=wanted)
        .evaluate(corpora / "open/zh/ud-gsdsimp/dev.conllu.xz")
        .f1
        for wanted in (True, False)
    )
    assert with_it > max(0.9, without + 0.05)
