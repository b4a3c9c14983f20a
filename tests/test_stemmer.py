import lzma
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenmai.core.errors import Error
from wenmai.text.stemmer import stem


@pytest.mark.parametrize(
    ("word", "snowball", "porter"),
    [
        ("leaves", "leav", "leav"),
        ("generously", "generous", "gener"),
        ("RUNNING", "run", "run"),
        ("cafés", "café", "café"),
        ("文脉", "文脉", "文脉"),
        ("", "", ""),
        ("\ud800cats", "\ud800cat", "\ud800cat"),
        ("a\0cats", "a\0cat", "a\0cat"),
    ],
)
def test_stems(word, snowball, porter):
    assert (stem(word), stem(word, method="porter")) == (snowball, porter)


def test_both_apostrophes_are_alike():
    assert stem("dog’s") == stem("dog's") == "dog"


@pytest.mark.parametrize(("method", "name"), [("snowball", "english"), ("porter", "porter")])
def test_the_reference_vocabulary(corpora, method, name):
    with lzma.open(corpora / f"open/en/snowball/{name}.tsv.xz", "rt", encoding="utf-8") as file:
        pairs = [line.rstrip("\n").split("\t") for line in file]
    assert [(word, wanted) for word, wanted in pairs if stem(word, method) != wanted] == []


@given(st.text(st.characters(), max_size=8), st.sampled_from(["snowball", "porter"]))
def test_the_ending_goes_after_any_text(start, method):
    assert stem(f"x{start}jumping", method).endswith("jump")


def test_threads_agree():
    words = [f"{n}relational{'s' * (n % 2)}" for n in range(2000)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(stem, words)) == [stem(word) for word in words]


@pytest.mark.parametrize("arguments", [(["cats"],), (b"cats",), ("cats", "lancaster"), ("cats", None)])
def test_bad_input(arguments):
    with pytest.raises(Error):
        stem(*arguments)
