"""`train`, `evaluate` and `info`."""

import json
import os
from pathlib import Path

import pytest
from commands import fails, invoke, run

import wenmai
from wenmai.core.model import bundled_names

ROWS = [
    [("Ann", "Ann", "PROPN", "NNP", "B-PER"), ("likes", "like", "VERB", "VBZ", "O")],
    [("cats", "cat", "NOUN", "NNS", "O"), ("saw", "see", "VERB", "VBD", "O")],
]
CONLLU = "".join(
    "".join("{}\t{}\t{}\t{}\t{}\t_\t_\t_\t_\tNER={}\n".format(n, *row) for n, row in enumerate(rows, 1))
    + "\n"
    for rows in ROWS * 5
)
FILES = {
    "data.conllu": CONLLU,
    "words.txt": "我们 喜欢 茶\n他们 喜欢 咖啡\n" * 5,
    "slashed.txt": "我们/r 喜欢/v 茶/n\n" * 5,
    "drugs.bio": "take\tO\naspirin\tB-DRUG\n\n" * 5,
    "broken.conllu": CONLLU + "1\tonly two\n",
    "odd.conllu": CONLLU.replace("VERB", "DOING"),
    "templates.txt": "# the word alone\nlower[0]\n\nlower[-1] lower[0]  # and a pair\n",
    "bad-templates.txt": "lower[0]\nlower(1)\n",
    "lexicon.txt": "aspirin\tDRUG\n",
}


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).write_text(content, "utf-8")


def result(arguments):
    return json.loads(run(*arguments.split(), "--format", "jsonl"))


@pytest.mark.parametrize(
    ("kind", "data", "labels"),
    [
        ("segmenter", "words.txt", ["word"]),
        ("segmenter", "slashed.txt", ["word"]),
        ("tagger", "slashed.txt", ["n", "r", "v"]),
        ("tagger", "data.conllu", ["NOUN", "PROPN", "VERB"]),
        ("tagger", "data.conllu --column xpos", ["NNP", "NNS", "VBD", "VBZ"]),
        ("entities", "drugs.bio --layout columns", ["DRUG"]),
        ("entities", "data.conllu", ["PER"]),
        ("lemmatizer", "data.conllu", ["NOUN", "PROPN", "VERB"]),
    ],
)
def test_a_model_learns_its_data(kind, data, labels):
    assert run("train", kind, *data.split(), "-o", "model") == ""
    report = result(f"evaluate model {data}")
    assert (report["f1"], report["accuracy"], list(report["labels"])) == (1, 1, labels)
    assert result("info model")["kind"] == kind
    rows = [line.split() for line in run("evaluate", "model", *data.split()).splitlines()]
    assert [labels[0], "100.00%", "100.00%", "100.00%"] in [row[:4] for row in rows]


def test_options_reach_the_model():
    trained = invoke(
        *["train", "entities", "drugs.bio", "-o", "model", "--held-out", "drugs.bio", "--method", "crf"],
        *["--lexicon", "lexicon.txt", "--no-bundled-lexicon", "--templates", "templates.txt"],
        *["--l1", "0.01", "--l2", "0", "--epochs", "4", "--dropout", "0", "--seed", "7", "--threads", "1"],
    )
    assert "5 sentences and 10 tokens" in trained.stderr
    assert "Held-out F1: 100.00%" in trained.stderr
    info = result("info model")
    assert (info["lexicon"], info["templates"], info["trained_on"]) == (1, 2, "drugs.bio")
    assert info["options"].items() >= {"l1": 0.01, "l2": 0, "epochs": 4, "dropout": 0, "seed": 7}.items()


def test_the_defaults_are_the_librarys():
    Path("gb.txt").write_text(FILES["slashed.txt"], "utf-32")
    run("train", "tagger", "gb.txt", "--encoding", "utf-32", "-o", "model")
    assert wenmai.load("model").info() == wenmai.Tagger.train("slashed.txt").info() | {"trained_on": "gb.txt"}


