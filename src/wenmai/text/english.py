"""Words in alphabets, cut as the English Web Treebank cuts them.

A word is a run of letters and digits. Some signs join it to the next run (`AT&T`, `e-mail`), a few stay
on its end (`Dr.`, `C++`), and clitics come off (`do n't`, `gon na`).
"""

import cython
from cython.cimports.wenmai.core.native import size, u32
from cython.cimports.wenmai.text.characters import Class, Text
from cython.cimports.wenmai.text.context import in_chinese
from cython.cimports.wenmai.text.english import Trait
from cython.cimports.wenmai.text.peek import (
    class_at,
    code_at,
    is_alphanumeric,
    is_blank,
    is_cased,
    is_digit,
    is_one_of,
    last_code,
    letters_end,
)
from cython.cimports.wenmai.text.tokens import Tokens
from cython.cimports.wenmai.text.wordlist import WordList

WORDS = cython.declare(WordList, WordList({
    Trait.TITLE: "mr mrs messrs mme mlle dr drs prof capt lt sgt cpl pvt cmdr supt vs cf viz e.g i.e eg ie",
    Trait.TITLE | Trait.CAPITALISED: "ms mt rev gen col maj adm gov sen sens rep reps pres hon fr ste",
    Trait.ABBREVIATION: "etc inc corp ltd co bros jr sr esq st ave blvd rd ft dept univ assn govt approx esp "
    "misc attn ext ect feb apr jul aug sep sept oct nov dec tue tues thu thur thurs fri yrs hrs mins lbs "
    "oz lb ibid al ph.d ed.d b.sc m.sc vol vols pp eds",
    Trait.CAPITALISED: "jan mar jun mon wed sat calif fla va ariz colo conn mich minn okla tenn wis ph ps",
    Trait.NUMBERING: "no nos fig figs eq ch chap sec para art op ca tel fax ref sun p b c d v",
    Trait.PREFIX: "e anti arch bi co counter cross de ex inter intra macro micro mid mini mis multi neo non "
    "over pan post pre pro pseudo psycho quasi re semi socio sub super trans tri ultra un uni vice",
    Trait.SUFFIX: "esque ish wise fold",
    Trait.CLITIC: "s m d ll re ve",
    Trait.ELIDED: "em til tis twas",
    Trait.SLASHED: "w/o w/out b/c b/t b/w n/a c/o a/c l/c i/o",
    Trait.OPENER: "the a an this that these those there here i we you he she it they my our your his her its "
    "their what when where which who why how if but however so then also although because after as in on at "
    "for some many most all please thanks thank let is are do does did can would",
    Trait.LINK: "the a an of to in on at by for from with and or but that as than is are was were",
    Trait.PREDICATE: "a an the not been going just because like so too my your all ok okay",
    Trait.SURE_OPENER: "this these there we it they please thank if however",
    Trait.CAPTION: "figure fig table step chapter section",
    Trait.GREETING: "dear hi hello hey",
    Trait.FAREWELL: "regards sincerely cheers thanks best",
    Trait.FUSED * 1: "its im hes shes thats theres heres whats",
    Trait.FUSED * 2: "dont doesnt didnt cant wont isnt arent wasnt werent hasnt havent hadnt aint couldnt "
    "wouldnt shouldnt ive youve weve theyve youre theyre youll theyll itll gonna wanna gotta outta "
    "lotta lemme gimme",
    Trait.FUSED * 3: "cannot",
}))  # fmt: skip


def word_end(text: Text, start: size, end: size) -> size:
    """The end of the word whose first run of letters and digits is `start:end`."""
    part: size = start
    while True:
        if end - 1 > start and is_negation(text, end - 1):
            return end - 1
        stop: size = joined_end(text, start, part, end) if is_alphanumeric(text, end + 1) else 0
        if not stop:
            break
        part, end = end + 1, stop

    sign: u32 = code_at(text, end)
    if sign == ord(".") and (stop := abbreviation_end(text, start, end)):
        return stop
    if sign == code_at(text, end + 1) == ord("+") != code_at(text, end + 2) and not is_cased(text, end + 2):
        return end + 2
    if sign == ord("#") and end - start == 1 and is_one_of(text, start, b"ABCDEFGJQcf"):
        return end + 1
    if sign == ord("$") and end - start <= 2 and class_at(text, end - 1) == Class.UPPER:
        return end + 1
    if sign in (ord("²"), ord("³")) and end - start <= 2:
        return end + 1
    if sign == ord("/") and end - start == 1 and code_at(text, start) == ord("w") and is_blank(text, end + 1):
        return end + 1
    return end - fused_length(text, start, end)


def fused_length(text: Text, start: size, end: size) -> size:
    """The length of the second word in `cannot` or `dont`, or 0."""
    traits: u32 = traits_of(text, start, end)
    if traits < Trait.FUSED or (end - start <= 3 and class_at(text, end - 1) == Class.UPPER):  # IM, ITS
        return 0
    if traits & Trait.OPENER and not traits_of(text, end + 1, letters_end(text, end + 1)) & Trait.PREDICATE:
        return 0  # "its tail", unlike "its a"
    return traits // Trait.FUSED


