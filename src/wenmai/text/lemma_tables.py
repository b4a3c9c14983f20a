"""What a lemmatizer knows, and how it is counted from examples and a dictionary.

A *rule* swaps one ending for another, and is written `ies>y`. A *casing* is how a lemma is spelt, given how
its word is. Both are learnt from distinct words, not running text: new words behave like rare ones.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from operator import eq
from typing import Any, Self

from wenmai.core.errors import require
from wenmai.text.tagsets import INFLECTED, PLAIN

Example = tuple[str, str, str, str]  # word, UPOS, lemma, and Penn tag or ""

LONGEST_ENDING = 5
SHORTEST_STEM = 2
PRODUCTIVE = 3  # a rule must explain this many words
GROUPED = re.compile(r"\d{1,3}(,\d{3})+(\.\d+)?")
CASINGS: dict[str, Callable[[str], str]] = {
    "keep": str,
    "lower": str.lower,
    "title": str.capitalize,
    "ungrouped": lambda word: word.replace(",", ""),
}


@dataclass
class Tables:
    """A *class* is a part of speech, alone or with a Penn tag: `VERB` or `VERB VBD`."""

    forms: dict[str, dict[str, str]] = field(default_factory=dict)  # class, key: lemma in training
    irregular: dict[str, dict[str, str]] = field(default_factory=dict)  # pos, word: lemma in the dictionary
    lemmas: dict[str, dict[str, int]] = field(default_factory=dict)  # pos, lemma in lower case: count
    capitals: dict[str, dict[str, str]] = field(default_factory=dict)  # pos, the same: its own spelling
    rules: dict[str, dict[str, dict[str, int]]] = field(default_factory=dict)  # class, ending, rule: count
    casings: dict[str, str] = field(default_factory=dict)  # pos and shape, with " new" for unlisted lemmas
    usual: dict[str, str] = field(default_factory=dict)  # word: pos
    guesses: dict[str, str] = field(default_factory=dict)  # shape and ending: pos

    def checked(self) -> Self:
        """Itself, if every table has the right types and values."""
        _leaves([self.forms, self.irregular, self.capitals], 2, str)
        _leaves([self.usual, self.guesses], 1, str)
        require(set(_leaves([self.casings], 1, str)) <= CASINGS.keys(), "a casing is unknown")
        require(min(_leaves([self.lemmas], 2, int), default=0) >= 0, "a lemma's count is negative")
        require(min(_leaves([self.rules], 3, int), default=1) > 0, "a rule's count is not positive")
        return self

    def key(self, word: str, pos: str, tag: str) -> str:
        """The spelling that `forms` lists a word under. Case is dropped only where lemmas drop it."""
        return CASINGS[self.casings.get(_style(word, pos, tag), "keep")](plain(word))

    def irregular_lemma(self, word: str, pos: str) -> str | None:
        """The dictionary's lemma for an irregular form, or for a compound that ends in one: `re-ran`."""
        forms = self.irregular.get(pos, {})
        start, hyphen, last = word.rpartition("-")
        return forms.get(word) or (start + hyphen + forms[last] if last in forms else None)

    def proposals(self, word: str, pos: str, tag: str) -> dict[str, float]:
        """P(lemma | ending) for a word in lower case. Each longer ending is smoothed by the last."""
        chances = {word: 1.0}
        for name in (pos, f"{pos} {tag}"):
            endings = self.rules.get(name, {})
            for ending in reversed(ending_keys(word)):
                counts = {_apply(rule, word): n for rule, n in endings.get(ending, {}).items()}
                counts.pop("", None)
                total = sum(counts.values()) + 1
                chances = {x: (counts.get(x, 0) + chances.get(x, 0)) / total for x in chances | counts}
        return chances

    def cased(self, lemma: str, word: str, pos: str, tag: str) -> str:
        """A lemma in lower case, spelt after its word, or as the dictionary has it if that is in doubt."""
        style = _style(word, pos, tag) + ("" if lemma in self.lemmas.get(pos, ()) else " new")
        casing, word = self.casings.get(style, "keep"), plain(word)
        if (casing != "keep" or word.islower()) and lemma in self.capitals.get(pos, ()):
            return self.capitals[pos][lemma]
        if lemma != word.lower():
            shared = _shared(map(str.lower, word), lemma)
            word = word[:shared] + (lemma[shared:].upper() if word.isupper() else lemma[shared:])
        return CASINGS[casing](word)


