"""Names and terms to put into training sentences, so that the models meet many more than the treebank has.

Most people's names and many product words are in no dictionary. Names spliced from listed ones, and terms too
rare for the lexicon, teach the models to tell the two apart by their characters and their context.
"""

import random
import re
from collections.abc import Iterator
from functools import cache

import zh_dictionaries as dictionaries
import zh_text

import wenmai

PEOPLE = {"他", "她", "汤姆", "玛丽"}  # words that any person's name can replace
_HAN_WORD = re.compile("[一-鿿]{2,12}")
_DISTRICT = re.compile(".{2,3}[省市县区镇乡村]")
_BODY = re.compile(
    "(?:公司|集团|银行|大学|学院|中学|政府|法院|[委协学总工]会|委员会|研究[所院]|[部局厅委队社台厂团])$"
)


@cache
def names() -> dict[str, list[str]]:
    """Names of each type, listed or spliced from listed ones."""
    chance = random.Random(0)
    listed = {kind: _listed(kind) for kind in ("PER", "LOC", "ORG")}
    districts = [word for word in _terms("diming") if _DISTRICT.fullmatch(word)]
    places = [word for word in listed["LOC"] if dictionaries.jieba().get(word, ("", 0))[1] > 300]
    bodies = []
    for word, (tag, _) in dictionaries.jieba().items():
        if tag == "nt" and _BODY.search(word) and len(word) > 4:
            first, *rest = wenmai.cut(word)
            if rest and dictionaries.names().get(first) == "LOC":
                bodies += [word, chance.choice(places) + "".join(rest)]
    return {
        "PER": chance.sample(listed["PER"], 1000) + list(_spliced_people(chance, listed["PER"], 5000)),
        "LOC": listed["LOC"] + chance.sample(districts, 2000),
        "ORG": listed["ORG"] + bodies,
    }


def planted(count: int) -> Iterator[tuple[list[str], range, bool]]:
    """Raw sentences with one word replaced: the words, where the new ones are, and whether they are a name.

    A person's name replaces another person. A food, an animal or a technical term replaces a plain noun.
    """
    chance, lexicon = random.Random(0), wenmai.load("zh/lexicon")
    terms = [
        word for domain in ("food", "animal", "medical", "IT") for word in _terms(domain) if len(word) < 6
    ]
    rare = [word for word, (tag, _) in dictionaries.jieba().items() if tag == "n" and len(word) in (2, 3)]
    terms += [word for word in rare if word not in lexicon]
    terms = [term for term in terms if not any(map(_is_name, wenmai.cut(term)))]
    texts = zh_text.sentences("everyday")[-count:] + zh_text.sentences("news")[-count // 8 :]
    for words in zh_text.cut(texts):
        people = [i for i, word in enumerate(words) if word in PEOPLE]
        nouns = [i for i, word in enumerate(words) if len(word) > 1 and lexicon[word].get("guess") == "NOUN!"]
        person = bool(people) and (not nouns or chance.random() < 0.5)
        if slots := people if person else nouns:
            slot = chance.choice(slots)
            new = [chance.choice(names()["PER"])] if person else wenmai.cut(chance.choice(terms))
            yield [*words[:slot], *new, *words[slot + 1 :]], range(slot, slot + len(new)), person


def _spliced_people(chance: random.Random, listed: list[str], count: int) -> Iterator[str]:
    """Surnames with other people's given names, and halves of two foreign names."""
    lexicon = wenmai.load("zh/lexicon")
    roles = {word: [lexicon[letter].get("role", "") for letter in word] for word in _terms("lishimingren")}
    native = [word for word, role in roles.items() if len(word) < 4 and role[0].startswith("surname")]
    foreign = [
        word for word in listed if all("foreign" in lexicon[letter].get("role", "") for letter in word)
    ]
    for _ in range(count):
        if chance.random() < 0.7:
            yield chance.choice(native)[0] + chance.choice(native)[1:]
        else:
            yield chance.choice(foreign)[:2] + chance.choice(foreign)[-chance.randint(1, 2) :]


def _is_name(word: str) -> bool:
    return len(word) > 1 and dictionaries.names().get(word) in ("PER", "LOC", "ORG")


def _listed(kind: str) -> list[str]:
    return [word for word, said in dictionaries.names().items() if said == kind and _HAN_WORD.fullmatch(word)]


def _terms(domain: str) -> list[str]:
    return [
        word
        for word, (name, _) in dictionaries.domains().items()
        if name == domain and _HAN_WORD.fullmatch(word)
    ]
