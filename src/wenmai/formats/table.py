"""What spreadsheets do to a list: separators, quoting, and a header with perhaps a title above it."""

import csv
import re
from typing import NamedTuple

# The tags of jieba, ICTCLAS, UD and the treebanks, and the usual names of entities.
KNOWN_TAG = re.compile(
    r"[a-z]|[abdmnrtvz]g|a[dn]|df|mq|n(r|rt|rfg|s|t|w|x|z)|r[rz]|u[djglvz]|v[dinq]|eng|[ABDMNRTVY]g"
    r"|ADJ|AD[PV]|AUX|[CS]CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SYM|VERB|NNP?S?|N[RSTZ]|V[BV]|JJ|RB"
    r"|PER|PERSON|LOC|ORG|GPE|MISC|PRODUCT|BRAND|EVENT|FOOD|TIME|DATE"
)
_NAMES = {
    "word": "word words token tokens form term terms phrase char character text entry name entity keyword "
    "词 词语 词汇 词条 单词 字 字符 术语 名称 实体 关键词 詞 詞語 詞彙 詞條 單詞 術語 名稱",
    "frequency": "frequency freq count weight 词频 频率 频次 频数 次数 权重 詞頻 頻率 頻次 次數 權重",
    "tag": "tag tags pos upos xpos label labels ner nertag postag partofspeech bio chunk type category "
    "词性 标签 标注 类别 类型 詞性 標籤 標註 類別 類型",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_QUOTED = re.compile(r'"([^"]|"")+"')
_MOST_TITLE_LINES = 5


class Header(NamedTuple):
    """A row of column names."""

    line: int  # counted from 1, so also the number of lines before the data
    separator: str
    roles: list[str | None]  # "word", "frequency", "tag" or None, for each column


def header_of(lines: list[str]) -> Header | None:
    """The header, if a row names a column of words and another, and only a title is above it."""
    for separator in "\t,; ":
        below_data = False
        for number, line in enumerate(lines[: _MOST_TITLE_LINES + 1], 1):
            cells = cells_of(line, separator)
            roles = list(map(_role_of, cells))
            names = len(set(roles) - {None}) if "word" in roles else 0
            # Two names may be data, such as the phrase `word count`. Three are a header wherever they stand.
            plain = separator != " " or all(roles)
            if plain and (names == 3 or (names == 2 and not below_data)):
                return Header(number, separator, roles)
            below_data |= sum(map(bool, cells)) > 1
    return None


def _role_of(name: str) -> str | None:
    """What a column of this name holds."""
    letters = "".join(filter(str.isalpha, name[:30].lower()))
    return _ROLES.get(letters) if name[-1:].isalpha() and "/" not in name else None


def is_quoted(lines: list[str]) -> bool:
    """Whether the quotation marks in rows with tabs are a spreadsheet's, and not the text's own."""
    rows = (line for line in lines if '"' in line and "\t" in line)
    return all(_QUOTED.fullmatch(cell) for row in rows for cell in row.split("\t") if '"' in cell)


def cells_of(line: str, separator: str, quoting: bool = True) -> list[str]:
    """The stripped cells of a row. The separator " " is any run of white space."""
    if separator == " ":
        return line.split()
    cells = line.split(separator)
    if quoting and '"' in line:
        try:
            quoted = next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
        except csv.Error:
            pass  # a quotation mark that is itself a word
        else:
            # Two such words can look like one quoted cell, but no cell holds a tab.
            cells = cells if any("\t" in cell for cell in quoted) else quoted
    return [cell.strip() for cell in cells]
