import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenmai.entities.quantities import quantities
from wenmai.text.scanner import atoms

EXAMPLES = {
    "DATE": "2024年5月3日|二〇二四年|星期三|去年十月|上周五|2024 年 5 月|公元前221年|20世纪90年代|"
    "今年年底|2031-04-09|May 3, 2024|3 May|the 1990s|Monday|Sept. 11th|3rd of March 2001|"
    "last week|January",
    "TIME": "下午3点半|上午十点|8点15分|晚上8:30|一点钟|9:30 a.m.|5pm|08:45|10:00 PM EST",
    "MONEY": "三百元|1,299.50元|5万美元|¥128|３亿多元|3万5千元|五块钱|$3.50|5 million dollars|USD 20|US$2bn|"
    "twenty-five cents",
    "PERCENT": "百分之五|百分之三点五|8.5%|12 percent|12 per cent|seventy-nine percent",
}
PAIRS = [(text, label) for label, texts in EXAMPLES.items() for text in texts.split("|")]


def tokens_of(text, joins=()):
    """Atoms, each joined to the one before where `joins` says so and a segmenter could."""
    tokens = []
    for index, (start, end, kind, gap) in enumerate(atoms(text)):
        if index in joins and gap == 0 and "一" <= text[start] <= "鿿" and tokens[-1][2] <= 1:
            tokens[-1] = (tokens[-1][0], end, 0)
        else:
            tokens.append((start, end, kind))
    return tokens


def find(text, tokens):
    return [(text[tokens[a][0] : tokens[b - 1][1]], label) for a, b, label in quantities(text, tokens)]


@pytest.mark.parametrize(("quantity", "label"), PAIRS)
def test_quantities_are_found_whole(quantity, label):
    text = f"See ({quantity}) here"
    assert find(text, tokens_of(text)) == [(quantity, label)]


@given(st.sampled_from(PAIRS), st.sets(st.integers(1, 10)))
def test_the_cut_does_not_matter(pair, joins):
    assert find(pair[0], tokens_of(pair[0], joins)) == [pair]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("明天3点开会", ["明天", "3点"]),
        ("八点左右到", ["八点"]),
        ("in May, not Theresa May", ["May"]),
        ("since 1999 we sold 2000 cars", ["1999"]),
    ],
)
def test_context_settles_doubtful_words(text, expected):
    assert [quantity for quantity, _ in find(text, tokens_of(text))] == expected


@pytest.mark.parametrize(
    "text",
    [
        *(
            "快一点",
            "晚一点回来",
            "十分满意",
            "一块蛋糕",
            "一元二次方程",
            "提出3点建议",
            "住了三年",
            "三个月",
        ),
        *("在30日内", "3号线", "单位：万元", "每周三次", "第一百元素"),
        *("you may go", "they march on", "all 3 may be", "the sun sat", "one of them", "5 pounds", ""),
    ],
)
def test_lookalikes_are_left(text):
    assert find(text, tokens_of(text)) == []


def test_a_quantity_ends_where_a_token_does():
    assert quantities("五元素", [(0, 1, 0), (1, 3, 0)]) == []


@given(
    st.lists(st.sampled_from([*"一十万年月日点半元%$, 3", "May ", "2024", "下午"]) | st.characters()).map(
        "".join
    )
)
def test_spans_are_ordered_and_inside(text):
    tokens, previous = tokens_of(text), 0
    for start, end, _ in quantities(text, tokens):
        assert previous <= start < end <= len(tokens)
        previous = end


@pytest.mark.parametrize("piece", ["一", "1", "万", "one "])
def test_long_numbers_are_passed_over(piece):
    tokens = [(i * len(piece), i * len(piece) + len(piece.strip()), 0) for i in range(100_000)]
    assert quantities(piece * 100_000, tokens) == []
