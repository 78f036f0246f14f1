"""What jieba's data files say about a word: its part of speech, and how rare it is."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from newstag.compiled import compiled_step
from newstag.datatypes.analysis import Kind, Kinds
from newstag.datatypes.matrix import Bools
from newstag.text.arrays.characters import Codes, decode, encode
from newstag.text.arrays.spans import hash_words
from newstag.text.arrays.table import Hashes, Table
from newstag.text.arrays.wordfiles import Lines, package_file, read_dictionary
from newstag.text.lists.wordlists import own_stopwords
from newstag.text.news.names import LONG_SURNAMES, SURNAMES

UNKNOWN = 255

_TAGS = {
    Kind.STOP: "c e o p r rg rr rz u ud ug uj ul uv uz y",
    Kind.NUMBER: "q",
    Kind.OTHER: "d df dg f i m mg mq t tg z",
    Kind.MODIFIER: "a ad ag b s",
    Kind.VERB: "v vd vg vi vq",
    Kind.ACTION: "an l vn",
    Kind.NAME: "j ns nt nz",
    Kind.PERSON: "nr nrfg nrt",
}
KIND_OF_TAG = {tag: kind for kind, tags in _TAGS.items() for tag in tags.split()}

_NUMERALS = "〇零一二三四五六七八九十百千万亿两几半第"
_STARTS_QUANTITY = _NUMERALS + "点星礼周数上近"
_QUANTITY = re.compile(
    f"(?:百分之|星期|礼拜|周|[数上近])?[{_NUMERALS}点]+[多余]?"
    "(?:[年月日号时分秒天周岁元角个位名人次条件家只张台辆部种项场份倍成届期批层米吨斤度起例户套款步类轮座大所支篇本间片句笔]"
    "|年[代前来级]?|月份|个?[多]?月|季度|分钟|个?小时|公[里斤顷]|[美欧日港]元|平方.*|分之.*)?[多余]?"
    "|(?:星期|周)[日天]|百分点|百分之"
)
# The other single characters among the stop words also occur in names: 张若昀, 向华强.
_PARTICLES = (
    "的了着著是在和与及或而但且并也都就还又很把被让给对从为吗呢吧啊呀嘛啦么我你您他她它们这那此其各每某个些等"
    "说称到将已不没有第"
)


def jieba_dictionary() -> Iterator[Lines]:
    return read_dictionary(package_file("jieba", "dict.txt"))


@cache
def word_kinds() -> Table[np.uint8]:
    """By the hash of a word's folded text; UNKNOWN for a word that is not in the dictionary."""
    hashes, kinds = zip(_own_words(), *map(_tagged, jieba_dictionary()), strict=True)
    return Table(np.concatenate(hashes), np.concatenate(kinds), UNKNOWN)


@cache
def background_idf() -> Table[np.float64]:
    """A word that is not in jieba's table gets the median, as it does from jieba."""
    parts = [
        (_hash_folded(words), np.array(idf, dtype=np.float64)) for words, idf in _idf_columns()
    ]
    hashes, idf = map(np.concatenate, zip(*parts, strict=True))
    return Table(hashes, idf, float(np.median(idf)))


def among(characters: str, codes: Codes) -> Bools:
    return members(characters).take(codes, mode="clip")


@cache
def members(characters: str) -> Bools:
    codes = encode(characters)
    table = np.zeros(codes.max() + 2, dtype=np.bool_)
    table[codes] = True
    return table


@compiled_step
def is_among(table: Bools, code: int) -> bool:
    """For a table from `members`."""
    return bool(table[min(code, len(table) - 1)])


def _idf_columns() -> Iterator[tuple[list[str], list[str]]]:
    """A part of the file at a time: all of its fields at once would take 50 MB."""
    with package_file("jieba", "analyse/idf.txt").open(encoding="utf-8") as file:
        while text := file.read(50_000) + file.readline():
            fields = text.split()
            yield fields[::2], fields[1::2]


@cache
def _kinds_of_tags() -> Table[np.uint8]:
    kinds = np.array(list(KIND_OF_TAG.values()), np.uint8)
    return Table(hash_words(list(KIND_OF_TAG)), kinds, Kind.NOUN)


def _tagged(lines: Lines) -> tuple[Hashes, Kinds]:
    kinds = _kinds_of_tags().get(lines.tags)
    counting = among(_STARTS_QUANTITY, lines.codes.take(lines.starts))
    text = decode(lines.codes)
    for line in np.flatnonzero(counting & (kinds == Kind.OTHER.value)).tolist():
        if _QUANTITY.fullmatch(text, lines.starts.item(line), lines.ends.item(line)):
            kinds[line] = Kind.NUMBER
    single = lines.ends - lines.starts == 1
    kinds[single] = np.where(kinds[single] <= Kind.OTHER, Kind.WEAK, Kind.CHARACTER)
    return lines.words, kinds


def _own_words() -> tuple[Hashes, Kinds]:
    """These come first, so they overrule the dictionary."""
    kinds = dict.fromkeys([*SURNAMES, *LONG_SURNAMES.split()], Kind.CHARACTER)
    kinds |= {word: Kind.WEAK if len(word) == 1 else Kind.STOP for word in own_stopwords()}
    kinds |= dict.fromkeys(_PARTICLES, Kind.STOP) | dict.fromkeys(_NUMERALS, Kind.WEAK)
    return hash_words(list(kinds)), np.array(list(kinds.values()), dtype=np.uint8)


def _hash_folded(words: list[str]) -> Hashes:
    """Only the case: the dictionary's few traditional words must not overrule simplified ones."""
    return hash_words([word.lower() for word in words] if min(words) < "\x7f" else words)
