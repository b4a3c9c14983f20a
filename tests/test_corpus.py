import pytest

import wenmai
from wenmai.core.errors import FileError
from wenmai.formats.bio import spans_of
from wenmai.formats.corpus import (
    entities_of,
    read_entities,
    read_lemmas,
    read_tagged,
    read_words,
    tagged_of,
    words_of,
)

CONLLU = """\
# text = don't #
1-2 don't _ _ _ _ _ _ _ _
1 do do AUX _ _ _ _ _ _
2 n't not PART _ _ _ _ _ _
2.1 go go VERB _ _ _ _ _ _
3 # # SYM _ _ _ _ _ NER=S-X
""".replace(" ", "\t")


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "data.txt").write_bytes(text.encode())
        return tmp_path / "data.txt"

    return save


def shown(sentences):
    return " | ".join(" ".join("=".join(item) for item in sentence) for sentence in sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/2/m //w\u3000[/w ]/w\n\n好/a", "1/2=m /=w [=w ]=w | 好=a"),
        ("19980101-01-001-001/m [中央/n 台/n]nt [人/n]/nz", "中央=n 台=n 人=n"),
        ("# a comment\n我/代词 \u3000/w 来/动词", "我=代词 来=动词"),
        ("# sent_id = 1\n#\tSYM\n#tag\tX\n\n\n\t\nNew York\tPROPN\n", "#=SYM #tag=X | New York=PROPN"),
        ("-DOCSTART- -X- O\n\n# # B-NP\n5 CD I-NP\n", "#=B-NP 5=I-NP"),
        ("My corpus\nword\ttag\n我\tr\n\u3000\tw\n来\tv", "我=r 来=v"),
        ("My corpus\n\n我\tr\n来\tv", "我=r 来=v"),
        ('"\tP\n""\tP\n"a"\tN\n', '"=P ""=P "a"=N'),
        ('""""\tP\n","\tP\n', '"=P ,=P'),
        ('we,PRON\n",",PUNCT\n,\ngo,VERB\n', "we=PRON ,=PUNCT | go=VERB"),
        ("we, PRON\ngo, VERB\n", "we=PRON go=VERB"),
        ("1\twe\tPRON\n2\tgo\tVERB\n", "we=PRON go=VERB"),
        ("the det\ncat noun\n", "the=det cat=noun"),
        (CONLLU, "do=AUX n't=PART #=SYM"),
    ],
)
def test_tagged_layouts(saved, text, expected):
    assert shown(read_tagged(saved(text))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我\u3000爱  北京\n\n# 1/2 杯\n", [["我", "爱", "北京"], ["#", "1/2", "杯"]]),
        ("我 爱 NLP\n他 爱 AI\n", [["我", "爱", "NLP"], ["他", "爱", "AI"]]),
        ("你好 world", [["你好", "world"]]),
        ("我\t爱\t北京\n他\t来\t了\n", [["我", "爱", "北京"], ["他", "来", "了"]]),
        ("we go .\n\n" * 30, [["we", "go", "."]] * 30),
        ("我 S\n北 B\n京 M\n市 E\n\n好 S", [["我", "北京市"], ["好"]]),
        ("北\tB-ns\n京\tE-ns\n", [["北京"]]),
        ("我 r\n北京 ns\n", [["我", "北京"]]),
        ("我\n来\n\n北京\n", [["我", "来"], ["北京"]]),
        ("我/r 来/v", [["我", "来"]]),
        (CONLLU, [["do", "n't", "#"]]),
    ],
)
def test_words_of_every_layout(saved, text, expected):
    assert read_words(saved(text)) == expected


def test_a_named_format_is_obeyed(saved):
    assert read_words(saved("and/or km/h"), format="words") == [["and/or", "km/h"]]


