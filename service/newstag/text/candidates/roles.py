"""The parts that each word can play in a compound, one bit for each."""

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.analysis import Kind
from newstag.datatypes.forms import Form
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import DIGIT, HAN, Bytes, Codes
from newstag.text.arrays.spans import span_hash
from newstag.text.arrays.table import Hashes, Marks, is_marked, slot_of
from newstag.text.candidates.patterns import roles_by_character, roles_by_form
from newstag.text.candidates.vocabulary import vocabulary
from newstag.text.candidates.words import RARE, Words
from newstag.text.news.names import FOREIGN
from newstag.text.news.tokens import Text

WORD = 1 << 0  # any that can be in a compound
NAME, EVERYDAY_NAME, PERSON = 1 << 1, 1 << 2, 1 << 3  # 青岚, 北京
SPECIFIC, GENERIC, ACTION, RARE_NOUN = 1 << 4, 1 << 5, 1 << 6, 1 << 7
VERB, MODIFIER = 1 << 8, 1 << 9  # no everyday verb
PREFIX, SUFFIX = 1 << 10, 1 << 11  # 反, 案
BODY, BODY_SUFFIX, IN_A_BODY = 1 << 12, 1 << 13, 1 << 14  # 大学, 局, 省
NATIONAL, POSTED, DIRECTION, COLLEGE = 1 << 15, 1 << 16, 1 << 17, 1 << 18  # 国家, 驻, 南方, 学院
LATIN, LETTERS, CAPITALS, CODE = 1 << 19, 1 << 20, 1 << 21, 1 << 22  # iPhone, x, Pro, 16
CHARACTER, DASHED, SOUND = 1 << 23, 1 << 24, 1 << 25  # 歼, 歼-, 皮埃尔
DIGITS, COUNT, NUMERAL, MARK = 1 << 26, 1 << 27, 1 << 28, 1 << 29  # 12, 三只, 六, 号
UNIT, COUNTED = 1 << 30, 1 << 31  # 元, and a noun that is no unit

NAMES = NAME | EVERYDAY_NAME
SOLID = NAME | SPECIFIC | GENERIC
NOUN = SOLID | EVERYDAY_NAME | ACTION
OF_A_BODY = NOUN | MODIFIER | PERSON | IN_A_BODY
MODEL = LETTERS | CODE

# Logarithms of probabilities.
_SELDOM_ALONE = -10.5  # of a character such as 歼 or 轰
_EVERYDAY = -9.7  # of a word such as 保持 or 北京

_BY_FORM = roles_by_form(
    {
        NAME: [Form.NAME, Form.COINAGE],
        PERSON: [Form.PERSON],
        SPECIFIC: [Form.NOUN, Form.THING, Form.SUBJECT, Form.LATIN],
        GENERIC: [Form.GENERIC],
        ACTION: [Form.ACTION, Form.LOOSE],
        VERB: [Form.VERB],
        MODIFIER: [Form.MODIFIER],
        CHARACTER: [Form.CHARACTER],
        LATIN: [Form.LATIN],
    }
)
_BY_CHARACTER = roles_by_character(
    {
        PREFIX: "反非新超微云大小老轻核",
        SUFFIX: "案税股队车病症药屏率法险费券卡机站馆园厂店节展赛剧片舞菜茶酒油水肉果花树鱼虫石矿船"
        "舰炮弹网线链圈族癌炎术学品房楼城界业师员生客犯罪令权制战会包板器仪剂素苗棉裙裤鞋装",
        IN_A_BODY: "驻国省市县区",  # 中国驻维兰国大使馆
        POSTED: "驻",
        NATIONAL: "国",
        DIRECTION: "东南西北",
        SOUND: FOREIGN,
        NUMERAL: "一二三四五六七八九十",
        COUNT: "两三四五六七八九十几多",
        UNIT: "年月日号时分秒天周岁元万亿个位名人次条件家只张台辆部种项场份倍成届期米吨斤度例"
        "英公小多余至到",
        MARK: "号",
        BODY: "局部委署院会馆厅队赛",  # 国家旅游局
        COLLEGE: "学院",
    }
)
_OF_THE_ONLY = PREFIX | SUFFIX | IN_A_BODY | POSTED  # character of a word
_OF_THE_FIRST = NATIONAL | DIRECTION | SOUND | NUMERAL | COUNT | UNIT
_DASH, _SPACE, _ORDINAL = ord("-"), ord(" "), ord("第")


