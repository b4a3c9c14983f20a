"""Dates, times, sums of money and percentages in Chinese and English, found by a table of patterns.

A pattern is a row of the classes in `terms`. `a|b` is either, `a?` is optional and `a*` repeats. Three
forms test the context without taking it: `<a` the word before, `>a` the term after, and `!a` its absence.
At each token the longest match that ends where a token ends is taken, and the earlier pattern on a tie.
"""

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import size, u8, u32, u64
from cython.cimports.wenmai.entities.quantities import Pattern
from cython.cimports.wenmai.entities.terms import Term, classes_before, next_term, term_at
from cython.cimports.wenmai.text.characters import Text, read_text
from cython.cimports.wenmai.text.peek import first_code, last_code
from cython.cimports.wenmai.text.scanner import spans_of
from cython.cimports.wenmai.text.tokens import Span, Tokens

from wenmai.entities.terms import CLASSES, HAN_VALUES, WORDS

PATTERNS = {
    "DATE": [
        "date",
        "today",
        "this? weekday !within",
        "this period|月 !of",
        # Chinese
        "this_year part?",
        "year|early_year 年 part? !within",
        "era number 年 part?",
        "era? number 年 month_number 月 part?",
        "era? number 年 month_number 月 day 日|号 weekday?",
        "this_year? month_number 月 part?",
        "this_year? month_number 月 day 日|号 weekday?",
        "this 月 day 日|号",
        "<at|dated digits 日 !within",
        "era? number 世纪 part?",
        "era? number 世纪 tens 年代 part?",
        "tens 年代 part?",
        # English
        "sure_month",
        "<in|this month",
        "month of|,? year",
        "month the? day nth?",
        "month the? day nth? ,? year",
        "day nth? of? month",
        "day nth? of|-? month ,|-? year",
        "short_weekday >month|day|date",
        "<in year",
        "<from year >pause|from",
        "the? early? year s",
        "the early? tens s",
        "the? early? digits nth 世纪",
        "digits era",
    ],
    "TIME": [
        "daypart? time am? zone?",
        "hour am zone?",
        "daypart hour 点|时 sharp? !within",
        "daypart? hour 点 sharp",
        "daypart? hour 点|时 minute 分",
        "daypart? hour 点|时 minute 分 minute 秒",
        "daypart hour 点 minute !within",
        "sure_hour 点|时 >about",
        "<dated sure_hour 点|时 !within",
        "<at sure_hour 点|时 >pause",
    ],
    "MONEY": [
        "sign number scale* currency|元|块?",
        "number scale* currency",
        "numeral -? numeral|scale* currency",
        "amount scale* 元 currency?",
        "number scale* 元 currency",
        "number 元 >pause",
        "number 点 number scale* 元|currency",
        "number 元|块 number 角",
        "large scale? 块 >pause",
    ],
    "PERCENT": [
        "number percent",
        "numeral -? numeral percent",
        "number per percent",
        "百分之 number",
        "百分之 number 点 number",
    ],
}
LABELS = tuple(PATTERNS)

MOST_TERMS = cython.declare(size, 16)


def quantities(text: str, tokens: list[tuple[int, int, int]]) -> list[tuple[int, int, str]]:
    """The start, end and label of each quantity in a sentence, given each token's start, end and kind."""
    arena: Arena = Arena()
    source: Text = read_text(text, arena)
    spans: cython.pointer[Span] = spans_of(tokens, source.length, arena)
    out = cython.cast(cython.pointer[Span], arena.take(len(tokens), cython.sizeof(Span)))
    count: size = find_quantities(Tokens(cells=source.cells, spans=spans, count=len(tokens)), out)
    return [(out[i].start, out[i].end, LABELS[out[i].kind]) for i in range(count)]


