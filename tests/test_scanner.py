import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from naive import tokens as naive
from wenmai.core.errors import InputError
from wenmai.text.characters import classes
from wenmai.text.scanner import atoms
from wenmai.text.tokens import KINDS

INVISIBLE, SPACE = 12, 13
PIECES = [
    *"aZé中文9０.,:;'’\"-_/@#$%&+*<>()=!?。，…— \n\r\t\0\ud800\u200b\xad\u200d\u0301\ufe0f\u20e3\u2029",
    *"👨👩🏽🇨🇳©\U000e0067\u0600\u1100\u1161\u11a8가क्षกำ\uff9e½",
    *("http://", "www.", ".com", "n't", "'s", "Dr", "cannot", "its a", "2024", "12:30", ":)", "C++", ".NET"),
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=24).map("".join)


def cut(text, **options):
    return [text[start:end] for start, end, *_ in atoms(text, **options)]


@settings(max_examples=600)
@given(texts, st.booleans())
def test_atoms_cover_the_visible_text_in_order(text, by_letter):
    kinds, previous = classes(text), 0
    for start, end, _, gap in atoms(text, by_letter):
        assert previous <= start < end <= len(text)
        assert all(kind >= INVISIBLE for kind in kinds[previous:start])
        assert all(kind < SPACE for kind in kinds[start:end])
        assert INVISIBLE not in (kinds[start], kinds[end - 1])
        assert gap == (naive.gap(text[previous:start]) if previous else 3)
        previous = end
    assert all(kind >= INVISIBLE for kind in kinds[previous:])


@settings(max_examples=600)
@given(texts, st.booleans())
def test_no_grapheme_is_cut(text, by_letter):
    boundaries = {match.start() for match in regex.finditer(r"\X", text)}
    assert {start for start, _, _, gap in atoms(text, by_letter) if gap == 0} <= boundaries


@given(texts, st.sets(st.integers(0, 30)), st.booleans())
def test_fixed_spans_are_kept(text, points, by_letter):
    points = sorted(point for point in points if point <= len(text))
    fixed = [(start, end, 20) for start, end in zip(points[::2], points[1::2], strict=False)]
    found = atoms(text, by_letter, fixed)
    assert [atom[:3] for atom in found if atom[2] == 20] == fixed
    offsets = [offset for atom in found for offset in atom[:2]]
    assert offsets == sorted(offsets)


def test_fixed_spans_are_checked():
    with pytest.raises(InputError):
        atoms("abc", fixed=[(2, 9, 0)])


@given(st.lists(st.integers(0, 9999).map(str), min_size=1).map(",".join))
def test_commas_join_only_thousands(text):
    assert cut(text) == naive.numbers(text)


@pytest.mark.parametrize(
    "expected",
    [
        "详|见|https://example.org/a?id=7|，|或|写|信|到|help@example.org",
        "2031-04-09 08:45|付|了|1,299.50|元",
        "只|剩|8.5%|了|,|买|1|,|2|个|，|3|，|400|：|5",
        "到|v2.10.3|后",
        "C++|, F#|, .NET|, Node.js|, ASP.NET|, my_report-2.pdf|.",
        "人|👨‍👩‍👧|赞|👍🏽|🇨🇳|🇨🇳|1️⃣|2|🏴󠁧󠁢󠁥󠁮󠁧󠁿",
        "café|和|Zürich спасибо 안녕하세요 iPhone|を",
        "ＧＰＴ４|售|价|１２８|元",
        "连|Wi-Fi|和|MRC-5|的|5G|版|iPhone15Pro",
        "好|……|——|！！|《|书|》|》",
        "#|话|题|#|abc|，|@|张|三 #|iPhone|发|布|#",
        "如|下|:|(|一|)",
        "I do|n’t know|, ca|n't|, wo|n't|, can|not|, gon|na|, do|nt",
        'She said "|hi|"',
        "It|'s John|'s dog|; the dogs|' O'Neill in the '90s",
        "it|s a dog and its tail",
        "Dr. Lee paid $|3.50|, 8.5|% of it|, in the U.S. etc. at 5|pm|.",
        "a well|-|known e-mail from a non-profit|, AT&T and|/|or 20|mg on the 3rd",
        "wait|... what|?! no -- yes :)",
        "(|see http://a.org/x_(y)|)|, www.b.com|. Or c.net/d|!",
        "http://a.cn|,|http://b.cn/x|,|http://c.cn/y|。",
        "No. 5 said no|. It sat|. On Sat. we left",
    ],
)
def test_cuts(expected):
    assert cut(expected.replace("|", "")) == expected.replace("|", " ").split()


@pytest.mark.parametrize(
    ("kind", "examples"),
    [
        ("word", "hello 中 GPT4 5G C++ Node.js data.csv Dr. ASP.NET H₂O"),
        ("number", "7 1,299.50 .5 1e-5 192.168.0.1 ½ 3rd 1990s"),
        ("punctuation", ". …… —— ... !!! -- ，"),
        ("symbol", "$ % © ™ + -> &"),
        ("emoji", "😀 ©️ ❤ #️⃣ 🇨🇳 :) ^_^ <3"),
        ("url", "https://a.org/b?c=d#e www.a.org a.com.cn http://localhost:8080/ mailto:a@b.org"),
        ("email", "a.b+c@d.org 12345@qq.com"),
        ("date", "2031-04-09 2031/4/9 04/09/2031 9.4.2031"),
        ("time", "08:45 8:45:30"),
        ("mention", "@some_one"),
        ("hashtag", "#nlp"),
        ("phone", "13800138001 010-12345678 713-555-0123 +86-138-0013-8000"),
        ("other", "\ud800 \ue000"),
    ],
    ids=lambda value: value if value in KINDS else "",
)
def test_kinds(kind, examples):
    for example in examples.split():
        assert atoms(example) == [(0, len(example), KINDS.index(kind), 3)], example


def test_invisible_characters_neither_split_nor_part():
    assert cut("\ufeffsoft\xadware\u200b 1\u200b23") == ["soft\xadware", "1\u200b23"]
    assert atoms("电\u200b池") == [(0, 1, 0, 3), (2, 3, 0, 0)]


def test_by_letter_keeps_numbers_and_graphemes():
    assert cut("ab3.5cé\u0301น้ำです", by_letter=True) == ["a", "b", "3.5", "c", "é\u0301", "น้ำ", "で", "す"]


@pytest.mark.parametrize(
    "piece", ["龘", "a.", "a@", "1,", "1%", "-", "a-", "http://", "http://a/(", "'s", "🇨"]
)
def test_long_repeats_are_scanned(piece):
    text = piece * 100_000
    assert "".join(cut(text)) == text
