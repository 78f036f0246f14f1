"""Several words that name one thing: 北岭科技大学, 量子芯片, Mate 20 Pro, 5号线."""

from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import HAN, Bytes
from newstag.text.arrays.search import Matches, Search
from newstag.text.candidates.patterns import Pattern, Patterns, Runs
from newstag.text.candidates.roles import (
    BODY,
    BODY_SUFFIX,
    CAPITALS,
    CHARACTER,
    CODE,
    COLLEGE,
    COUNT,
    COUNTED,
    DASHED,
    DIGITS,
    DIRECTION,
    LATIN,
    MARK,
    MODEL,
    MODIFIER,
    NAME,
    NAMES,
    NATIONAL,
    NOUN,
    NUMERAL,
    OF_A_BODY,
    PERSON,
    POSTED,
    PREFIX,
    RARE_NOUN,
    SOLID,
    SOUND,
    SPECIFIC,
    SUFFIX,
    VERB,
    WORD,
    find_roles,
)  # fmt: skip
from newstag.text.candidates.vocabulary import Facts, vocabulary
from newstag.text.candidates.words import Spans, Words, is_whole
from newstag.text.news.tokens import Text

_ATTESTED = -17  # the logarithm of the probability of a word that cutword counted at least twice
_HEAD, _OPENS, _PROPER = NOUN | SUFFIX, SOLID | MODIFIER, NAME | PERSON
_SHORT = {"words": 3, "characters": 8}

# A form, the occurrences that the article must have, and a pattern. A later rule overrules.
_IN_DOUBT = [  # even if cutword has them as nouns
    (Form.NONE, 0, Pattern(WORD, WORD, WORD, characters=12)),  # if the vocabulary has it
    (Form.LOOSE, 3, Pattern(VERB, 0, _HEAD)),  # 照顾残疾
]
_OF_WORDS = [
    *_IN_DOUBT,
    (Form.LOOSE, 3, Pattern(NOUN & ~NAMES, 0, VERB)),
    (Form.LOOSE, 3, Pattern(PERSON, 0, SPECIFIC)),
    (Form.COMPOUND, 3, Pattern(NAME | PERSON | SPECIFIC, 0, CHARACTER)),  # 沙漠鹰
    (Form.LOOSE, 2, Pattern(NOUN | MODIFIER | PREFIX, NOUN, _HEAD, NOUN, **_SHORT)),  # 中国海拔
    (Form.COMPOUND, 2, Pattern(_OPENS, SOLID, SUFFIX, **_SHORT)),  # 假球案
    (Form.COMPOUND, 2, Pattern(_OPENS | PREFIX, SOLID, SOLID, NAME | SPECIFIC, **_SHORT)),
    (Form.COMPOUND, 2, Pattern(_PROPER, 0, _PROPER, **_SHORT)),
    (Form.LONG_NAME, 2, Pattern(_PROPER | SPECIFIC, MODEL, MODEL)),  # 宝马X5
]
# These bind their words, which are mere pieces there.
_OF_PIECES = [
    (Form.COINAGE, 3, Pattern(DIGITS, 0, COUNTED)),  # 12港人
    (Form.COINAGE, 3, Pattern(DIGITS, MARK, _HEAD, MARK, words=3)),  # 5号线
    (Form.COINAGE, 3, Pattern(COUNT, 0, RARE_NOUN, characters=4)),  # 三只白鹭
    (Form.LONG_NAME, 1, Pattern(_PROPER | RARE_NOUN, NUMERAL, MARK, NUMERAL)),  # 嫦娥六号
    (Form.LONG_NAME, 3, Pattern(CHARACTER, MODEL, MODEL)),  # 歼20
    (Form.LONG_NAME, 2, Pattern(LATIN, MODEL, MODEL)),
    (Form.LONG_NAME, 1, Pattern(DASHED, 0, MODEL)),  # 歼-20
    (Form.LONG_NAME, 1, Pattern(LATIN, CAPITALS | CODE, CAPITALS | CODE, words=4)),  # iPhone 16 Pro
    (Form.PERSON, 1, Pattern(DASHED, 0, SOUND, _PROPER)),  # 让-皮埃尔
    (Form.COMPOUND, 2, Pattern(_OPENS, OF_A_BODY, BODY | BODY_SUFFIX, words=3)),  # 中心医院
    (Form.LONG_NAME, 2, Pattern(NAMES | PERSON | NATIONAL, OF_A_BODY, BODY_SUFFIX, words=4)),
    (Form.LONG_NAME, 2, Pattern(PERSON | MODIFIER | NATIONAL, OF_A_BODY, BODY)),  # 郑和公园
    (Form.LONG_NAME, 1, Pattern(NAMES | POSTED, OF_A_BODY, BODY)),  # 北岭科技大学
    (Form.LONG_NAME, 1, Pattern(DIRECTION, OF_A_BODY, COLLEGE)),  # 南方医科大学
]
_RULES = _OF_WORDS + _OF_PIECES
_PATTERNS = Patterns([pattern for *_, pattern in _RULES])
_FORMS, _LEAST = np.array([rule[:2] for rule in _RULES], dtype=np.uint8).T.copy()
_FIRST_SURE, _FIRST_TO_BIND = len(_IN_DOUBT), len(_OF_WORDS)