def clitic_end(text: Text, start: size) -> size:
    """The end of a token that begins with an apostrophe (`'s`, `'em`, `'90s`), or 0."""
    if not is_apostrophe(text, start):
        return 0
    end: size = alphanumeric_end(text, start + 1)
    if is_apostrophe(text, end) and not is_cased(text, end + 1) and not is_alphanumeric(text, start - 1):
        return 0  # a quotation
    if is_digit(text, start + 1) and is_digit(text, start + 2) and not is_alphanumeric(text, start - 1):
        return end if end == start + 3 or (end == start + 4 and code_at(text, start + 3) == ord("s")) else 0
    return end if traits_of(text, start + 1, end) & (Trait.CLITIC | Trait.ELIDED) else 0


def alphanumeric_end(text: Text, start: size) -> size:
    """The end of a run of cased letters and digits, with any accents and invisible characters in it."""
    end: size = start
    i: size = start
    while True:
        group: u32 = class_at(text, i)
        i += 1
        if (
            group in (Class.LOWER, Class.UPPER, Class.DIGIT, Class.MARK)
            or (group == Class.LETTER and code_at(text, i - 1) < 0x370)  # the modifier in Hawaiʻi
            or (group == Class.NUMERAL and ord("₀") <= code_at(text, i - 1) <= ord("₉"))
        ):
            end = i
        elif group != Class.INVISIBLE:
            return end


def traits_of(text: Text, start: size, end: size) -> u32:
    return WORDS.get(text.cells, start, end)


def token_traits(tokens: Tokens, i: size) -> u32:
    """The traits of a token, less any final period."""
    if not 0 <= i < tokens.count:
        return 0
    return WORDS.get(
        tokens.cells, tokens.spans[i].start, tokens.spans[i].end - (last_code(tokens, i) == ord("."))
    )


def joined_end(text: Text, start: size, part: size, sign: size) -> size:
    """The end of the run after a sign, if the sign joins it to the run `part:sign`; or 0."""
    if not is_one_of(text, sign, b"'`-._&/"):
        return 0
    code: u32 = code_at(text, sign)
    end: size = alphanumeric_end(text, sign + 1)
    before: size = sign - part
    after: size = end - sign - 1
    joins: cython.bint = True
    if is_apostrophe(text, sign):
        joins = is_cased(text, sign + 1) and not traits_of(text, sign + 1, end) & Trait.CLITIC
    elif code == ord("-"):
        acronym: cython.bint = before > 1 and class_at(text, sign - 1) == Class.UPPER != class_at(
            text, end - 1
        )
        joins = (
            (part == start and traits_of(text, start, sign) & Trait.PREFIX != 0 and not acronym)
            or traits_of(text, sign + 1, end) & Trait.SUFFIX != 0
            or in_chinese(text, start, end)
        )
    elif code == ord("."):
        if is_digit(text, sign + 1):
            joins = is_digit(text, sign - 1)  # v2.10.3
        elif (before == 1 and after == 1) or traits_of(text, start, end) & Trait.ABBREVIATION:
            joins = is_cased(text, sign - 1)  # U.S, Ph.D
        else:  # os.path.join; in English, two parts are likelier to be a missing space
            dotted: cython.bint = part > start or (code_at(text, end) == code and is_cased(text, end + 1))
            joins = class_at(text, sign + 1) == Class.LOWER and (dotted or in_chinese(text, start, end))
    elif code == ord("&"):
        joins = (
            before <= 3 and after <= 2 and class_at(text, sign - 1) == class_at(text, end - 1) != Class.DIGIT
        )
    elif code == ord("/"):
        joins = traits_of(text, start, end) & Trait.SLASHED != 0
    return end if joins else 0


def abbreviation_end(text: Text, start: size, dot: size) -> size:
    """`dot + 1` if the period belongs to the word before it, or 0."""
    if code_at(text, dot + 1) == code_at(text, dot + 2) == ord("."):
        return 0
    traits: u32 = traits_of(text, start, dot)
    capital: cython.bint = class_at(text, start) == Class.UPPER
    keeps: cython.bint
    if traits & Trait.NUMBERING and is_digit(text, dot + 1 + is_blank(text, dot + 1)):
        keeps = True
    elif traits & Trait.CAPITALISED:
        keeps = capital and class_at(text, dot - 1) == Class.LOWER
    elif dot - start == 1:  # an initial
        keeps = code_at(text, start) == ord("v") or (capital and code_at(text, start) != ord("I"))
        keeps = keeps and class_at(text, dot + 1) != Class.HAN and class_at(text, start - 1) != Class.HAN
    else:
        keeps = traits & (Trait.TITLE | Trait.ABBREVIATION) != 0 or (
            code_at(text, dot - 2) == ord(".") and is_cased(text, dot - 1)
        )
    return dot + 1 if keeps else 0


def is_apostrophe(text: Text, i: size) -> cython.bint:
    return code_at(text, i) in (ord("'"), ord("`"), ord("´"))


def is_negation(text: Text, i: size) -> cython.bint:
    """Whether `n't` begins here."""
    return (
        is_apostrophe(text, i + 1)
        and is_one_of(text, i, b"nN")
        and is_one_of(text, i + 2, b"tT")
        and letters_end(text, i + 2) == i + 3
    )
