"""Four ways to read a run of tokens as one word, each with the logarithm of its probability."""

from functools import cache
from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.analysis import Kind, Kinds
from newstag.datatypes.forms import Form, Forms, any_of
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.text.arrays.characters import HAN, Bytes, Codes
from newstag.text.candidates.patterns import (
    Pattern,
    Patterns,
    Runs,
    roles_by_character,
    roles_by_form,
)
from newstag.text.candidates.vocabulary import vocabulary
from newstag.text.candidates.words import RARE, Words
from newstag.text.news.lexicon import among
from newstag.text.news.names import ALL_SURNAMES, FOREIGN
from newstag.text.news.tokens import Text

_NEVER = -np.inf
# Logarithms of probabilities: that a word is of this sort, and then of what it is made of.
_PERSON, _RARE_SURNAME, _SECOND_SURNAME, _SHORT_GIVEN_NAME, _WORD_AT_THE_END = -5, -8, -4, -1.5, -5
_FOREIGN, _FOREIGN_CHARACTER = -7, -5.3
_COINAGE, _COINED_CHARACTER, _WORD_AT_AN_END = -9, -7.5, -4
# Corrections to the dictionaries' counts.
_LISTED = 2  # a word is far commoner in an article that has it than in the language
_FAMILY = 3  # they count 李家 in every 李家超
_KNOWN_GIVEN_NAME = 4  # and 浩然 in every 何浩然
# Thresholds, as logarithms too.
_COMMON, _WELL_ATTESTED = -11, -16  # of a word
_POPULAR_IN_NAMES = -6.6  # of a character: the verbs 超 and 飞 are

_WITHHELD = "某姓女男妻母父氏嫌员官太总秘"  # 黄女 and 陈官 stand for a name
_NAMES = any_of(Form.NAME, Form.PERSON)
_FORMS = np.array([Form.NONE, Form.PERSON, Form.NAME, Form.COINAGE], dtype=np.uint8)

# The roles of a token in a word. A bound one seldom stands alone, and a free one often does.
(
    _TOKEN, _LONE, _BOUND, _FREE, _PARTICLE, _VERBAL, _COMMON_WORD, _NOUN, _NAME,
    _SURNAME, _LONG_SURNAME, _FAMILY_WORD, _SOUND, _PLACE, _NICKNAME,
) = (1 << bit for bit in range(15))  # fmt: skip
_OF_A_CHARACTER = roles_by_form(
    {
        _TOKEN | _LONE: list(Form),
        _BOUND: [form for form in Form if form not in (Form.NONE, Form.NUMBER)],
        _FREE | _PARTICLE: [Form.NONE],
        _VERBAL: [form for form in Form if form != Form.CHARACTER],
    }
)
_OF_A_WORD = roles_by_form(
    {
        _TOKEN: list(Form),
        _NOUN: [Form.OFFICE, Form.GENERIC, Form.NOUN, Form.THING, Form.SUBJECT],
        _NOUN | _NAME: [Form.NAME, Form.PERSON],
    }
)
_PATTERNS = Patterns(
    [
        Pattern(_TOKEN, _TOKEN, _TOKEN, _LONE | _LONG_SURNAME, characters=8),
        Pattern(_SURNAME, _TOKEN, _TOKEN, _LONE | _LONG_SURNAME, characters=4),
        Pattern(_SOUND, _SOUND, _SOUND, _LONE | _BOUND, characters=8),
        # Beside a word, a free character is grammar: 中国驻, 街坊话.
        Pattern(_BOUND | _NOUN, _BOUND | _NOUN, _BOUND | _NOUN, _LONE, characters=4),
        Pattern(_LONE, _LONE, _LONE, _BOUND, characters=4),
        Pattern(_LONE, 0, _LONE),
    ]
)
_AS_PERSON, _AS_FOREIGN, _AS_COINAGE = 0b10, 0b100, 0b111000  # those patterns


class Readings(NamedTuple):
    firsts: Ints  # words
    lasts: Ints
    forms: Forms
    gains: Floats  # the logarithm of how much likelier the word is than its tokens by chance


def read_as_words(text: Text, words: Words) -> Readings:
    """The runs that can be one word."""
    roles = _roles(text, words)
    # Two common words side by side are never inside one word.
    linked = (words.ends[:-1] == words.starts[1:]) & (roles[:-1] & roles[1:] & _COMMON_WORD == 0)
    runs = _PATTERNS.find(words, roles, linked)
    starts, size = runs.starts, runs.ends - runs.starts
    first, last = roles.take(runs.firsts), roles.take(runs.lasts)

    listed, listed_forms = _as_listed(text, runs, (first | last) & _PARTICLE > 0)
    person = _as_person(text, words, runs, first, last)
    is_foreign = (runs.fits & _AS_FOREIGN > 0) & (size > 2)
    foreign = np.where(is_foreign, _FOREIGN + _FOREIGN_CHARACTER * size, _NEVER)
    free_ends = np.sign(first & _FREE) + np.sign(last & _FREE)
    coinage = _COINAGE + _COINED_CHARACTER * size + _WORD_AT_AN_END * free_ends
    coinage = np.where(runs.fits & _AS_COINAGE > 0, coinage, _NEVER)
    readings = np.array([listed, person, foreign, coinage])
    best = readings.max(0)

    forms = _FORMS.take(readings.argmax(0))
    is_coinage = forms == Form.COINAGE.value
    forms[is_coinage & (last & _PLACE > 0)] = Form.NAME
    forms[is_coinage & (runs.roles & _VERBAL > 0)] = Form.LOOSE
    forms[is_coinage & (first & _NICKNAME > 0) & (size == 2)] = Form.GENERIC
    forms[(first & _SURNAME > 0) & among(_WITHHELD, text.codes.take(starts + 1))] = Form.NONE
    is_person = (forms == Form.PERSON.value) & _NAMES.take(listed_forms)
    forms = np.where((listed > _NEVER) & ~is_person, listed_forms, forms)
    # cutword also takes some verb phrases for nouns: 石头砸.
    forms[(forms == Form.NOUN.value) & ((first | last) & _VERBAL > 0)] = Form.ACTION

    sums = words.log_p.cumsum()
    gains = best - sums.take(runs.lasts) + (sums - words.log_p).take(runs.firsts)
    (kept,) = (best > _NEVER).nonzero()
    return Readings._make(column.take(kept) for column in (runs.firsts, runs.lasts, forms, gains))