@pytest.mark.parametrize("tags", ["B I B O B", "I I B O I", "B E S O S", "B L U O U", "M E S O E"])
def test_entity_schemes_become_bio(saved, tags):
    pairs = [("w", tag if tag == "O" else tag + "-X") for tag in tags.split()]
    path = saved("\n".join(map("\t".join, pairs)))
    assert shown(read_entities(path)) == shown(entities_of([pairs])) == "w=B-X w=I-X w=B-X w=O w=B-X"


def test_conllu_columns(saved):
    path = saved(CONLLU)
    assert shown(read_lemmas(path)) == "do=AUX=do n't=PART=not #=SYM=#"
    assert shown(tagged_of(str(path), "lemma")) == "do=do n't=not #=#"
    assert shown(read_entities(path)) == "do=O n't=O #=B-X"
    with pytest.raises(FileError, match="xpos column"):
        read_tagged(path, column="xpos")


@pytest.mark.parametrize(
    ("read", "text", "line", "problem"),
    [
        (read_tagged, "a/N b/V\nc/N d\n", 2, "word/TAG"),
        (read_tagged, "a\tN\nb\nc\tN\n", 2, "2 columns"),
        (read_tagged, "a N\nb\n", 2, "2 columns"),
        (read_tagged, "a\tN\n\tV\n", 2, "2 columns"),
        (read_tagged, "我 爱 北京\n他 来 了\n", 1, "no tags"),
        (read_tagged, "good\tI like it\n", 1, "label last"),
        (read_words, CONLLU + "4\tcut\n", 7, "ten fields"),
        (read_words, "南京市长江大桥很长\n", None, "spaces between"),
        (read_entities, "a\tO\n\nb\tPER\n", 3, "B-PER"),
        (read_entities, "a\tB\n", 1, "no label"),
        (read_words, "", None, "no sentences"),
        (read_tagged, " \n\n", None, "no sentences"),
    ],
)
def test_malformed_files(saved, read, text, line, problem):
    with pytest.raises(FileError, match=problem) as caught:
        read(saved(text))
    assert caught.value.line == line


def test_data_from_python():
    assert words_of(iter(words) for words in [("a", "b"), []]) == [["a", "b"]]
    assert tagged_of([zip("ab", "NV", strict=True), [["c", "N"]]]) == [[("a", "N"), ("b", "V")], [("c", "N")]]
    assert entities_of([[("York", "NNP", "I-LOC")]]) == [[("York", "NNP", "B-LOC")]]


@pytest.mark.parametrize(
    ("check", "first", "second"),
    [
        *((words_of, ["a"], bad) for bad in ["a b", [1], [""], [("a", "N")], None]),
        *((tagged_of, [("a", "N")], [bad]) for bad in ["an", ("a",), ("a", 1), ("a", ""), ("a", "b", "N")]),
        (entities_of, [("a", "O")], [("a", "PER")]),
    ],
)
def test_bad_data_names_its_sentence(check, first, second):
    with pytest.raises(wenmai.Error, match="sentence 2"):
        check([first, second])


@pytest.mark.parametrize("data", [[], [[]], None, b"path"])
def test_no_data_is_refused(data):
    with pytest.raises(wenmai.Error, match="sentences"):
        words_of(data)


@pytest.mark.parametrize(
    ("read", "name", "sentences", "words"),
    [
        (read_lemmas, "open/en/ud-ewt/dev.conllu.xz", 2001, 25147),
        (read_tagged, "open/en/masc-pos/dev.tsv.xz", 3623, 58623),
        (read_words, "open/zh/gcdt-wiki/train.txt.xz", 1072, 27633),
        (read_tagged, "research/zh/pd1998/dev.txt.xz", 2633, 153396),
    ],
)
def test_public_corpora(corpora, read, name, sentences, words):
    data = read(corpora / name)
    assert (len(data), sum(map(len, data))) == (sentences, words)


def test_public_entities(corpora):
    data = read_entities(corpora / "open/en/wnut17/train.bio.xz")
    assert sum(len(spans_of(tag for _, tag in sentence)) for sentence in data) == 1975
