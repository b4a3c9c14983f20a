"""The words of dates, times and sums. A *term* is a number or a listed word, and has a set of classes.

Terms are read from the characters, not the tokens, so `2024年` and `2024 / 年` give the same two terms.
"""

import cython
import numpy as np
from cython.cimports.wenmai.core.memory import data_of
from cython.cimports.wenmai.core.native import size, u8, u32, u64
from cython.cimports.wenmai.entities.terms import Term
from cython.cimports.wenmai.text.characters import Class, Text
from cython.cimports.wenmai.text.numbers import decimal_end, value_of
from cython.cimports.wenmai.text.peek import class_at, code_at, digits_end, is_digit, kind_at, text_of
from cython.cimports.wenmai.text.tokens import Kind, Tokens
from cython.cimports.wenmai.text.wordlist import WordList

WORDS = {
    # Dates
    "month": "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec",
    "sure_month": "january february july september october november december",
    "weekday": "monday tuesday wednesday thursday friday saturday sunday "
    + " ".join(week + day for week in ("周", "星期", "礼拜") for day in "一二三四五六日天"),
    "short_weekday": "mon tue tues wed thu thur thurs fri sat sun",
    "capitalised": "march may august mar sat sun wed",  # without a capital, these are other words
    "today": "today yesterday tomorrow 今天 明天 昨天 前天 后天 今日 昨日 明日",
    "this_year": "今年 去年 明年 前年 后年 同年 次年 翌年",
    "this": "last next this 上 下 本 上个 下个 这个 同",
    "period": "week weekend month year 周 星期 礼拜 周末",
    "era": "公元 公元前 西元 西元前 民国 bc bce ad",
    "part": "初 底 末 中旬 上旬 下旬 上半年 下半年 年初 年底 年末 初期 中期 末期 后期",
    "nth": "st nd rd th",
    "s": "s 's",
    "the": "the",
    "of": "of",
    "early": "early late mid",
    "年": "年",
    "月": "月 月份",
    "日": "日",
    "号": "号",
    "世纪": "世纪 century",
    "年代": "年代",
    # Times
    "daypart": "凌晨 清晨 早上 早晨 上午 中午 下午 傍晚 晚上 晚间 夜里 夜间 深夜 半夜 "
    "今晚 昨晚 明晚 当晚 今早 明早",
    "点": "点",
    "时": "时",
    "sharp": "钟 整 半 半钟 一刻 三刻",
    "分": "分",
    "秒": "秒",
    "am": "am pm a.m p.m o'clock",
    "zone": "gmt utc est edt cst cdt mst pst pdt cet bst",
    # Sums
    "numeral": "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand million billion",
    "scale": "hundred thousand million billion trillion k m mm bn 多 余",
    "sign": "$ ¥ € £ ₩ ₹ ₽ us$ hk$ nt$ a$ c$ usd eur gbp cny rmb jpy hkd cad aud chf",
    "currency": "dollar dollars cent cents euro euros yuan yen rupees pesos francs pence bucks usd eur gbp "
    "cny rmb jpy hkd cad aud chf 美元 美金 美分 欧元 英镑 日元 日圆 韩元 港元 港币 澳元 加元 "
    "台币 新台币 卢布 卢比 法郎 泰铢 人民币 块钱 元钱 毛钱",
    "元": "元",
    "块": "块",
    "角": "角 毛",
    "percent": "% ‰ percent pct cent",
    "per": "per",
    "百分之": "百分之 千分之 万分之",
    ",": ",",
    "-": "-",
    # What may come before or after a quantity
    "in": "in since until till during circa early late mid",
    "from": "from to by of and before after between through for around on",
    "at": "在 到 至 从 于 每天 已经 现在 晚 早",
    "about": "左右 前 后 以前 之前 以后 之后 到 至 开始 起 起床 出发 准时 见 多 才 就",
    "within": "内 以内 之内 游 以上 以下 历史 次 天 个 也 都 建议 意见 要求 原因",
}
# `amount` and `sure_hour` leave out the numerals that have other uses: 一点, 二元.
COMPUTED = [
    *("number", "amount", "digits", "large", "tens", "year", "early_year", "month_number", "day"),
    *("hour", "sure_hour", "minute", "date", "time", "pause", "dated"),
]
# One bit each, of 64.
CLASSES = {name: 1 << bit for bit, name in enumerate([*WORDS, *COMPUTED])}
HAN_VALUES = {
    **{
        char: value
        for digits in ("〇一二三四五六七八九十", "零壹贰叁肆伍陆柒捌玖拾")
        for value, char in enumerate(digits)
    },
    **dict.fromkeys("百千万亿佰仟", 100),
    **dict.fromkeys("几数", 101),
    "两": 2,
}

TERMS = cython.declare(WordList, WordList({CLASSES[name]: words for name, words in WORDS.items()}))
NUMBER = cython.declare(u64, CLASSES["number"])
AMOUNT = cython.declare(u64, CLASSES["amount"])
DIGITS = cython.declare(u64, CLASSES["digits"])
NUMERAL = cython.declare(u64, CLASSES["numeral"])
SCALE = cython.declare(u64, CLASSES["scale"])
YEAR = cython.declare(u64, CLASSES["year"])
EARLY_YEAR = cython.declare(u64, CLASSES["early_year"])
MONTH = cython.declare(u64, CLASSES["month_number"])
DAY = cython.declare(u64, CLASSES["day"])
HOUR = cython.declare(u64, CLASSES["hour"])
SURE_HOUR = cython.declare(u64, CLASSES["sure_hour"])
MINUTE = cython.declare(u64, CLASSES["minute"])
LARGE = cython.declare(u64, CLASSES["large"])
TENS = cython.declare(u64, CLASSES["tens"])
DATE = cython.declare(u64, CLASSES["date"])
TIME = cython.declare(u64, CLASSES["time"])
PAUSE = cython.declare(u64, CLASSES["pause"])
CAPITALISED = cython.declare(u64, CLASSES["capitalised"])
LONGEST_NUMBER = cython.declare(size, 32)