def plain(word: str) -> str:
    """The word with straight apostrophes."""
    return word.replace("’", "'")


def shape_of(word: str) -> str:
    """The pattern of capitals or digits that a casing is learnt for."""
    if not word.replace("-", "").replace("'", "").replace("’", "").isalpha():
        return "grouped" if GROUPED.fullmatch(word) else "other"
    if word.islower():
        return "lower"
    return "title" if word == word.capitalize() else "upper" if word.isupper() else "mixed"


def _style(word: str, pos: str, tag: str) -> str:
    """The key of `casings`. Any word of a name is cased as a name: United/ADJ/NNP."""
    return f"{'PROPN' if tag.startswith('NNP') else pos} {shape_of(word)}"


def ending_keys(word: str) -> list[str]:
    """The word's endings, from the longest to the empty one."""
    return [word[len(word) - n :] for n in range(min(len(word), LONGEST_ENDING), -1, -1)]


def learn(examples: list[Example], dictionary: Mapping[tuple[str, str, str], int]) -> Tables:
    """Count every table."""
    tables = Tables()
    seen: Counter[Example] = Counter((plain(word), pos, lemma, tag) for word, pos, lemma, tag in examples)
    kinds = dict.fromkeys((word.lower(), pos, lemma.lower()) for word, pos, lemma, _ in seen)
    uses = Counter((pos, _rule(word, lemma)) for word, pos, lemma in kinds)
    productive = {use for use, n in uses.items() if use[1] == ">" or (use[1] and n >= PRODUCTIVE)}
    seen = _without_slips(seen, productive, dictionary)
    _learn_dictionary(tables, seen, dictionary)
    tables.casings = _casings(seen, dictionary)
    tables.rules = _rules(seen, productive)
    tables.forms = _forms(seen, tables)
    tables.usual = _usual(seen)
    rare = [(word, pos) for (word, pos, _, _), n in seen.items() if n <= 2]
    endings = ((f"{shape_of(w)} {end}", pos, 1) for w, pos in rare for end in ending_keys(w.lower())[-4:])
    tables.guesses = _winners(endings, least=2)
    return tables


def _without_slips(
    seen: Counter[Example], productive: set[tuple[str, str]], dictionary: Mapping[tuple[str, str, str], int]
) -> Counter[Example]:
    """Drop a treebank's one-off corrections of real words, such as `their` with the lemma `there`.

    A rare lemma goes too if the dictionary lacks it, yet has the word.
    """
    real = {word.lower() for word, _, _ in dictionary} | {lemma.lower() for _, _, lemma, _ in seen}
    explained = {(text.lower(), pos) for word, pos, lemma in dictionary for text in (word, lemma)}
    pairs: Counter[tuple[str, str]] = Counter()
    for (word, _, lemma, _), n in seen.items():
        pairs[word.lower(), lemma.lower()] += n

    def sound(word: str, pos: str, lemma: str) -> bool:
        if lemma != word and (word, pos) in explained and (lemma, pos) not in explained:
            return pairs[word, lemma] > 5
        regular = word == lemma or (pos, _rule(word, lemma)) in productive
        return regular or word not in real or pairs[word, lemma] > 1 or (word, pos, lemma) in dictionary

    return Counter({x: n for x, n in seen.items() if sound(x[0].lower(), x[1], x[2].lower())})


def _learn_dictionary(
    tables: Tables, seen: Counter[Example], dictionary: Mapping[tuple[str, str, str], int]
) -> None:
    entries = [(pos, lemma, n) for (_, pos, lemma), n in dictionary.items()]
    entries += [(pos, lemma, n) for (_, pos, lemma, _), n in seen.items()]
    for pos, lemma, n in entries:
        counts = tables.lemmas.setdefault(pos, {})
        counts[lemma.lower()] = counts.get(lemma.lower(), 0) + n
    for pos, counts in tables.lemmas.items():
        spellings = _winners((lemma.lower(), lemma, n + 1) for p, lemma, n in entries if p == pos)
        tables.capitals[pos] = {key: lemma for key, lemma in spellings.items() if key != lemma}
        forms = [(word.lower(), lemma.lower()) for word, p, lemma in dictionary if p == pos]
        tables.irregular[pos] = _winners((w, lemma, counts[lemma] + 1) for w, lemma in forms if w != lemma)


