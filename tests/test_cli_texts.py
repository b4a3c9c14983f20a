"""`cut` and `analyze`: their inputs, outputs, models and faults."""

import gzip
import json
import lzma
from pathlib import Path

import pytest
from commands import fails, run

import wenmai
from wenmai.cli import COMMANDS
from wenmai.formats.corpus import read_entities, read_tagged, read_words

LINES = ["李明去年在北京买了一台iPhone。他很满意。", "", "Dr. Lee paid $3.50 in New York.", " \t", "end"]
TEXT = "\n".join(LINES) + "\n"
CUT = "".join(" ".join(wenmai.cut(line)) + "\n" for line in LINES)


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(TEXT, "utf-8")


def objects(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, **options).splitlines()]


def words(*arguments):
    return [word for s in objects("analyze", *arguments)[0]["sentences"] for word in s["tokens"]]


def test_each_input_line_gives_one_output_line():
    assert run("cut", "in.txt") == run("cut", input=TEXT) == CUT
    assert objects("analyze", "in.txt") == [wenmai.analyze(line).to_dict() for line in LINES]
    assert run("cut", "in.txt", "-", "in.txt", input="a b") == CUT + "a b\n" + CUT
    assert run("cut", "-t", "a,\nb", "-t", "") == "a , b\n\n"
    assert run("cut", input="") == ""


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(TEXT.encode()),
        lzma.compress(TEXT.encode()),
        TEXT.encode("gb18030"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    ],
    ids=["gzip", "xz", "gb18030", "utf-16", "windows"],
)
def test_files_however_saved(content):
    Path("other").write_bytes(content)
    assert run("cut", "other") == CUT


def test_a_named_encoding():
    assert run("cut", "--encoding", "koi8-r", input="спасибо\n".encode("koi8-r")) == "спасибо\n"


def test_paragraphs():
    prose = "\nOne line\nand another.\n \n\nThe last"
    expected = ["One line\nand another.", "The last"]
    assert [line["text"] for line in objects("analyze", "--paragraphs", input=prose)] == expected
    assert [line["text"] for line in objects("analyze", "--paragraphs", "-t", prose)] == expected


@pytest.mark.parametrize("threads", ["1", "3"])
def test_long_input_keeps_its_order_and_its_paragraphs(threads):
    numbers = range(40_000)
    Path("long.txt").write_text("".join(f"line\n{number}\n\n" for number in numbers))
    output = run("cut", "long.txt", "--paragraphs", "--threads", threads)
    assert output.splitlines() == [f"line {number}" for number in numbers]
    names = [line for line in run("cut", "long.txt", "-f", "conllu").splitlines() if "sent_id" in line]
    assert names == [f"# sent_id = {3 * number + line}-1" for number in numbers for line in (1, 2)]


def test_conllu_reads_back():
    run("analyze", "in.txt", "-f", "conllu", "-o", "out.conllu")
    sentences = [sentence for line in LINES for sentence in wenmai.analyze(line).sentences]
    for column, name in {"upos": "pos", "xpos": "tag", "lemma": "lemma"}.items():
        expected = [[(word.text, getattr(word, name)) for word in s.tokens] for s in sentences]
        assert read_tagged("out.conllu", column=column) == expected
    assert read_entities("out.conllu")[-2][3:5] == [("$", "B-MONEY"), ("3.50", "I-MONEY")]
    run("cut", "in.txt", "-f", "conllu", "-o", "cut.conllu")
    assert read_words("cut.conllu") == [wenmai.cut(line) for line in LINES if line.strip()]


def test_words_patterns_and_search():
    Path("words.txt").write_text("和服\niPhone 15\tnz\n", "utf-8")
    assert "和服" in run("cut", "-t", "商品和服务", "--words", "words.txt", "--force").split()
    assert run("cut", "-t", "an iPhone 15", "--words", "words.txt") == "an iPhone\xa015\n"
    assert words("-t", "an iPhone 15", "--words", "words.txt")[1]["tag"] == "nz"
    found = words("-t", "see a=b-12", "--pattern", r"sku=a=b-\d+")[1]
    assert (found["text"], found["kind"]) == ("a=b-12", "sku")
    text = "纯棉连衣裙iPhone15Pro"
    assert run("cut", "-t", text, "--search").split() == wenmai.cut(text, search=True)
    tokens = [token.to_dict() for token in wenmai.tokenize(text, search=True)]
    assert objects("cut", "-t", text, "--search", "-f", "jsonl") == [{"text": text, "tokens": tokens}]


