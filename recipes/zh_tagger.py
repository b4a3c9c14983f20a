"""Build the Chinese tagger from GSD, in both cuts, and from model-labelled raw text. Run zh_lexicon.py first.

GSD is all encyclopaedia. It has hardly a question or a predicate adjective, and to it most nouns of one
character are suffixes. `advice` makes up for that while the teacher labels other genres.
"""

import random
import re
from collections import Counter
from functools import cache

import zh_dictionaries as dictionaries
import zh_names
import zh_text
from zh_teaching import FIRMLY, SMALL, lean, publish, steered
from zh_treebank import Sentence, recut, treebank

from wenmai import Corpus, Tagger, window
from wenmai.labelling.stock.chinese import TAGS
from wenmai.text.characters import fold

TEACHER = [
    *TAGS.templates,
    *window("phrase.guess[0]", -1, 1),
    *window("lower.c64[0] lower.c64[1]", -1, 0),
    *window("norm[0] lower.c64[1]", -1, 0),
    *window("lower.c64[0] norm[1]", -1, 0),
    *window("lower.jieba[0] lower.jieba[1] lower.jieba[2]", -2, 0),
    "norm[-1] norm[1]",
    "norm[0] lower.guess[2]",
    "lower.guess[-2] norm[0]",
    "norm[0] position[0]",
    "norm[0] remaining[0]",
    "prefix1.jieba[0] suffix1.jieba[0] length[0]",
]
SENTENCES = {"wikipedia": 16_000, "everyday": 40_000, "news": 9_000, "formal": 3_000, "technical": 6_000}

PARTICLES = {"的", "地", "得", "之", "了", "着", "过", "的话", "而已", "似的", "罢了"}
FINAL_PARTICLES = set("吗吧呢啊呀啦嘛么哦噢喔哟呗哇咯喽")
INTERJECTION = re.compile("[啊哦噢喔嗯唉哎呀哟哇嘿嗨喂哈呵嘻哼咦呃嘘]+")
PRONOUN = re.compile("[我你您他她它咱]们?|[这那哪][里儿]|谁|啥|什么|大家|自己|别人")
DEGREE = {
    "很",
    "太",
    "真",
    "挺",
    "非常",
    "十分",
    "特别",
    "比较",
    "有点",
    "有点儿",
    "这么",
    "那么",
    "更",
    "最",
}
NEGATIONS = {"没", "别"}
JIEBA = {"a": "ADJ", "z": "ADJ", "d": "ADV", "n": "NOUN", "v": "VERB"}
SENSES = {"a": "ADJ", "n": "NOUN", "v": "VERB", "q": "NOUN"}


def build(gold: list[Sentence]) -> Tagger:
    """The bundled model."""
    fine, coarse = [sentence.tagged() for sentence in gold], [recut(sentence) for sentence in gold]
    complete = [sentence.tagged() for sentence in coarse if all(sentence.tags)]
    teacher = Tagger.train(fine, auxiliary=[Corpus(complete, share=0.5)], templates=TEACHER, epochs=12)
    completed = [complete_tags(teacher, sentence) for sentence in coarse]
    raw = [
        label(teacher, words)
        for genre, count in SENTENCES.items()
        for words in zh_text.cut(zh_text.sentences(genre)[:count])
    ]
    raw += [label_planted(teacher, *example) for example in zh_names.planted(12_000)]
    raw += [label(teacher, words) for words in exclaimed(600)]
    finely = zh_text.cut(zh_text.sentences("wikipedia")[-SENTENCES["wikipedia"] :], finely=True)
    raw += [list(zip(words, teacher(words), strict=True)) for words in finely]
    auxiliary = [Corpus(completed, share=0.5), Corpus(raw, weight=0.3, share=0.25)]
    return lean(Tagger.train(fine, auxiliary=auxiliary, epochs=12, **SMALL))