def find_quantities(sentence: Tokens, out: cython.pointer[Span]) -> size:
    """Write a sentence's quantities in token positions, with indexes into `LABELS`; return their number."""
    count: size = 0
    i: size = 0
    while i < sentence.count:
        if OPENS[first_code(sentence, i) & 0xFFFF] and last_code(sentence, i - 1) != ord("第"):
            dated: cython.bint = count > 0 and out[count - 1].end == i and out[count - 1].kind == 0
            found: Span = _longest_match(sentence, i, dated)
            if found.end > i:
                out[count] = found
                count += 1
                i = found.end
                continue
        i += 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _longest_match(sentence: Tokens, start: size, dated: cython.bint) -> Span:
    """Run all the patterns side by side. Bit k of a state says that k steps have been passed."""
    best: Span = Span(start=start, end=start, kind=0, gap=0)
    term: Term = term_at(sentence, start, sentence.spans[start].start)
    if not term.classes & OPENING:
        return best
    patterns = cython.declare(cython.pointer[Pattern][64])
    states = cython.declare(u32[64])
    alive: size = 0
    p: size
    for p in range(COUNT):
        if TABLE[p].opening & term.classes:
            patterns[alive], states[alive] = TABLE + p, _skipped(TABLE + p, 1)
            alive += 1

    for _ in range(MOST_TERMS):
        following: Term = next_term(sentence, term)
        whole: cython.bint = term.token > start and sentence.spans[term.token - 1].end == term.end
        tried: size = alive
        alive = 0
        for p in range(tried):
            pattern: cython.pointer[Pattern] = patterns[p]
            state: u32 = _advanced(pattern, states[p], term.classes)
            if (
                state >> pattern.length
                and whole
                and term.token > best.end
                and (not pattern.after or pattern.after & following.classes)
                and not pattern.unless & following.classes
                and (not pattern.before or pattern.before & (classes_before(sentence, start) | DATED * dated))
            ):
                best.end, best.kind = term.token, pattern.label
            if state:
                patterns[alive], states[alive] = pattern, state
                alive += 1
        term = following
        if not (alive and term.classes):
            break
    return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _advanced(pattern: cython.pointer[Pattern], state: u32, classes: u64) -> u32:
    """The state after one more term."""
    taken: u32 = 0
    step: u32 = 0
    while state >> step:
        taken |= state & ((pattern.steps[step] & classes != 0) << step)
        step += 1
    return _skipped(pattern, taken << 1 | taken & pattern.repeated)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _skipped(pattern: cython.pointer[Pattern], state: u32) -> u32:
    """Add the states that are reached by leaving out optional steps."""
    while (state & pattern.optional) << 1 & ~state:
        state |= (state & pattern.optional) << 1
    return state


@cython.cfunc
def _compiled(row: str, label: u32) -> Pattern:
    pattern = cython.declare(Pattern)
    memset(cython.address(pattern), 0, cython.sizeof(Pattern))
    pattern.label = label
    for step in row.split():
        classes: u64 = sum([CLASSES[name] for name in step.strip("<>!?*").split("|")])
        if step[0] == "<":
            pattern.before = classes
        elif step[0] == ">":
            pattern.after = classes
        elif step[0] == "!":
            pattern.unless = classes
        else:
            if _skipped(cython.address(pattern), 1) >> pattern.length:
                pattern.opening |= classes
            pattern.steps[pattern.length] = classes
            pattern.optional |= step.endswith(("?", "*")) << pattern.length
            pattern.repeated |= step.endswith("*") << pattern.length
            pattern.length += 1
    return pattern


DATED = cython.declare(u64, CLASSES["dated"])
assert sum(map(len, PATTERNS.values())) <= 64
TABLE = cython.declare(Pattern[64])
COUNT = cython.declare(size, 0)
OPENING = cython.declare(u64, 0)
for _label, _rows in enumerate(PATTERNS.values()):
    for _row in _rows:
        TABLE[COUNT] = _compiled(_row, _label)
        OPENING |= TABLE[COUNT].opening
        COUNT += 1

# Most tokens are turned away by their first character.
_words = " ".join(words for name, words in WORDS.items() if CLASSES[name] & OPENING).split()
_firsts = "".join(word[0] + word[0].upper() for word in _words) + "".join(HAN_VALUES) + "0123456789"
_opens = np.zeros(0x10000, np.uint8)
_opens[[ord(char) for char in _firsts]] = True
OPENS = cython.declare(cython.pointer[u8], cython.cast(cython.pointer[u8], data_of(_opens)))
