import pytest

from wenmai.core.errors import FileError
from wenmai.formats.dictionary import Entry, read_dictionary

ROWS = {
    "手机 1": ("手机", 1, None),
    "手机 1 n": ("手机", 1, "n"),
    "苹果\u3000nz": ("苹果", None, "nz"),
    "iPhone 15 3 nz": ("iPhone 15", 3, "nz"),
    "iPhone 15\tnz": ("iPhone 15", None, "nz"),
    "iPhone 15\t": ("iPhone 15", None, None),
    "Edu Trust认证 2000": ("Edu Trust认证", 2000, None),
    "螺蛳粉星人 10 FOOD": ("螺蛳粉星人", 10, "FOOD"),
    "螺蛳粉,10,n": ("螺蛳粉", 10, "n"),
    "螺蛳粉，10，n": ("螺蛳粉", 10, "n"),
    "螺蛳粉;n;10": ("螺蛳粉", 10, "n"),
    "螺蛳粉,,": ("螺蛳粉", None, None),
    "螺蛳粉\t1,200\t食品": ("螺蛳粉", 1200, "食品"),
    "螺蛳粉\t1.2E+03": ("螺蛳粉", 1200, None),
    '螺蛳粉,"1,200",n': ("螺蛳粉", 1200, "n"),
    '"Hello, ""World""",3': ('Hello, "World"', 3, None),
    '"Hello, World"': ("Hello, World", None, None),
}
WORDS = [
    *["machine learning", "word count", "1,000", "1,000,000", "Hello, World", "1,3-丁二烯", "Web 2.0"],
    *["iPhone 15 Pro", "vitamin c", "维生素 C", "学而时习之，不亦说乎", "#话题#", "C#", ",", '"', "TCP/IP"],
]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "words.txt").write_bytes(text.encode(encoding))
        return read_dictionary(tmp_path / "words.txt")

    return read


@pytest.mark.parametrize(("line", "entry"), [*ROWS.items(), *((word, Entry(word)) for word in WORDS)])
def test_a_line_alone(read, line, entry):
    assert read(line) == [entry]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_every_form_in_one_file(read, encoding):
    text = "\r\n".join(["# my words", "", *ROWS, *WORDS])
    assert read(text, encoding) == [*ROWS.values(), *map(Entry, WORDS)]


@pytest.mark.parametrize(
    "text",
    [
        "word,freq\niPhone 15,100",
        "Our terms\n\n序号;词频;词语;备注\n1;100;iPhone 15;new one",
        "word count\niPhone 15 100",
    ],
)
def test_a_header_names_the_columns(read, text):
    assert read(text) == [("iPhone 15", 100, None)]


@pytest.mark.parametrize(
    "line", ["iPhone 15", "蓝牙 5.0", "约1,000", "May 4, 1919", "苹果 CEO", "top 10 list"]
)
def test_an_ambiguous_line_is_refused_with_its_tab_form(read, line):
    with pytest.raises(FileError, match=f":2: .*ambiguous.*'{line}⇥'"):
        read(f"云计算 5\n{line}\n")


def test_the_file_can_settle_a_line(read):
    assert read("螺蛳粉 3 DISH\n米线 DISH")[1] == ("米线", None, "DISH")
    assert read("\n".join(f"{word} 7" for word in "abcdefghij"))[0] == ("a", 7, None)
    with pytest.raises(FileError, match="ambiguous"):
        read("\n".join(f"iPhone {number}" for number in range(4, 17)))


@pytest.mark.parametrize(
    "line", ["词\t-1", "词\t0.5", "词\t1\t2", "词\tNaN\tn", "\t12\tn", '"词', "词 " + "9" * 5000]
)
def test_a_malformed_line_is_named(read, line):
    with pytest.raises(FileError, match=":2: "):
        read(f"手机\n{line}\n")


def test_public_dictionaries(corpora):
    assert len(read_dictionary(corpora / "open/zh/lex-thuocl/IT.tsv.xz")) == 16_000
    entries = read_dictionary(corpora / "open/zh/lex-jieba/dict.txt.xz")
    assert len(entries) == 349_046
    assert all(frequency and tag for _, frequency, tag in entries)


@pytest.mark.parametrize("cell", ["NaN", "n/a", "#VALUE!"])
def test_a_spreadsheets_missing_number_is_not_part_of_a_word(tmp_path, cell):
    (tmp_path / "words.csv").write_text(f"米粉,3,FOOD\n螺蛳粉,{cell},FOOD\n", "utf-8")
    with pytest.raises(FileError, match=r"words\.csv:2: .* is not a frequency"):
        read_dictionary(tmp_path / "words.csv")
