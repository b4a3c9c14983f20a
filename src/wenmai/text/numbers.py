"""Tokens that begin with a digit: numbers, dates, times and telephone numbers.

Formats are written as *shapes*, in which a field stands for a whole run of digits: `Y` a year, `M` a
month, `D` a day, `h` an hour, `m` minutes or seconds, and a digit for that many digits.
"""

import cython
from cython.cimports.wenmai.core.native import size, u16, u32
from cython.cimports.wenmai.text.characters import Class, Text
from cython.cimports.wenmai.text.context import in_chinese
from cython.cimports.wenmai.text.english import alphanumeric_end, word_end
from cython.cimports.wenmai.text.peek import (
    class_at,
    code_at,
    digits_end,
    is_cased,
    is_digit,
    is_one_of,
    letters_end,
)
from cython.cimports.wenmai.text.tokens import Kind
from cython.cimports.wenmai.text.wordlist import WordList

DATES = cython.declare(
    cython.p_const_char, b"Y-M-D Y/M/D Y.M.D M/D/Y D/M/Y M/D/2 D/M/2 M-D-Y D-M-Y D.M.Y M-D-2"
)
TIMES = cython.declare(cython.p_const_char, b"h:m:m.1 h:m:m.2 h:m:m.3 h:m:m.6 h:m:m h:m")
PHONES = cython.declare(cython.p_const_char, b"1-3-3-4 1.3.3.4 3-3-4 3.3.4 3/3-4 3-4-4 3-8 4-7 4-8")
# These could be ranges, as in 500-1000.
LOCAL_PHONES = cython.declare(cython.p_const_char, b"3-4 1-4")
CODES = cython.declare(cython.p_const_char, b"5-4 M/2")  # a postcode; 9/11, but not the fraction 1/2

ENDING = cython.declare(u32, 1)
UNIT = cython.declare(u32, 2)
SUFFIXES = cython.declare(WordList, WordList({
    ENDING: "st nd rd th s ths",
    UNIT: "am pm k m mm cm km ft in mi kg mg lb lbs oz ml cc kb mb gb tb mhz ghz hz mw kw hp bn hr hrs yr "
    "yrs min mins mph x p b",
}))  # fmt: skip


def number_end(text: Text, start: size, kind: cython.pointer[u16]) -> size:
    end: size = digits_end(text, start)
    if is_digit(text, end + 1) and is_one_of(text, end, b"-/.:"):
        formatted: size = formatted_end(text, start, kind)
        if formatted:
            return formatted
    if end - start == 11 and 13 <= value_of(text, start, start + 2) <= 19 and value_of(text, end - 4, end):
        kind[0] = Kind.PHONE  # a mobile number in China, unless it is a round sum
        return end

    kind[0] = Kind.NUMBER
    end = decimal_end(text, start)
    if code_at(text, end) in (ord("%"), ord("‰")):
        return end + in_chinese(text, start, end)
    if code_at(text, end) == ord("'") and code_at(text, end + 1) == ord("s") and not is_cased(text, end + 2):
        return end + 2 if code_at(text, end - 1) == ord("0") else end  # the 80's
    if not is_cased(text, end):
        return end
    if is_one_of(text, end, b"eE") and is_one_of(text, end + 1, b"+-") and is_digit(text, end + 2):
        return digits_end(text, end + 2)
    stop: size = alphanumeric_end(text, end)
    suffix: u32 = SUFFIXES.get(text.cells, end, stop)
    if suffix == ENDING:
        return stop
    spelt_out: cython.bint = (
        stop - end > 2 and stop == letters_end(text, end) and class_at(text, stop - 1) == Class.LOWER
    )
    if (suffix == UNIT or spelt_out) and not in_chinese(text, start, stop):
        return end
    kind[0] = Kind.WORD
    return word_end(text, start, stop)


def phone_end(text: Text, start: size) -> size:
    """The end of an international number that begins with the plus sign at `start`, or 0."""
    end: size = start
    digits: size = 0
    while digits <= 15 and is_digit(text, end + 1) and (end == start or code_at(text, end) == ord("-")):
        stop: size = digits_end(text, end + 1)
        digits += stop - end - 1
        end = stop
    return end if 10 <= digits <= 15 and not is_digit(text, start - 1) else 0


def formatted_end(text: Text, start: size, kind: cython.pointer[u16]) -> size:
    """The end of a date, time, telephone number or code, or 0."""
    end: size
    if end := shape_end(text, start, DATES):
        kind[0] = Kind.DATE
    elif end := shape_end(text, start, TIMES):
        kind[0] = Kind.TIME
    elif end := shape_end(text, start, PHONES):
        kind[0] = Kind.PHONE
    elif end := shape_end(text, start, LOCAL_PHONES):
        kind[0] = Kind.PHONE
        if not value_of(text, end - 2, end) or in_chinese(text, start, end):
            return 0
    elif not in_chinese(text, start, start) and (end := shape_end(text, start, CODES)):
        kind[0] = Kind.NUMBER
    return end


def decimal_end(text: Text, start: size) -> size:
    """The end of `1,299.50`, `.5` or `2.10.3`. A comma counts only between groups of thousands."""
    end: size = digits_end(text, start)
    if 0 < end - start <= 3:
        while code_at(text, end) == ord(",") and digits_end(text, end + 1) == end + 4:
            end += 4
    while code_at(text, end) == ord(".") and is_digit(text, end + 1):
        end = digits_end(text, end + 1)
    while class_at(text, end) == Class.INVISIBLE:
        end += 1
        if class_at(text, end) != Class.INVISIBLE:
            end = digits_end(text, end)
    return end


def shape_end(text: Text, start: size, shapes: cython.p_const_char) -> size:
    """The end of the first of some shapes, given between spaces, that matches at `start`; or 0."""
    i: size = start  # or -1 once this shape has failed
    while True:
        field: cython.char = shapes[0]
        shapes += 1
        if field in (0, ord(" ")):
            if i > 0 and not (code_at(text, i) == ord(".") and is_digit(text, i + 1)):
                return i
            if not field:
                return 0
            i = start
        elif i < 0:
            continue
        elif field in b"-/.:":
            i = i + 1 if code_at(text, i) == cython.cast(u32, field) else -1
        else:
            end: size = digits_end(text, i)
            i = end if fits(text, i, end, field) else -1


def fits(text: Text, start: size, end: size, field: cython.char) -> cython.bint:
    digits: size = end - start
    if field <= ord("9"):
        return digits == field - ord("0")
    if field == ord("Y"):
        return digits == 4 and 1000 <= value_of(text, start, end) < 2200
    if not 1 <= digits <= 2:
        return False
    value: size = value_of(text, start, end)
    if field == ord("m"):
        return digits == 2 and value < 60
    if field == ord("h"):
        return value <= 24
    return 1 <= value <= (12 if field == ord("M") else 31)


def value_of(text: Text, start: size, end: size) -> size:
    """The number that a few digits spell."""
    value: size = 0
    i: size
    for i in range(start, end):
        value = 10 * value + code_at(text, i) - ord("0")
    return value
