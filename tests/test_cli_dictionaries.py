import json
from pathlib import Path

import pytest
from commands import fails, run


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("研究\n研究生\n生命\n起源\n", "utf-8")
    Path("names.tsv").write_text("咖啡\tFOOD\n", "utf-8")


def entities(*arguments):
    (sentence,) = json.loads(run("analyze", "-t", "他喝咖啡，编号42", *arguments))["sentences"]
    return {(entity["text"], entity["label"]) for entity in sentence["entities"]}


def test_cut_takes_a_method_and_a_dictionary():
    assert run("cut", "--method", "jieba", "-t", "他来到了网易杭研大厦") == "他 来到 了 网易 杭研 大厦\n"
    assert run("cut", "--method", "forward", "--dictionary", "words.txt", "-t", "研究生命") == "研究生 命\n"
    assert run("cut", "--dictionary", "words.txt", "-t", "研究生命") == "研究 生命\n"


@pytest.mark.parametrize("command", ["build", "train"])
def test_a_saved_segmenter_cuts_and_is_scored(command):
    run(command, "segmenter", "words.txt", "--method", "backward", "-o", "m.wenmai")
    assert run("cut", "-m", "m.wenmai", "-t", "研究生命") == "研究 生命\n"
    assert json.loads(run("evaluate", "m.wenmai", "words.txt", "-f", "jsonl"))["f1"] == 1
    assert "backward" in run("info", "m.wenmai")


def test_names_and_patterns_reach_analyze():
    expected, rule = {("咖啡", "FOOD"), ("42", "ID")}, r"ID=编号(\d+)"
    assert entities("--names", "names.tsv", "--entity", rule) >= expected
    for over in ([], ["--over", "zh/entities"]):
        run("build", "entities", "names.tsv", "--pattern", rule, *over, "-o", "m.wenmai")
        assert entities("-m", "m.wenmai") >= expected
        assert "FOOD" in run("info", "m.wenmai")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cut --method longest -t 茶", "unknown method"),
        ("cut --method forward -m zh/segmenter -t 茶", "leave out --method"),
        ("cut --dictionary missing.txt -t 茶", "missing.txt"),
        ("train segmenter words.txt --method fewest --l2 1 -o m", "l2 does not apply"),
        ("train segmenter words.txt --method jieba -o m", "is not trained"),
        ("build segmenter --over zh/entities -o m", "--over does not apply"),
        ("build entities -o m", "Give a DICTIONARY"),
        ("build entities words.txt -o m", "words.txt:1"),
    ],
)
def test_mistakes_get_one_line(arguments, message):
    assert message in fails(*arguments.split())
