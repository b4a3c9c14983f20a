import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenmai.text.scanner import atoms
from wenmai.text.sentences import sentence_spans

PIECES = [*"好的。！？…“”《》（）()[]\"'.!?,:1 \n", "\n\n", "The ", "it ", "Dr.", ":)", "-----", "Thanks"]


def split(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@given(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join))
def test_sentences_share_out_the_tokens(text):
    spans, tokens = sentence_spans(text), atoms(text)
    inside = [token for start, end in spans for token in tokens if start <= token[0] and token[1] <= end]
    assert inside == tokens
    assert {start for start, _, _, gap in tokens if gap == 3} <= {start for start, _ in spans}


@pytest.mark.parametrize(
    "expected",
    [
        "Dr. Lee paid $3.50.| He left.",
        'She said "Stop."| "Why?" he asked.| (It was late.)| Nobody knew.[1]| The end.',
        "J. K. Rowling joined Acme Inc. in the U.S. last year.| She left Acme Inc.| It closed.",
        "Yahoo! bought it (for how much? Nobody says) in May.",
        "Plants such as Acer spp. grow here... and there.",
        "1. Mix well.| 2. Bake.",
        "Figure 1. A map of the site.",
        "ok.| see you there! :)| bye",
        "It was good.|They were nice",
        "Kay Mann| 10/26/2000 11:07 AM| Dear Jeff,| We agree.| Thanks,| Kay",
        "Thanks, Dr. Lee!| It arrived at 9:30.",
        "他说：“好。”|然后走了。",
        '他说:"好."|她问.|"你呢?"|没人回答!|真的',
        "我看了《你好！李焕英》（真好！）很感动……就哭了。|喊“加油！”的人很多？！|是啊😀",
        "1.总则。|价格是3.5元.|很便宜",
        "第一行|\n第二行，|\r\n第三行",
        "Shopping list|\napples|\npears",
        "Annual report|\nSales rose in every region that we serve, and costs fell.",
        "You need:|\n- flour|\n- two eggs.",
        "She went to the\nWhite House, and\nleft.",
        "no stop|\n\nhere",
    ],
)
def test_breaks(expected):
    assert split(expected.replace("|", "")) == [sentence.strip() for sentence in expected.split("|")]


@pytest.mark.parametrize("width", [40, 55, 72])
def test_wrapping_changes_nothing(width):
    sentences = [
        "When the committee met again in March, Alice Brown asked whether New York would pay for it.",
        "Nobody from the United Nations had told Mr. Smith, who left London on Monday without a word.",
        "The matter rested there until 1999.",
    ]
    wrapped = textwrap.fill(" ".join(sentences), width)
    assert [sentence.replace("\n", " ") for sentence in split(wrapped)] == sentences


@pytest.mark.parametrize("piece", ["(", "a\n", "好。", '." ', ".[1"])
def test_long_repeats_are_split(piece):
    text = piece * 100_000
    assert sentence_spans(text)[-1][1] == len(text.rstrip())


def test_english_scores(corpora, monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath / "recipes")
    from score_tokens import sentence_f1, token_f1

    path = corpora / "open/en/ud-ewt/dev.conllu.xz"
    assert token_f1(lambda text: (atom[:2] for atom in atoms(text)), path) > 99.2
    assert sentence_f1(sentence_spans, path) > 87
