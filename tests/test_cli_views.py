"""The compiled views, on any text at all."""

import json
import re

from hypothesis import example, given
from hypothesis import strategies as st
from rich.cells import cell_len

import wenmai
from wenmai import Document, Entity, Sentence, Word
from wenmai.display import conllu, jsonl, plain, table
from wenmai.display.terminal import UNPRINTABLE, printable, unbroken
from wenmai.formats.bio import spans_of

PIECES = [
    *' \t\n\r"\\|#_。，\x00\x1b\x7f\x85\x9b\xa0\u200b\u2028\u202e\u3000\udc80',
    "北京",
    "don't",
    "$5",
    "👍🏽",
]
TEXTS = st.lists(st.sampled_from([*PIECES, "<<", ">>"]) | st.characters(codec="utf-8"), max_size=20).map(
    "".join
)
# The pattern makes tokens that have blanks and controls inside them.
PIPELINE = wenmai.Pipeline(wenmai.load("zh/segmenter").with_patterns({"odd": r"(?s)<<.*?>>"}))
ODD = "a <<b \t\n c\x1b>>\u200b\u200bd\u200b e"


def test_every_character_is_written_as_its_format_would_escape_it():
    characters = [chr(code) for code in (*range(0x10100), 0x10FFFF)]
    cuts = [[] for _ in characters]
    assert jsonl.tokens(characters, cuts) == jsonl.values([{"text": c, "tokens": []} for c in characters])
    assert plain.words([characters]).decode() == " ".join(unbroken(c, "") for c in characters) + "\n"
    tokens = [wenmai.Token(character, 0, 1, "word") for character in characters]
    assert not re.search(f"(?!\n)[{UNPRINTABLE}]", table.tokens([""], [tokens], False).decode())


@given(TEXTS)
@example(ODD)
def test_json_lines_are_to_dict(text):
    document, tokens = PIPELINE(text), PIPELINE.segmenter.tokenize(text)
    (line,) = jsonl.documents([document]).decode().splitlines()
    assert json.loads(line) == document.to_dict()
    assert printable(line) == line
    assert json.loads(jsonl.tokens([text], [tokens])) == {
        "text": text,
        "tokens": [t.to_dict() for t in tokens],
    }


@given(TEXTS)
@example(ODD)
def test_plain_text_has_a_line_a_text_and_a_field_a_word(text):
    words = PIPELINE.segmenter(text)
    (line,) = plain.words([words]).decode().splitlines()
    assert len(list(filter(None, line.split(" ")))) == len(words)


@given(TEXTS)
@example(ODD)
def test_conllu_follows_the_specification(text):
    document = PIPELINE(text)
    *blocks, rest = conllu.documents([document], 7).decode().split("\n\n")
    assert rest == ""
    for number, (block, sentence) in enumerate(zip(blocks, document.sentences, strict=True), 1):
        name, spelt, *lines = block.splitlines()
        rows = [line.split("\t") for line in lines]
        assert name == f"# sent_id = 7-{number}"
        assert [row[0] for row in rows] == [str(n + 1) for n in range(len(sentence.tokens))]
        assert all(
            len(row) == 10 and all(re.fullmatch(r"\S+( \S+)*", field) for field in row) for row in rows
        )
        misc = [dict(pair.split("=") for pair in row[9].split("|")) for row in rows]
        forms = [row[1] + " " * ("SpaceAfter" not in notes) for row, notes in zip(rows, misc, strict=True)]
        assert spelt == "# text = " + "".join(forms).rstrip()
        assert [notes["TokenRange"] for notes in misc] == [f"{t.start}:{t.end}" for t in sentence.tokens]
        spans = spans_of(notes["NER"] for notes in misc)
        found = [(sentence.tokens[start].start, sentence.tokens[end - 1].end, x) for start, end, x in spans]
        assert found == [(entity.start, entity.end, entity.label) for entity in sentence.entities]


def made(text, *words, entities=()):
    return [Document(text, [Sentence(text, 0, len(text), "zh", list(words), list(entities))])]


def test_conllu_with_a_users_labels():
    documents = made(
        "茶\u200b! a",
        Word("茶", 0, 1, "word", "n x", "n x", "茶"),
        Word("!", 2, 3, "punctuation", "PUNCT", ".", "!"),
        Word("a", 4, 5, "word", "X", "X", ""),
        entities=[Entity("茶", 0, 1, "hot|a drink")],
    )
    assert conllu.documents(documents, 1).decode().splitlines() == [
        "# sent_id = 1-1",
        "# text = 茶! a",
        "1\t茶\t茶\t_\tn_x\t_\t_\t_\t_\tNER=B-hot_a_drink|SpaceAfter=No|TokenRange=0:1",
        "2\t!\t!\tPUNCT\t.\t_\t_\t_\t_\tNER=O|TokenRange=2:3",
        "3\ta\t_\tX\tX\t_\t_\t_\t_\tNER=O|TokenRange=4:5",
        "",
    ]


def test_a_table():
    documents = made(
        "北京大学ran",
        Word("北京", 0, 2, "word", "PROPN", "PROPN", "北京"),
        Word("大学", 2, 4, "word", "NOUN", "NOUN", "大学"),
        Word("ran", 4, 7, "word", "VERB", "VERB", "run"),
        entities=[Entity("北京大学", 0, 4, "ORG")],
    )
    assert table.documents(documents, False).decode().splitlines() == [
        "北京大学ran",
        "  Span  Word  Kind  POS    Lemma  Entity",
        "  0:2   北京  word  PROPN  北京   ORG 北京大学",
        "  2:4   大学  word  NOUN   大学   │",
        "  4:7   ran   word  VERB   run",
        "",
    ]


@given(TEXTS)
@example(ODD)
def test_tables_line_up_and_hold_no_controls(text):
    tokens = PIPELINE.segmenter.tokenize(text)
    rows = table.tokens([text], [tokens], False).decode().splitlines()[2:-1]
    starts = {
        cell_len(row.removesuffix(token.kind))
        for row, token in zip(rows, tokens, strict=True)
        if cell_len(printable(token.text)) <= 28
    }
    assert len(starts) <= 1
    coloured, bare = (table.documents([PIPELINE(text)], colour).decode() for colour in (True, False))
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == bare
    assert all(printable(line) == line for line in bare.split("\n"))
