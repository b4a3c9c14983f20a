"""The method `jieba`, against jieba itself."""

import io
import lzma
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wenmai
from wenmai import Segmenter

jieba = pytest.importorskip("jieba")

ODD = "的是在和中国人民大学生龘鱻丂鿕鿖㐀𠮷臺灣aZcT恤019１٣+#&._%-，。 \r\n\0\x1c\x85\u200b\u3000\ud800👍"
FEW = "甲乙丙鱻a1."
WORD = st.text(FEW, min_size=1, max_size=3)


@pytest.fixture(scope="module")
def theirs():
    return tokenizer(jieba.get_dict_file())


def tokenizer(file):
    made = jieba.Tokenizer()
    made.FREQ, made.total = made.gen_pfdict(file)  # `initialize` would leave a cache file behind
    made.initialized = True
    return made


def visible(tokens):
    return [token for token in tokens if not token.isspace()]


@given(st.lists(st.text(st.sampled_from(ODD) | st.characters(), max_size=40), max_size=10))
def test_odd_text_is_cut_as_jieba_cuts_it(theirs, texts):
    ours = wenmai.load("zh/jieba")
    for text in [*texts, ODD, "c++和AT&T涨了3.5%.x--1.a", "小明硕士毕业于中国科学院计算所"]:
        assert ours(text) == visible(theirs.cut(text))
        assert ours(text, search=True) == visible(theirs.cut_for_search(text))


@given(
    st.lists(st.tuples(WORD, st.integers(0, 4)), max_size=9),
    st.lists(st.tuples(WORD, st.sampled_from(["", " n", " 0", " 1", " 7 v"])), max_size=5),
    st.lists(st.text(FEW + "，", max_size=12), max_size=10),
)
def test_dictionaries_and_user_words_with_ties(entries, additions, texts):
    main = "".join(f"{word} {count}\n" for word, count in [*entries, ("丁", 1)] if count)
    user = "".join(f"{word}{rest}\n" for word, rest in additions)
    theirs = tokenizer(io.BytesIO(main.encode()))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main").write_text(main, "utf-8")
        Path(folder, "user").write_text(user, "utf-8")
        ours = Segmenter.from_dictionary(Path(folder, "main"), method="jieba")
        assert ours.batch(texts) == [*map(theirs.lcut, texts)]
        ours = ours.with_words(Path(folder, "user"))
    try:
        theirs.load_userdict(user.splitlines())
        assert ours.batch(texts) == [*map(theirs.lcut, texts)]
        assert ours._total == theirs.total
    finally:
        jieba.finalseg.Force_Split_Words.clear()


def test_reviews_are_cut_as_jieba_cuts_them(theirs, corpora):
    with lzma.open(corpora / "research/zh/online-shopping/dev.tsv.xz", "rt", encoding="utf-8") as file:
        texts = file.readlines()[::10]
    assert wenmai.load("zh/jieba").batch(texts) == [visible(theirs.cut(text)) for text in texts]


def test_tokens_have_kinds_and_lines_end_sentences():
    ours = Segmenter.from_dictionary(method="jieba")
    assert [t.kind for t in ours.tokenize("T恤3.5%，👍$")] == [
        "word",
        "number",
        "punctuation",
        "emoji",
        "symbol",
    ]
    assert len(wenmai.Pipeline(ours)("我们喝茶\n\n他们也喝。好").sentences) == 3
