import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wenmai
from naive import lattice as naive
from wenmai import EntityRecognizer, Pipeline

from_dictionary = EntityRecognizer.from_dictionary
NAMES = st.dictionaries(
    st.text("甲乙丙", min_size=1, max_size=4), st.sampled_from("XY"), min_size=1, max_size=9
)
WORDS = st.lists(st.text("甲乙丙", min_size=1, max_size=2), max_size=8)


def found(model, words):
    words = words.split() if isinstance(words, str) else words
    return [(" ".join(words[start:end]), label) for start, end, label in model(words)]


@pytest.fixture(scope="module")
def trained():
    data = [[("在", "O"), ("北京", "B-ORG"), ("大学", "I-ORG"), ("见", "O"), ("李明", "B-PER")]]
    return EntityRecognizer.train(data, bundled_lexicon=False)


@pytest.mark.parametrize("method", ["forward", "backward", "fewest"])
@given(NAMES, st.text("甲乙丙", max_size=9))
def test_a_method_agrees_with_enumeration(method, names, text):
    expected = [
        (" ".join(word), names[word]) for word in getattr(naive, method)(text, names) if word in names
    ]
    assert found(from_dictionary(names, method=method), list(text)) == expected


@given(NAMES, WORDS)
def test_the_candidates_are_the_names_that_cover_whole_tokens(names, words):
    spans = [(i, k, "".join(words[i:k])) for i in range(len(words)) for k in range(i + 1, len(words) + 1)]
    expected = [(i, k, names[text]) for i, k, text in spans if text in names]
    assert from_dictionary(names).explain(words).candidates == expected


@pytest.mark.parametrize(
    ("name", "words", "matches"),
    [
        ("北京大学", ["北京", "大學"], True),
        ("北京", ["北京大学"], False),
        ("New York", ["NEW", "YORK"], True),
        ("New York", ["New York"], True),
        ("New York", list("New York"), True),
        ("therapist", ["the", "rapist"], False),
        ("AT&T", ["AT", "&", "T"], True),
        ("IBM", list("ＩＢＭ"), True),
        ("US", ["us"], False),
        ("aspirin", ["Aspirin"], True),
        ("维生素(C)", ["维生素", "（", "c", "）"], True),
        ("AI", ["AIR"], False),
    ],
)
def test_how_names_are_compared(name, words, matches):
    assert from_dictionary({name: "X"})(words) == [(0, len(words), "X")] * matches


@pytest.mark.parametrize(
    ("pattern", "words", "expected"),
    [
        (r"\d+ ?mg", "take 20 mg now", [("20 mg", "X")]),
        (r"Dr\. (\w+)", "ask Dr. Lee", [("Lee", "X")]),
        (r"(Dr|Mr)\. (?P<who>\w+)", "ask Dr . Lee", [("Lee", "X")]),
        (r"(?P<PER>..)任(?P<JOB>经理)", "李明 任 经理", [("李明", "PER"), ("经理", "JOB")]),
        (r"(\D+)(\d+)", list("bds12"), [("b d s", "X"), ("1 2", "X")]),
        (r"[A-Z]+-\d+", "see AB - 12", [("AB - 12", "X")]),
        (re.compile("TEA", re.IGNORECASE), "tea teapot", [("tea", "X")]),
        (r"x*", "a b", []),
    ],
)
def test_groups_pick_the_entities(pattern, words, expected):
    assert found(from_dictionary(patterns={"X": pattern}), words) == expected


def test_rules_overrule_a_model_but_a_name_breaks_up_no_longer_entity(trained):
    words, names = "在 北京 大学 见 李明", {"北京": "LOC", "李明": "STAFF"}
    assert found(trained.with_dictionary(names), words) == [("北京 大学", "ORG"), ("李明", "STAFF")]
    assert found(trained.with_dictionary(names, force=True), words) == [("北京", "LOC"), ("李明", "STAFF")]
    assert found(trained.with_patterns({"X": "大学见"}), words) == [("大学 见", "X"), ("李明", "PER")]
    assert trained.with_dictionary(names).labels == ("LOC", "ORG", "PER", "STAFF")
    assert found(trained, words) == [("北京 大学", "ORG"), ("李明", "PER")]


def test_a_pipeline_lays_every_layer_over_its_own_text(trained):
    def entities(model, text):
        return [(e.text, e.start, e.label) for e in Pipeline(entities=model)(text).entities]

    layered = trained.with_dictionary({"咖啡": "FOOD"}, force=True).with_patterns({"ID": r"编号 : (\d+)"})
    assert {("咖啡", 3, "FOOD"), ("42", 11, "ID")} <= set(entities(layered, "好。喝咖啡，编号 : 42"))
    assert entities(from_dictionary({"tea": "FOOD"}), "Tea is $5.") == [
        ("Tea", 0, "FOOD"),
        ("$5", 7, "MONEY"),
    ]


def test_a_file_gives_each_name_a_type(tmp_path):
    path = tmp_path / "names.tsv"
    path.write_text("New York\tLOC\n阿司匹林\t药品\n", "utf-8")
    assert found(from_dictionary(path), "New York 阿司 匹林") == [("New York", "LOC"), ("阿司 匹林", "药品")]
    path.write_text("北京大学\tORG\n北京\n", "utf-8")
    with pytest.raises(wenmai.Error, match=r"names\.tsv:2: '北京' has no type"):
        from_dictionary(path)


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"names": ["北京"]},
        {"names": {"北京": 1}},
        {"names": {" ": "X"}},
        {"names": {"北京": "LOC"}, "method": "probable"},
        {"patterns": {"X": "("}},
        {"patterns": ["a"]},
    ],
)
def test_bad_rules_are_an_error(arguments):
    with pytest.raises(wenmai.Error):
        from_dictionary(**arguments)


def test_rules_have_no_probabilities(trained):
    layered = trained.with_patterns({"X": "a"})
    for call in (lambda: layered.marginals(["a"]), lambda: layered.nbest(["a"], 2)):
        with pytest.raises(wenmai.Error, match="no scores"):
            call()
