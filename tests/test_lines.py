import gzip
import io
import lzma
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenmai.core.errors import FileError, InputError, InputTypeError
from wenmai.formats.lines import LineReader, read_lines

CHINESE = "南京市长江大桥是一座很有名的桥。"


class Pipe:
    """A stream whose bytes arrive in the given pieces."""

    def __init__(self, pieces):
        self.pieces = list(pieces)

    def read(self, size):
        return self.pieces.pop(0) if self.pieces else b""


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "text").write_bytes(data)
        return tmp_path / "text"

    return save


@given(st.text("a中𠮷é\r\n\u2028\x0c "), st.integers(1, 5), st.sampled_from([None, "utf-16", "gb18030"]))
def test_lines_do_not_depend_on_how_the_bytes_arrive(text, step, encoding):
    data = text.encode(encoding or "utf-8")
    expected = re.split(r"\r\n|\r|\n", text)
    pipe = Pipe(data[i : i + step] for i in range(0, len(data), step))
    assert list(read_lines(pipe, encoding)) == (expected if expected[-1] else expected[:-1])


@given(
    st.sampled_from(["", "BM", '<meta charset="big5">', "# coding: gb18030 ", "\x1b[32m"]),
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n\ufeff"), min_size=1, max_size=6),
)
def test_short_utf8_is_never_misread(start, text):
    assert list(read_lines(io.BytesIO((start + text).encode()))) == [start + text]


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CHINESE, encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16", "gb18030"]),
        ("我們在臺灣學習機器學習", "big5"),
        ("A café isn’t a “bar”", "cp1252"),
    ],
)
def test_encodings_and_archives(saved, text, encoding, pack):
    assert list(read_lines(saved(pack(f"one\r\n{text}\r\n".encode(encoding))))) == ["one", text]


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
@pytest.mark.parametrize("shift", range(3))
def test_chinese_after_megabytes_of_ascii(saved, encoding, shift):
    lines = ["plain text " * 10] * 20_000 + ["x" * shift + CHINESE * 5000]
    assert list(read_lines(saved("\n".join(lines).encode(encoding)))) == lines


@pytest.mark.parametrize("bad", [b"\xff\xfe", "你好".encode("gbk"), "你好".encode()[:-1]])
@pytest.mark.parametrize("count", [20, 30_000])
def test_damaged_utf8_is_an_error_at_its_line(saved, bad, count):
    with pytest.raises(FileError, match="name its encoding") as caught:
        list(read_lines(saved("你好\n".encode() * count + bad)))
    assert caught.value.line == count + 1


def test_a_pipe_is_not_read_ahead():
    pipe = Pipe([b"one\ntwo\r", "\n三\n".encode(), b"four\n"])
    blocks = LineReader(pipe).blocks()
    assert (next(blocks), len(pipe.pieces)) == (["one", "two"], 2)
    assert (next(blocks), len(pipe.pieces)) == (["三"], 1)


def test_blocks_and_progress(saved):
    reader = LineReader(saved(gzip.compress(b"a\n" * 5)))
    assert reader.position == 0
    assert [len(block) for block in reader.blocks(2)] == [2, 2, 1]
    assert reader.position == reader.size


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (gzip.compress(b"text\n" * 100)[:-9], "cut short"),
        (lzma.compress(b"text\n" * 100)[:-9], "cut short"),
        (b"\x1f\x8b" + b"junk" * 9, "damaged"),
        (b"PK\3\4\x14\0\0\0\x08\0", "binary"),
    ],
    ids=["gzip", "xz", "junk", "zip"],
)
def test_files_that_are_not_text(saved, data, problem):
    with pytest.raises(FileError, match=problem):
        list(read_lines(saved(data)))


def test_bad_arguments_are_refused_at_once(tmp_path):
    with pytest.raises(FileError, match="no such file"):
        read_lines(tmp_path / "missing")
    with pytest.raises(FileError, match="a folder"):
        read_lines(tmp_path)
    with pytest.raises(InputTypeError, match="binary stream"):
        read_lines(io.StringIO())
    for encoding in ["utf-9", "base64"]:
        with pytest.raises(InputError, match="unknown encoding"):
            read_lines(io.BytesIO(), encoding)
