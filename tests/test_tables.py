import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wenmai
from wenmai.core.hashtable import HashTable
from wenmai.core.trie import Trie, build

KEYS = st.integers(0, 2**64 - 1) | st.integers(2**64 - 9, 2**64 - 1)  # the latter collide, and wrap round
WORDS = st.text("ab中\0\ud800\U00020bb7", min_size=1, max_size=5)


@given(st.lists(KEYS), st.lists(KEYS))
def test_the_hash_table_is_a_dict(keys, others):
    table = HashTable(np.array(keys, np.uint64))
    found = table.values_of(np.array(keys + others, np.uint64))
    assert found.tolist() == [keys.index(key) if key in keys else -1 for key in keys + others]
    assert table.keys().tolist() == list(dict.fromkeys(keys))


@given(st.dictionaries(WORDS, st.integers(1, 99), max_size=60), st.lists(WORDS))
def test_the_trie_is_a_dict(entries, others):
    trie = build(entries)
    assert dict(trie.items()) == entries
    assert [trie[word] for word in [*entries, *others]] == [entries.get(w, 0) for w in [*entries, *others]]


@given(st.dictionaries(WORDS, st.integers(1, 99), max_size=60), st.text("ab中\0c", max_size=12))
def test_the_trie_finds_every_key_in_a_text(entries, text):
    spans = [(start, end) for start in range(len(text)) for end in range(start + 1, len(text) + 1)]
    expected = [(start, end, entries[text[start:end]]) for start, end in spans if text[start:end] in entries]
    assert build(entries).matches(text) == expected


@pytest.mark.parametrize("base", [-1, 10**6])
def test_a_trie_that_points_outside_itself_is_refused(base):
    trie = build({"ab": 1})
    nodes = trie.nodes.copy()
    nodes[1, 0] = base
    with pytest.raises(wenmai.Error, match="outside"):
        Trie(nodes, trie.alphabet)


def test_a_lexicon_finds_words_by_their_keys():
    lexicon = wenmai.Lexicon.from_entries(
        {"New  York": {"name": "LOC"}, "臺灣": {"name": "LOC", "band": "3"}}
    )
    assert lexicon["ＮＥＷ york"] == {"name": "LOC"}
    assert lexicon["台湾"] == {"name": "LOC", "band": "3"}
    assert "York" not in lexicon
    joined = lexicon.joined(wenmai.Lexicon.from_entries({"台湾": "ns", "茶": "n"}))
    assert joined.entries() == {
        "new york": {"name": "LOC"},
        "台湾": {"name": "LOC", "band": "3", "tag": "ns"},
        "茶": {"tag": "n"},
    }