def term_at(sentence: Tokens, token: size, start: size) -> Term:
    """The term that begins at an offset inside a token. An unlisted word has no classes."""
    if token >= sentence.count:
        return Term(classes=PAUSE, end=start, token=token)
    text: Text = text_of(sentence)
    text.length = min(text.length, start + LONGEST_NUMBER)
    group: u32 = class_at(text, start)
    term: Term = Term(classes=0, end=sentence.spans[token].end, token=token)
    if kind_at(sentence, token) in (Kind.DATE, Kind.TIME):
        term.classes = DATE if kind_at(sentence, token) == Kind.DATE else TIME
    elif group in (Class.HAN, Class.DIGIT):
        term.end = min(start + LONGEST[code_at(text, start) & 0xFFFF], text.length)
        while term.end > start and not (classes := TERMS.get(text.cells, start, term.end)):
            term.end -= 1
        if term.end > start:
            term.classes = classes
        elif group == Class.DIGIT or _numeral(text, start) >= 0:
            term.end = _number_end(text, start)
            term.classes = _number_classes(text, start, term.end)
    else:
        stop: size = term.end - (term.end > start + 1 and code_at(text, term.end - 1) == ord("."))
        term.classes = TERMS.get(text.cells, start, stop)
        if term.classes & CAPITALISED and group != Class.UPPER:
            term.classes = 0
        elif term.classes & NUMERAL:
            term.classes |= NUMBER | AMOUNT
        elif kind_at(sentence, token) == Kind.PUNCT:
            term.classes |= PAUSE
    while term.token < sentence.count and sentence.spans[term.token].end <= term.end:
        term.token += 1
    return term


def next_term(sentence: Tokens, term: Term) -> Term:
    start: size = max(term.end, sentence.spans[term.token].start) if term.token < sentence.count else term.end
    return term_at(sentence, term.token, start)


def classes_before(sentence: Tokens, token: size) -> u64:
    """The classes of the listed word that ends just before a token."""
    if token == 0:
        return 0
    text: Text = text_of(sentence)
    start: size = sentence.spans[token - 1].start
    end: size = sentence.spans[token - 1].end
    if class_at(text, end - 1) != Class.HAN:
        return TERMS.get(text.cells, start, end)
    return TERMS.get(text.cells, end - 1, end) | TERMS.get(text.cells, max(end - 2, 0), end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _number_end(text: Text, start: size) -> size:
    """The end of `1,299.50`, `三百` or `3万5千`."""
    end: size = start
    while True:
        if is_digit(text, end) and (end == start or _numeral(text, end - 1) == 100):
            end = decimal_end(text, end)
        elif _numeral(text, end) == 100 or (
            _numeral(text, end) >= 0 and (end == start or not is_digit(text, end - 1))
        ):
            end += 1
        else:
            return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _number_classes(text: Text, start: size, end: size) -> u64:
    arabic: cython.bint = is_digit(text, start)
    length: size = end - start
    value: size = -1
    if length <= 4:
        value = value_of(text, start, end) if digits_end(text, start) == end else _han_value(text, start, end)
    classes: u64 = NUMBER
    if _numeral(text, start) == 100:  # 千元 is a sum, but 万元 alone is a unit
        classes = SCALE | NUMBER * (code_at(text, start) not in (ord("万"), ord("亿")))
    elif arabic or length > 1 or value > 4 or code_at(text, start) == ord("两"):
        classes |= AMOUNT
    if value < 0:
        return classes
    classes |= DIGITS * arabic | LARGE * (value >= 10) | TENS * (value > 0 and value % 10 == 0)
    classes |= YEAR * (1000 <= value < 2200)
    if length > 2 and value >= 100:
        return classes | EARLY_YEAR * (value < 1000 and value % 10 != 0)
    if code_at(text, start) != ord("两"):
        classes |= MONTH * (1 <= value <= 12) | DAY * (1 <= value <= 31) | MINUTE * (value < 60)
    return classes | HOUR * (value <= 24) | SURE_HOUR * (value <= 24 and (arabic or value != 1))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _han_value(text: Text, start: size, end: size) -> size:
    """The value of 二十三, or of digits read out as in 二〇二四. Other numbers give -1."""
    tens: size = 0
    value: size = 0
    i: size
    for i in range(start, end):
        digit: size = _numeral(text, i)
        if not 0 <= digit <= 10:
            return -1
        if digit == 10:
            tens, value = 10 * max(value, 1), 0
        else:
            value = 10 * value + digit
    return tens + value


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _numeral(text: Text, i: size) -> size:
    """A Han numeral's entry in `HAN_VALUES`, or -1."""
    code: u32 = code_at(text, i)
    return NUMERALS[code] - 1 if code <= 0xFFFF else -1


# By code point: a numeral's value plus one, and the length of the longest word that begins with it.
_numerals, _longest = np.zeros((2, 0x10000), np.uint8)
_numerals[[ord(char) for char in HAN_VALUES]] = [value + 1 for value in HAN_VALUES.values()]
for _word in sorted(" ".join(WORDS.values()).split(), key=len):
    _longest[ord(_word[0])] = len(_word)
NUMERALS = cython.declare(cython.pointer[u8], cython.cast(cython.pointer[u8], data_of(_numerals)))
LONGEST = cython.declare(cython.pointer[u8], cython.cast(cython.pointer[u8], data_of(_longest)))