def test_xpos_scores_the_fine_tags():
    expected = wenmai.load("en/tagger").evaluate("data.conllu", fine=True).to_dict()
    assert result("evaluate en/tagger data.conllu --column xpos") == expected


def test_the_wrong_column_is_named():
    run("train", "tagger", "data.conllu", "--column", "xpos", "-o", "model")
    assert "try --column xpos" in fails("evaluate", "model", "data.conllu")


def test_the_output_is_checked_before_training(monkeypatch):
    monkeypatch.setattr(wenmai.Tagger, "train", None)
    os.link("data.conllu", "alias")
    for output, message in [("no/model", "cannot write"), (".", "cannot write"), ("alias", "an input")]:
        assert message in fails("train", "tagger", "data.conllu", "-o", output)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train tagger broken.conllu -o words.txt", "broken.conllu:31: "),
        ("train tagger data.conllu --held-out broken.conllu -o model", "broken.conllu:31: "),
        ("train tagger data.conllu --held-out slashed.txt -o slashed.txt", "slashed.txt: this is an input"),
        ("train tagger words.txt -o model", "words.txt:1: found words but no tags"),
        ("train tagger data.conllu --templates bad-templates.txt -o model", "bad-templates.txt:2: "),
        ("train tagger data.conllu --epochs 0 -o model", "epochs must be"),
        ("train tagger data.conllu --method magic -o model", "'magic'"),
        ("train tagger data.conllu", "--output"),
        ("train lemmatizer data.conllu --l1 1 -o model", "--l1 does not apply"),
        ("train lemmatizer odd.conllu -o model", "odd.conllu: 'DOING' is not a part of speech"),
        ("train segmenter words.txt --column xpos -o model", "--column is for a tagger"),
        ("train oracle words.txt -o model", "'segmenter'"),
        ("evaluate en/tagger slashed.txt", "slashed.txt: its labels (r v n) are not the model's"),
        ("evaluate en/entities drugs.bio", "drugs.bio: its labels (DRUG) are not the model's"),
        ("evaluate en/tagger data.conllu -o data.conllu", "this is an input"),
        ("evaluate data.conllu en/tagger", "data.conllu: not a wenmai model"),
        ("info missing", "the bundled models are"),
    ],
)
def test_a_fault_is_one_clear_line_and_harms_no_file(arguments, message):
    assert message in fails(*arguments.split())
    assert {path.name: path.read_text("utf-8") for path in Path().iterdir()} == FILES


def test_a_pipeline_has_no_score():
    wenmai.Pipeline().save("model")
    assert "kind 'pipeline'" in fails("evaluate", "model", "data.conllu")


def test_info_lists_the_bundled_models():
    assert [json.loads(line)["name"] for line in run("info", "-f", "jsonl").splitlines()] == [
        *bundled_names()
    ]
    assert all(name in run("info") for name in bundled_names())


def test_labels_and_metadata_stay_text():
    Path("marked.txt").write_text("a\t[red]\x1b[2J\n\nb\t[/x]\n", "utf-8")
    run("train", "tagger", "marked.txt", "--layout", "columns", "-o", "model")
    wenmai.load("model").described(note="[bold]:smile:\x1b]0;title\a\ud800").save("noted")
    assert r"[bold]:smile:\x1b]0;title\x07\ud800" in run("info", "noted")
    assert r"[red]\x1b[2J" in run("evaluate", "model", "marked.txt", "--layout", "columns")


def test_a_model_of_words_is_scored_on_characters_by_their_offsets():
    Path("words.bio").write_text("我们\tO\n喜欢\tO\n北京\tB-LOC\n\n" * 5, "utf-8")
    Path("characters.bio").write_text("我\tO\n们\tO\n喜\tO\n欢\tO\n北\tB-LOC\n京\tI-LOC\n", "utf-8")
    run("train", "entities", "words.bio", "--templates", "templates.txt", "-o", "model")
    assert result("evaluate model characters.bio")["f1"] == 1