def find_roles(text: Text, words: Words) -> tuple[Ints, Bools]:
    """Each word's roles, and whether a compound can go on from it to the next."""
    endings = vocabulary().body_endings
    characters = text.written, text.codes, text.classes
    closes = _closing(text.hasher.tails, endings.slots, endings.marks, words)
    return _assign(*characters, _BY_CHARACTER, words, closes)


@compiled
def _closing(tails: Hashes, slots: Hashes, marks: Marks, words: Words) -> Bools:
    """Which words are an ending in the table, or are long and have one: 科技大学, 商品交易会."""
    closes = np.zeros(len(words.starts), np.bool_)
    for word in range(len(closes)):
        start, end = words.starts[word], words.ends[word]
        for place in (start, end - 2, end - 3):
            if place == start or end - start > 3:
                key = span_hash(tails, place, end)
                closes[word] |= is_marked(marks, key) and slots[slot_of(slots, key), 0] != 0
    return closes


@compiled
def _assign(
    written: Codes, codes: Codes, classes: Bytes, by_character: Ints, words: Words, closes: Bools
) -> tuple[Ints, Bools]:
    _, starts, ends, kinds, forms, log_p, in_title = words
    roles, linked = np.zeros(len(starts), np.int64), np.zeros(len(starts), np.bool_)
    for word in range(len(starts) - 1, -1, -1):
        start, end, form, kind = starts[word], ends[word], forms[word], kinds[word]
        if form >= Form.WORK.value:
            continue
        single, is_latin = end - start == 1, classes[start] > HAN
        first = by_character[min(codes[start], len(by_character) - 1)]
        last = by_character[min(codes[end - 1], len(by_character) - 1)]
        role = WORD | _BY_FORM[form] | first & _OF_THE_FIRST | last & MARK
        if single:
            role = (role | first & _OF_THE_ONLY) & ~VERB | CHARACTER * (log_p[word] < _SELDOM_ALONE)
            role |= BODY_SUFFIX * (closes[word] and form != Form.NONE.value)
            role |= DASHED * (codes[end] == _DASH)
        elif closes[word] or (last & BODY and end - start > 2 and form >= Form.ACTION.value):
            role |= BODY | last & COLLEGE
        if end - start != 2:
            role &= ~DIRECTION
        if log_p[word] > _EVERYDAY:
            role = role & ~(NAME | VERB) | EVERYDAY_NAME * (form == Form.NAME.value)
        if role & COUNT and form < Form.SUBJECT.value:
            role &= ~OF_A_BODY  # 青岚市八所小学
        if kind == Kind.LATIN.value or (single and is_latin):
            role |= LETTERS | CAPITALS * (written[start] != codes[start])
        if form == Form.NUMBER.value:
            role &= WORD | NUMERAL | MARK | UNIT | COUNT * (in_title[word] and not single)
            role |= DIGITS * (in_title[word] and classes[start] == DIGIT and end - start < 4)
        else:
            role &= ~COUNT if single else ~(COUNT | NUMERAL * (role & MARK == 0))
            role |= RARE_NOUN * (role & NOUN != 0 and log_p[word] < RARE)
            role |= COUNTED * (role & (NOUN | SUFFIX) != 0 and role & UNIT == 0)

        if codes[start] == _ORDINAL and not single:
            role |= IN_A_BODY  # 北京市第四中学
        if kind == Kind.STOP.value:
            role &= WORD | DASHED  # 文化和旅游部, 让-皮埃尔

        after = min(word + 1, len(starts) - 1)
        gap, following = starts[after] - end, roles[after]
        if kind == Kind.CODE.value and not (gap == 0 and following & UNIT):
            role |= CODE
        spaced = codes[end] == _SPACE and is_latin and classes[starts[after]] > HAN
        touches = gap == 0 or (gap == 1 and (spaced or role & DASHED != 0))
        nominal = (role | following) & (NOUN | PERSON | MODEL | MARK) != 0
        linked[word] = touches and (nominal or in_title[word])  # a listed term may have no noun
        roles[word] = role
    return roles, linked
