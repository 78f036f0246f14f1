"""Which tokens can make a name or a compound."""

from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.analysis import Kind, Kinds
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import LETTER, Bytes, Codes
from newstag.text.news.lexicon import is_among, members
from newstag.text.news.names import FOREIGN, SURNAMES
from newstag.text.news.tokens import Text, Tokens


def _table(*kinds: Kind) -> Bools:
    return np.isin(np.arange(len(Kind)), kinds)


_NOUNS = (Kind.ACTION, Kind.NOUN, Kind.LATIN, Kind.NAME, Kind.PERSON)
SINGLE = _table(Kind.WEAK, Kind.CHARACTER)
_LOOSE = _table(Kind.VERB, Kind.OTHER)
_OPENS = _table(*_NOUNS, Kind.CHARACTER, Kind.MODIFIER, Kind.VERB, Kind.FULL_NAME)
_CLOSES = _table(*_NOUNS, Kind.CHARACTER, Kind.CODE, Kind.VERB)
_AFTER_SPACE = _table(Kind.LATIN, Kind.CODE)

_JOINS = np.ones((len(Kind), len(Kind)), dtype=np.bool_)  # by the first kind, then the second
_JOINS[_table(Kind.STOP, Kind.NUMBER, Kind.USER, Kind.FULL_NAME, Kind.CODE)] = False
_JOINS[:, _table(Kind.STOP, Kind.NUMBER, Kind.USER, Kind.FULL_NAME)] = False
_JOINS[Kind.FULL_NAME, Kind.CHARACTER] = True
_JOINS[np.ix_(_table(Kind.PERSON, Kind.NAME), _LOOSE)] = False
_JOINS[np.ix_(_table(Kind.WEAK, Kind.OTHER), _table(Kind.CODE))] = False
_SPACE, _DASH = ord(" "), ord("-")


class Runs(NamedTuple):
    """Runs of linked tokens, all of one size."""

    firsts: Ints
    size: int
    numbers: Ints  # equal for equal text in one article, and below the number of tokens
    n: Ints  # how often the article has each


def links(text: Text, tokens: Tokens) -> Bools:
    """For each token, whether a phrase can go on from it to the next."""
    return _links(text.written, text.codes, text.classes, tokens)


def phrase_kinds(text: Text, tokens: Tokens, linked: Bools, in_title: Bools, runs: Runs) -> Kinds:
    """The kind of each run, or STOP if it is no phrase."""
    names = members(FOREIGN), members(SURNAMES)
    return _phrase_kinds(text.codes, tokens, linked, in_title, runs, *names)


@compiled
def _links(written: Codes, codes: Codes, classes: Bytes, tokens: Tokens) -> Bools:
    starts, ends, kinds = tokens
    linked = np.zeros(len(starts), np.bool_)
    for token in range(len(starts) - 1):
        kind, following, after = kinds[token], kinds[token + 1], starts[token + 1]
        gap, between, joins = after - ends[token], codes[ends[token]], _JOINS[kind, following]
        linked[token] = joins & (gap == 0)
        # Machine learning, Model Y, 歼-20 and β-胡萝卜素 have one character between their parts.
        if between == _DASH and gap == 1:
            linked[token] = joins and kind == Kind.CHARACTER.value
        elif between == _SPACE and gap == 1:
            capital = written[after] != codes[after]
            is_letter = capital and classes[after] == LETTER and ends[token + 1] == after + 1
            if kind == Kind.LATIN.value:
                linked[token] = joins and (_AFTER_SPACE[following] or is_letter)
            elif kind == Kind.CODE.value and capital and following == Kind.LATIN.value:
                linked[token] = linked[token - 1]  # a number ends a phrase, but for iPhone 16 Pro
    return linked


@compiled
def _phrase_kinds(
    codes: Codes,
    tokens: Tokens,
    linked: Bools,
    in_title: Bools,
    runs: Runs,
    foreign: Bools,
    surnames: Bools,
) -> Kinds:
    starts, ends, kinds = tokens
    firsts, size, numbers, n = runs
    # No phrase only ever starts or ends in the middle of an unknown word.
    is_whole = np.zeros(len(kinds), np.bool_)
    for run, first in enumerate(firsts):
        last = first + size - 1
        cut = linked[first - 1] and _cuts(kinds[first], kinds[first - 1])
        is_whole[numbers[run]] |= not (
            cut or (linked[last] and _cuts(kinds[last], kinds[last + 1]))
        )

    result = np.zeros(len(firsts), np.uint8)
    for run, first in enumerate(firsts):
        if not is_whole[numbers[run]]:
            continue
        last, repeated = first + size - 1, n[run] > 1
        singles = weak = loose = sounds = 0
        for token in range(first, last + 1):
            singles += SINGLE[kinds[token]]
            weak += kinds[token] == Kind.WEAK.value
            loose += _LOOSE[kinds[token]] | (kinds[token] == Kind.WEAK.value)
            sounds += is_among(foreign, codes[starts[token]])
        short = size <= 3 and kinds[last] != Kind.CODE.value
        shaped = _OPENS[kinds[first]] and _CLOSES[kinds[last]] and size - singles <= 4

        surname = ends[first] - starts[first] > 1 or is_among(surnames, codes[starts[first]])
        named = short and surname and kinds[first] == Kind.CHARACTER.value
        if_once = loose == 0 and singles == size and (in_title[first] or size == 3)
        likely = if_once or kinds[last] == Kind.PERSON.value or (repeated and weak < 2)
        if named and likely and ends[last] - ends[first] <= 2:
            result[run] = Kind.FULL_NAME.value
        elif singles == sounds == size and (repeated or size > 2):
            result[run] = Kind.NAME.value
        elif shaped and loose == 0 and repeated:
            result[run] = Kind.COMPOUND.value
        elif (
            (shaped and loose == 0 and short and in_title[first])
            or (shaped and loose == 1 and n[run] > (1 if size == 2 else 2))
            or (singles == size and 2 * weak <= size and repeated)
        ):
            result[run] = Kind.PHRASE.value
    return result


@compiled_step
def _cuts(inner: int, outer: int) -> bool:
    return bool(SINGLE[inner] and outer == Kind.CHARACTER.value)