class _Sought(NamedTuple):
    runs: Ints  # that may be compounds. Those that need fewer occurrences come first.
    forms: Forms  # per run, as are the rest
    least: Ints  # occurrences
    binds: Bools


def find_compounds(text: Text, words: Words, search: Search, bonds: Bools) -> tuple[Spans, Bools]:
    """Every place that has a compound which occurs among `words`, and which bind their words.

    None cuts through a bond.
    """
    runs = _PATTERNS.find(words, *find_roles(text, words))
    sought = _judged(words, runs, vocabulary().look_up(text.hasher(runs.starts, runs.ends)))
    firsts, starts, ends = (at.take(sought.runs) for at in (runs.firsts, runs.starts, runs.ends))
    matches, n = search.find(words.rows.take(firsts), starts, ends)
    return _attested(text.classes, bonds, words, runs, sought, matches, n)


@compiled
def _judged(words: Words, runs: Runs, facts: Facts) -> _Sought:
    """By the last rule that each run fits, or by the vocabulary."""
    size = len(runs.fits)
    forms, least, binds = (
        np.empty(size, np.uint8),
        np.empty(size, np.int64),
        np.empty(size, np.bool_),
    )
    for run in range(size):
        rule = 0
        while runs.fits[run] >> rule > 1:
            rule += 1
        forms[run], least[run], binds[run] = _FORMS[rule], _LEAST[rule], rule >= _FIRST_TO_BIND
        form = facts.forms[run]
        if facts.is_listed[run] or _is_known(words, runs, facts, run, rule):
            forms[run], least[run] = Form.THING.value if form == Form.NOUN.value else form, 1
            binds[run] = form >= Form.SUBJECT.value or form == Form.OFFICE.value
            binds[run] |= facts.is_listed[run] and forms[run] == Form.THING.value

    # Of equal texts, the search counts the first.
    order, count = np.empty(size, np.int64), 0
    for occurrences in range(1, _LEAST.max() + 1):
        for run in range(size):
            if least[run] == occurrences:
                order[count] = run
                count += 1
    return _Sought(order[:count], forms, least, binds)


@compiled_step
def _is_known(words: Words, runs: Runs, facts: Facts, run: int, rule: int) -> bool:
    """cutword's nouns and names include turns of phrase, so their words must fit too."""
    form, first = facts.forms[run], words.forms[runs.firsts[run]]
    if not facts.is_recent[run] or first == Form.NUMBER.value:
        return False
    if form >= Form.SUBJECT.value:
        return True
    if _FORMS[rule] == Form.LONG_NAME.value or rule < _FIRST_SURE:
        return False
    return bool(form >= Form.OFFICE.value and facts.log_p[run] > _ATTESTED)


@compiled
def _attested(
    classes: Bytes,
    bonds: Bools,
    words: Words,
    runs: Runs,
    sought: _Sought,
    matches: Matches,
    n: Ints,
) -> tuple[Spans, Bools]:
    """The matches of the runs that the article has often enough, and of the guesses."""
    starts, ends, spans = matches
    forms, binds, count = np.empty(len(starts), np.uint8), np.empty(len(starts), np.bool_), 0
    for match in range(len(starts)):
        start, end, run, times = (
            starts[match],
            ends[match],
            sought.runs[spans[match]],
            n[spans[match]],
        )
        form, in_title = sought.forms[run], words.in_title[runs.firsts[run]]
        if times < sought.least[run]:
            is_pair = runs.lasts[run] - runs.firsts[run] == 1
            if not (in_title and is_pair and sought.least[run] == 2):
                continue
            form = Form.GUESS.value
        elif form == Form.COMPOUND.value and times == 2 and in_title:
            form = Form.LOOSE.value  # the first sentence often repeats the headline, verbs and all
        cuts_a_word = min(classes[start - 1], classes[start]) > HAN
        cuts_a_word |= min(classes[end - 1], classes[end]) > HAN  # the Mate 2 of Mate 20
        if is_whole(bonds, start, end) and not cuts_a_word:
            starts[count], ends[count], forms[count] = start, end, form
            binds[count] = sought.binds[run] and form != Form.GUESS.value
            count += 1
    return Spans(starts[:count], ends[:count], forms[:count]), binds[:count]
