import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from naive import spans as naive
from wenmai.core.errors import InputError
from wenmai.formats.bio import spans_of, tags_of
from wenmai.metrics import Score, score_entities, score_spans, score_tags, score_words

tags = st.lists(st.sampled_from(["O", *(f"{p}-{label}" for p in "BIMELSU" for label in "XY")]), max_size=12)
spans = st.lists(st.tuples(st.integers(0, 1), st.integers(2, 3), st.sampled_from("XY")), max_size=5)


@given(tags, st.sampled_from(["BIO", "BIOES"]))
def test_spans_match_their_definition_and_round_trip(tags, scheme):
    found = spans_of(tags)
    assert found == naive.spans_of(tags)
    assert spans_of(tags_of(found, len(tags), scheme)) == found


@pytest.mark.parametrize("spans", [[(0, 0, "X")], [(1, 4, "X")], [(0, 2, "X"), (1, 3, "Y")]])
def test_spans_that_tags_cannot_hold_are_refused(spans):
    with pytest.raises(InputError, match="span"):
        tags_of(spans, 3)


@given(st.lists(st.tuples(spans, spans), max_size=4))
def test_counts_match_pairing_off(pairs):
    gold, predicted = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    report = score_spans(gold, predicted)
    assert report.correct == naive.correct(gold, predicted) == sum(s.correct for s in report.labels.values())
    assert (report.gold, report.predicted) == (sum(map(len, gold)), sum(map(len, predicted)))


def test_words_are_scored_by_offset():
    report = score_words(
        [["研究", "生命", "New York"]], [["研究生", "命", " ", "NewYork"]], {"研究"}.__contains__
    )
    assert report.labels == {"word": Score(1, 3, 3)}
    assert (report.accuracy, report.unseen_recall, report.unseen_rate) == (8 / 11, 1 / 2, 2 / 3)


def test_tags():
    report = score_tags([["N", "V", "N"]], [["N", "N", "N"]], [["we", "like", "tea"]], lambda word: True)
    assert report.labels == {"N": Score(2, 3, 2), "V": Score(0, 0, 1)}
    assert (report.accuracy, report.labels["N"].f1, report.unseen_recall) == (2 / 3, 0.8, None)


def test_entities():
    gold, predicted = [[(0, 2, "LOC"), (3, 4, "人名")]], [[(0, 1, "LOC"), (3, 4, "人名")]]
    report = score_entities(gold, predicted, [["New", "York", "and", "Lee"]], lambda word: word != "York")
    assert (report.f1, report.accuracy, report.unseen_recall, report.unseen_rate) == (0.5, 0.75, 0, 0.5)
    assert json.loads(json.dumps(report.to_dict()))["labels"]["人名"]["recall"] == 1
    assert pickle.loads(pickle.dumps(report)) == report
    assert str(report).splitlines()[1:4] == [
        "LOC       0.00%    0.00%    0.00%        1",
        "人名    100.00%  100.00%  100.00%        1",
        "all      50.00%   50.00%   50.00%        2",
    ]


@pytest.mark.parametrize(
    "score",
    [
        lambda: score_spans([[], []], [[]]),
        lambda: score_words([["a"], ["bc"]], [["a"], ["b"]], None),
        lambda: score_tags([["N"], ["N"]], [["N"], []], [["a"], ["b"]], None),
        lambda: score_entities([[], [(0, 2, "X")]], [[], []], [["a"], ["b"]], None),
    ],
)
def test_a_mismatch_names_its_sentence(score):
    with pytest.raises(InputError, match="sentence 2"):
        score()
