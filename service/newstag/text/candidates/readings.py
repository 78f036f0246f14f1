"""Four ways to read a run of tokens as one word, each with the logarithm of its probability."""

from functools import cache
from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.analysis import Kind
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
from newstag.text.candidates.vocabulary import Facts, vocabulary
from newstag.text.candidates.words import RARE, Words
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

_WITHHELD = tuple(map(ord, "某姓女男妻母父氏嫌员官太总秘"))  # 黄女 and 陈官 stand for a name
_NAMES = any_of(Form.NAME, Form.PERSON)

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
    starts: Ints
    ends: Ints
    forms: Forms
    gains: Floats  # the logarithm of how much likelier the word is than its tokens by chance


def read_as_words(text: Text, words: Words) -> Readings:
    """The runs that can be one word, and as their rivals the words at their edges.

    A rival has the form WORD. It keeps 肺炎, which mostly stands alone, from being lost in 患肺炎.
    """
    known = vocabulary()
    roles, linked = _roles(text.codes, text.classes, _by_character(), words)
    runs = _PATTERNS.find(words, roles, linked)
    facts = known.look_up(text.hasher(runs.starts, runs.ends))
    (shaped,) = (runs.fits & _AS_PERSON).nonzero()
    ends = runs.ends.take(shaped)
    given_names = known.look_up(text.hasher(ends - 2, ends))
    tables = known.surname_log_p, known.given_name_log_p
    persons = _as_persons(text.codes, words, roles, runs, shaped, given_names, *tables)
    return _read(text.codes, words, roles, runs, facts, persons)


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
def _roles(codes: Codes, classes: Bytes, by_character: Ints, words: Words) -> tuple[Ints, Bools]:
    """Each word's roles, and whether a run can go on from it to the next."""
    _, starts, ends, kinds, forms, log_p, _ = words
    roles, linked = np.zeros(len(starts), np.int64), np.zeros(len(starts), np.bool_)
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
    for word in range(len(starts) - 1):  # two common words are never inside one word
        both = roles[word] & roles[word + 1]
        linked[word] = ends[word] == starts[word + 1] and not both & _COMMON_WORD
    return roles, linked


@compiled
def _read(
    codes: Codes, words: Words, roles: Ints, runs: Runs, facts: Facts, persons: Floats
) -> Readings:
    room, count = len(persons) + len(roles), 0
    firsts, starts, ends = (
        np.empty(room, np.int64),
        np.empty(room, np.int64),
        np.empty(room, np.int64),
    )
    forms, gains = np.empty(room, np.uint8), np.empty(room, np.float64)
    at_edge = np.zeros(len(roles), np.bool_)
    for run in range(len(persons)):
        first, last = runs.firsts[run], runs.lasts[run]
        form, log_p = _likeliest(codes, runs, facts, run, roles[first], roles[last], persons[run])
        if log_p > _NEVER:
            for word in range(first, last + 1):
                log_p -= words.log_p[word]
            firsts[count], starts[count], ends[count] = first, runs.starts[run], runs.ends[run]
            forms[count], gains[count] = form, log_p
            at_edge[first] = at_edge[last] = True
            count += 1
    for word in range(len(roles)):
        if at_edge[word] and not roles[word] & _LONE:
            firsts[count], starts[count], ends[count] = word, words.starts[word], words.ends[word]
            forms[count], gains[count] = Form.WORD.value, 0
            count += 1
    return Readings(firsts[:count], starts[:count], ends[:count], forms[:count], gains[:count])


@compiled_step
def _likeliest(
    codes: Codes, runs: Runs, facts: Facts, run: int, first: int, last: int, as_person: float
) -> tuple[int, float]:
    """A run's form and the logarithm of its probability, given the roles at its ends."""
    size, listed = runs.ends[run] - runs.starts[run], facts.forms[run]
    # A long word that is no name is left to be a compound: 新冠肺炎.
    is_word = facts.is_recent[run] and (size <= 3 or _NAMES[listed])
    # cutword's rarest words include accidents such as 由杨洋.
    if facts.log_p[run] <= _WELL_ATTESTED and (first | last) & _PARTICLE:
        is_word &= facts.is_listed[run]
    form, best = Form.NONE.value, facts.log_p[run] + _LISTED if is_word else _NEVER

    if as_person > best:
        form, best = Form.PERSON.value, as_person
    as_foreign = _FOREIGN + _FOREIGN_CHARACTER * size
    if runs.fits[run] & _AS_FOREIGN and size > 2 and as_foreign > best:
        form, best = Form.NAME.value, as_foreign
    free_ends = (first & _FREE != 0) + (last & _FREE != 0)
    as_coinage = _COINAGE + _COINED_CHARACTER * size + _WORD_AT_AN_END * free_ends
    if runs.fits[run] & _AS_COINAGE and as_coinage > best:
        form, best = Form.COINAGE.value, as_coinage
        if first & _NICKNAME and size == 2:
            form = Form.GENERIC.value
        elif runs.roles[run] & _VERBAL:
            form = Form.LOOSE.value
        elif last & _PLACE:
            form = Form.NAME.value

    if first & _SURNAME and codes[runs.starts[run] + 1] in _WITHHELD:
        form = Form.NONE.value
    if is_word and not (form == Form.PERSON.value and _NAMES[listed]):
        form = listed
    if form == Form.NOUN.value and (first | last) & _VERBAL:
        form = Form.ACTION.value  # cutword also takes some verb phrases for nouns: 石头砸
    return form, best


@compiled
def _as_persons(
    codes: Codes, words: Words, roles: Ints, runs: Runs, shaped: Ints, given_names: Facts,
    surnames: Floats, given: Floats,
) -> Floats:  # fmt: skip
    """For each run: a surname or two, and a given name of one or two characters.

    `given_names` are the last two characters of the runs that are `shaped` so.
    """
    log_p, others = np.full(len(runs.firsts), _NEVER), len(given) - 1
    for at, run in enumerate(shaped):
        start, end = runs.starts[run], runs.ends[run]
        first, last = roles[runs.firsts[run]], roles[runs.lasts[run]]
        size = end - start - (first & _LONG_SURNAME != 0)

        surname = max(surnames[min(codes[start], others)], _RARE_SURNAME)
        if first & _LONG_SURNAME:
            surname = _RARE_SURNAME
        elif size == 4:
            surname += _SECOND_SURNAME + surnames[min(codes[start + 1], others)]
        if first & _FAMILY_WORD:
            surname += _FAMILY

        before, final = given[min(codes[end - 2], others)], given[min(codes[end - 1], others)]
        name = final + (_SHORT_GIVEN_NAME if size == 2 else before)
        is_word = last & _VERBAL != 0 or words.log_p[runs.lasts[run]] > _COMMON
        if last & _LONE and is_word and final < _POPULAR_IN_NAMES:
            name += _WORD_AT_THE_END
        if size == 3 and given_names.log_p[at] < _COMMON:
            if _NAMES[given_names.forms[at]]:
                name = max(name + _KNOWN_GIVEN_NAME, given_names.log_p[at] + _LISTED)
            elif not last & _LONE and before + final > 2 * _POPULAR_IN_NAMES:
                name += _KNOWN_GIVEN_NAME
        log_p[run] = _PERSON + surname + name
    return log_p