def _casings(seen: Counter[Example], dictionary: Mapping[tuple[str, str, str], int]) -> dict[str, str]:
    listed = {(pos, lemma.lower()) for _, pos, lemma in dictionary}
    listed |= {(pos, lemma.lower()) for word, pos, lemma, _ in seen if word.islower()}
    return _winners(
        (_style(word, pos, tag) + suffix, name, 1)
        for word, pos, lemma, tag in seen
        for name, casing in CASINGS.items()
        if casing(word)[:4] == lemma[:4] or casing(word).startswith(lemma)
        for suffix in ([""] if (pos, lemma.lower()) in listed else ["", " new"])
    )


def _rules(seen: Counter[Example], productive: set[tuple[str, str]]) -> dict[str, dict[str, dict[str, int]]]:
    counts: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    inflecting = {pos for pos, rule in productive if rule != ">"}
    kinds = dict.fromkeys(
        (name, word.lower(), rule)
        for word, pos, lemma, tag in seen
        if pos in inflecting and (pos, rule := _rule(word.lower(), lemma.lower())) in productive
        for name in ([pos, f"{pos} {tag}"] if tag in PLAIN | INFLECTED else [pos])
    )
    for name, word, rule in kinds:
        for ending in ending_keys(word):
            counts[name][ending][rule] += 1
    # Where all the words with an ending agree, its longer endings have nothing to add.
    return {
        name: {end: dict(rules) for end, rules in endings.items() if not end or len(endings[end[1:]]) > 1}
        for name, endings in counts.items()
    }


def _forms(seen: Counter[Example], tables: Tables) -> dict[str, dict[str, str]]:
    """The commonest lemma of each key. A tag's table lists only the keys that the tag could change."""
    votes: defaultdict[str, list[tuple[str, str, int]]] = defaultdict(list)
    for (word, pos, lemma, tag), n in seen.items():
        for name in [pos, f"{pos} {tag}"] if tag else [pos]:
            votes[name].append((tables.key(word, pos, tag), lemma, n))
    forms = {name: _winners(ballots) for name, ballots in votes.items()}
    for name, table in forms.items():
        pos, _, tag = name.partition(" ")
        if tag:
            forms[name] = {
                key: lemma
                for key, lemma in table.items()
                if lemma != forms[pos][key] or tag in (INFLECTED if lemma.lower() == key.lower() else PLAIN)
            }
    return forms


def _usual(seen: Counter[Example]) -> dict[str, str]:
    """Each word's commonest part of speech, under its lower case unless its capitals change it."""
    exact = _winners((word, pos, n) for (word, pos, _, _), n in seen.items())
    lower = _winners((word.lower(), pos, n) for (word, pos, _, _), n in seen.items())
    lower |= {word: pos for word, pos in exact.items() if word in lower}
    return lower | {word: pos for word, pos in exact.items() if pos != lower[word.lower()]}


def _rule(word: str, lemma: str) -> str:
    """The rule that makes the lemma, or "" if the word is not a stem with an ending."""
    shared = _shared(word, lemma)
    inflected = shared >= SHORTEST_STEM and word[shared:].lstrip("'").isalpha()
    return f"{word[shared:]}>{lemma[shared:]}" if inflected or word == lemma else ""


def _shared(word: Iterable[str], lemma: str) -> int:
    """How many letters the two have in common at the start."""
    return sum(takewhile(bool, map(eq, word, lemma)))


def _apply(rule: str, word: str) -> str:
    """The lemma that a rule makes, or "" if it does not fit."""
    old, _, new = rule.partition(">")
    fits = word.endswith(old) and (not old or len(word) - len(old) >= SHORTEST_STEM)
    return word.removesuffix(old) + new if fits else ""


def _winners(ballots: Iterable[tuple[str, str, int]], least: int = 0) -> dict[str, str]:
    """For each key, the value with most votes, if it has `least`. The first one wins a tie."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, value, n in ballots:
        votes[key][value] += n
    best = {key: counts.most_common(1)[0] for key, counts in votes.items()}
    return {key: value for key, (value, n) in best.items() if n >= least}


def _leaves(values: list[Any], depth: int, kind: type) -> list[Any]:
    """The values under `depth` levels of dicts, which must all be of one kind."""
    for _ in range(depth):
        require(set(map(type, values)) <= {dict}, "a table is not a dict")
        values = [value for table in values for value in table.values()]
    require(set(map(type, values)) <= {kind}, f"a table holds something other than {kind.__name__}")
    return values