def complete_tags(teacher: Tagger, sentence: Sentence) -> list[tuple[str, str]]:
    """The projected tags, with the teacher's in their gaps."""
    bonuses = [{tag: FIRMLY} if tag else advice(fold(word)) for word, tag in sentence.tagged()]
    return list(zip(sentence.words, steered(teacher, sentence.words, bonuses), strict=True))


def exclaimed(count: int) -> list[list[str]]:
    """Everyday sentences, each after one of the dictionary's interjections: the open text has few."""
    chance = random.Random(0)
    cries = [word for word in dictionaries.glosses() if INTERJECTION.fullmatch(word)]
    sentences = zh_text.cut(zh_text.sentences("everyday")[:count])
    return [[chance.choice(cries), chance.choice("，，！"), *words] for words in sentences]


def label_planted(teacher: Tagger, words: list[str], places: range, person: bool) -> list[tuple[str, str]]:
    """The tags of a sentence from `zh_names.planted`. The head of a term is its last word."""
    return label(teacher, words, {places[-1]: "PROPN" if person else "NOUN"})


def label(teacher: Tagger, words: list[str], known: dict[int, str] | None = None) -> list[tuple[str, str]]:
    """Model-labelled tags for words that the bundled segmenter cut. Some positions' tags may be `known`."""
    keys = ["", *map(fold, words), ""]
    around = list(zip(keys, keys[1:], keys[2:], strict=False))
    bonuses = [advice_between(*three) for three in around]
    for position, tag in (known or {}).items():
        bonuses[position] = {tag: FIRMLY}
    tags = steered(teacher, words, bonuses)  # INTJ is not among the treebank's tags, or the teacher's
    cries = [not before.isalnum() and INTERJECTION.fullmatch(key) for before, key, _ in around]
    return [(word, "INTJ" if cry else tag) for word, tag, cry in zip(words, tags, cries, strict=True)]


def advice_between(before: str, key: str, after: str) -> dict[str, float]:
    """The bonuses for a word, with those that its neighbours decide."""
    if key in FINAL_PARTICLES and before.isalnum():
        return {"PART": FIRMLY}
    sense = dictionaries.senses().get(after, "")
    if (key in NEGATIONS and sense.startswith("v")) or (key in DEGREE and sense.startswith("a")):
        return {"ADV": FIRMLY}
    bonuses = advice(key)
    return bonuses | {"ADJ": bonuses["ADJ"] + 3} if before in DEGREE and "ADJ" in bonuses else bonuses


@cache
def advice(key: str) -> dict[str, float]:
    """Bonuses for a free-standing word, which is never an affix. They are slight if the treebank knows it."""
    if PRONOUN.fullmatch(key):
        return {"PRON": FIRMLY}
    bonuses: Counter[str] = Counter() if key in PARTICLES else Counter(PART=-FIRMLY)
    if free_uses()[key] < 10 and not key.isascii():
        tag = dictionaries.jieba().get(key, ("", 0))[0]
        if tag in JIEBA:
            bonuses[JIEBA[tag]] += 2
        for letter, amount in zip(dictionaries.senses().get(key, ""), (2, 1), strict=False):
            if letter in SENSES:
                bonuses[SENSES[letter]] += amount
    if len(key) > 1 and dictionaries.is_common(key):
        bonuses["PROPN"] -= 3
    return dict(bonuses)


@cache
def free_uses() -> Counter[str]:
    """How often each word is in the treebank other than as an affix or a name."""
    pairs = (pair for sentence in treebank("train") for pair in sentence.tagged())
    return Counter(fold(word) for word, tag in pairs if tag not in ("PART", "PROPN"))


if __name__ == "__main__":
    tagger = build(treebank("train"))
    report = tagger.evaluate([sentence.tagged() for sentence in treebank("dev")])
    publish(tagger, {"ud-gsdsimp dev, UPOS on gold tokens": round(100 * report.f1, 2)})