def test_each_model_takes_the_place_of_its_kind():
    def trained(model, tag):
        return model.train([[("tea", tag)]], bundled_lexicon=False)

    trained(wenmai.Tagger, "ONE").save("one")
    trained(wenmai.Tagger, "TWO").save("two")
    trained(wenmai.EntityRecognizer, "B-DRINK").save("drinks")
    segmenter = wenmai.load("zh/segmenter").with_words(["green tea"], force=True)
    wenmai.Pipeline(segmenter, tagger=wenmai.load("one")).save("saved")

    def tags(*models):
        return [words("-t", text, *[f"-m{model}" for model in models])[0]["pos"] for text in ("茶", "tea")]

    assert tags("one") == tags("saved") == ["ONE", "ONE"]
    assert tags("zh=one", "en=two") == tags("en=two", "saved") == ["ONE", "TWO"]
    assert tags("zh/tagger", "en/tagger", "en/lemmatizer", "zh/segmenter") == tags()
    sentence = objects("analyze", "-t", "tea", "-m", "drinks", "-m", "one")[0]["sentences"][0]
    assert [entity["label"] for entity in sentence["entities"]] == ["DRINK"]
    assert run("cut", "-t", "green tea", "-m", "saved") == "green\xa0tea\n"
    assert "zh=MODEL and en=MODEL" in fails("analyze", "-t", "tea", "-m", "one", "-m", "two")


@pytest.mark.parametrize(("name", "module"), [("out.gz", gzip), ("out.xz", lzma)])
def test_output_is_compressed_as_its_name_says(name, module):
    run("cut", "in.txt", "-o", name)
    assert module.decompress(Path(name).read_bytes()).decode() == CUT


def test_the_output_may_be_the_input():
    assert run("cut", "in.txt", "-o", "in.txt") == ""
    assert Path("in.txt").read_text("utf-8") == CUT


def test_a_failure_leaves_the_output_as_it_was():
    content = "你好世界\n".encode() * 50_000 + b"\xff\n"
    Path("in.txt").write_bytes(content)
    assert fails("cut", "in.txt", "-o", "in.txt").startswith("in.txt:50001: ")
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [("in.txt", content)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cut in.txt missing.txt", "missing.txt: no such file"),
        ("cut 你好", "put -t before it"),
        ("cut .", "this is a folder"),
        ("cut in.txt -t a", "not both"),
        ("cut in.txt -o no/out.txt", "no/out.txt: cannot write it"),
        ("cut in.txt --encoding klingon", "unknown encoding"),
        ("cut in.txt --threads 0", "--threads"),
        ("cut in.txt -m en/tagger", "en/tagger: this is a model of kind 'tagger'"),
        ("cut in.txt -m in.txt", "in.txt: not a wenmai model"),
        ("cut in.txt --words missing.txt", "missing.txt: no such file"),
        ("cut -t a --words in.txt -o in.txt", "in.txt: this is an input"),
        ("cut in.txt --force", "--words"),
        ("cut in.txt --pattern [a-z]+", "KIND=REGEX"),
        ("cut in.txt --pattern a=(", "not a regular expression"),
        ("cut in.txt --pattern a=b --pattern a=c", "two patterns"),
        ("cut in.txt --search -f conllu", "overlap"),
        ("analyze in.txt -f text", "--format"),
        ("analyze in.txt -m zh=zh/segmenter", "leave out 'zh='"),
        ("analyze in.txt -m zh/nothing", "the bundled models are"),
        ("cut \x1b[2J", r"\x1b[2J: no such file"),
        ("options", "No such command"),
    ],
)
def test_a_fault_is_one_clear_line(arguments, message):
    assert message in fails(*arguments.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert f"    wenmai {command}" in run(command, "--help")
    assert f"  {command}  " in run("--help")


def test_version():
    assert run("--version") == f"wenmai {wenmai.__version__}\n"