def _roles(text: Text, words: Words) -> Ints:
    _, starts, ends, _, kinds, forms, log_p, _ = words
    roles = np.zeros_like(starts)
    _assign(text.codes, text.classes, _by_character(), starts, ends, kinds, forms, log_p, roles)
    return roles


@cache
def _by_character() -> Ints:
    return roles_by_character(
        {
            _SURNAME: ALL_SURNAMES,
            _SOUND: FOREIGN,
            _PLACE: "江河湖山岭岛州县市镇村乡湾港寺",  # 岚江
            _NICKNAME: "小老阿",  # 小婷, 老王
            _FAMILY_WORD: "家",
            _PARTICLE: vocabulary().particles,
        }
    )


@compiled
def _assign(
    codes: Codes, classes: Bytes, by_character: Ints,
    starts: Ints, ends: Ints, kinds: Kinds, forms: Forms, log_p: Floats, roles: Ints,
) -> None:  # fmt: skip
    for word in range(len(starts)):
        start, end, kind, rare = starts[word], ends[word], kinds[word], log_p[word] < RARE
        if classes[start] != HAN or kind >= Kind.FULL_NAME.value:
            continue
        if kind == Kind.STOP.value and not rare:
            continue
        first = by_character[min(codes[start], len(by_character) - 1)]
        middle = by_character[min(codes[(start + end) // 2], len(by_character) - 1)]
        last = by_character[min(codes[end - 1], len(by_character) - 1)]
        if end - start == 1:
            if not (first & _PARTICLE or kind == Kind.NUMBER.value):  # 3月台股 has no 月台
                roles[word] = _OF_A_CHARACTER[forms[word]] | first & ~_FAMILY_WORD
            continue
        role = _OF_A_WORD[forms[word]] | first & _NICKNAME | last & _FAMILY_WORD
        role |= _BOUND if rare else _COMMON_WORD | _FREE
        if kind == Kind.CHARACTER.value:  # the segmenter's kinds treat 欧阳 as they do 王
            role |= _SURNAME | _LONG_SURNAME
        if role & (_BOUND | _FAMILY_WORD):  # 李家|超
            role |= first & _SURNAME
        if role & (_BOUND | _NAME):
            role |= first & middle & last & _SOUND
        roles[word] = role


def _as_listed(text: Text, runs: Runs, has_free_end: Bools) -> tuple[Floats, Forms]:
    """A word of the vocabulary. A long one that is no name is left to be a compound: 新冠肺炎."""
    facts = vocabulary().look_up(text.hasher(runs.starts, runs.ends))
    is_word = facts.is_recent & ((runs.ends - runs.starts <= 3) | _NAMES.take(facts.forms))
    # cutword's rarest words include accidents such as 由杨洋.
    is_word &= (facts.log_p > _WELL_ATTESTED) | facts.is_listed | ~has_free_end
    return np.where(is_word, facts.log_p + _LISTED, _NEVER), facts.forms


def _as_person(text: Text, words: Words, runs: Runs, first: Ints, last: Ints) -> Floats:
    """A surname or two, and a given name of one or two characters. Takes the roles at the ends."""
    surnames, given = vocabulary().surname_log_p, vocabulary().given_name_log_p
    (shaped,) = (runs.fits & _AS_PERSON).nonzero()
    starts, ends, lasts, first, last = (
        column.take(shaped) for column in (runs.starts, runs.ends, runs.lasts, first, last)
    )
    size, is_long, is_lone = ends - starts, first & _LONG_SURNAME > 0, last & _LONE > 0

    one, two = (surnames.take(text.codes[starts + at], mode="clip") for at in (0, 1))
    surname = np.maximum(one, _RARE_SURNAME) + np.where(size == 4, _SECOND_SURNAME + two, 0)
    surname = np.where(is_long, _RARE_SURNAME, surname) + _FAMILY * np.sign(first & _FAMILY_WORD)

    before, final = (given.take(text.codes[ends - at], mode="clip") for at in (2, 1))
    given_name = np.where(size - is_long == 2, _SHORT_GIVEN_NAME, before) + final
    is_word = (last & _VERBAL > 0) | (words.log_p[lasts] > _COMMON)
    given_name += _WORD_AT_THE_END * (is_lone & is_word & (final < _POPULAR_IN_NAMES))
    as_word = vocabulary().look_up(text.hasher(ends - 2, ends))
    is_name = _NAMES.take(as_word.forms)
    is_known = is_name | (~is_lone & (before + final > 2 * _POPULAR_IN_NAMES))
    is_known &= (size - is_long == 3) & (as_word.log_p < _COMMON)
    by_count = np.where(is_name, as_word.log_p + _LISTED, _NEVER)
    given_name[is_known] = np.maximum(given_name + _KNOWN_GIVEN_NAME, by_count)[is_known]

    log_p = np.full(len(runs.firsts), _NEVER)
    log_p[shaped] = _PERSON + surname + given_name
    return log_p
