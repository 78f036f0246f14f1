"""The words of some joined articles, each with its kind."""

import re
from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.analysis import MAX_TERM_LENGTH, Kind, Kinds
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import DIGIT, HAN, LETTER, Bytes, Codes, decode
from newstag.text.arrays.spans import HashedWords, Hasher
from newstag.text.arrays.table import Hashes
from newstag.text.news.lexicon import UNKNOWN, is_among, members, word_kinds
from newstag.text.news.names import SURNAMES

_MEASURE = re.compile(
    r"[\d.-]+(?:[kcmnμ]m|[kmμ]g|ml|[kmg]?hz|[kmgt]b(?:ps)?|[kmg]wh?|mah|[km]pa|kv|db|ppm|mph|bn|"
    r"min|ms|mol|lbs?|ft|cc|pct|st|nd|rd|th|[ap]m|-?(?:year|month|day)[a-z-]*)"
    r"|\d[\d.-]+[gmkwvlhsbtx]"
)
_ACRONYMS = HashedWords(["it", "us", "who"])  # stop words, unless written in capitals
_LONGEST_CODE = 4
_DOT, _D, _E, _L, _Y = map(ord, ".dely")
_SHARES, _RANGES, _IN_NAMES = (tuple(map(ord, some)) for some in ("%‰", ":/,~", "和在为其从与又"))


class Text(NamedTuple):
    """Joined articles' text in the forms that the steps need."""

    written: Codes
    codes: Codes  # folded, and with addresses blanked
    classes: Bytes
    hasher: Hasher


class Tokens(NamedTuple):
    starts: Ints
    ends: Ints
    kinds: Kinds

    def only(self, chosen: Bools) -> "Tokens":
        (places,) = chosen.nonzero()
        return Tokens(self.starts.take(places), self.ends.take(places), self.kinds.take(places))


def classify(text: Text, starts: Ints, ends: Ints) -> Kinds:
    hashes = text.hasher(starts, ends)
    tokens = Tokens(starts, ends, word_kinds().get(hashes))
    characters = text.written, text.codes, text.classes
    for token in _mend_by_shape(*characters, tokens, hashes, _ACRONYMS.hashes).tolist():
        if _MEASURE.fullmatch(decode(text.codes[starts[token] : ends[token]])):
            tokens.kinds[token] = Kind.NUMBER
    _mend_by_neighbours(text.codes, text.classes, tokens, members(SURNAMES))
    return tokens.kinds


@compiled
def _mend_by_shape(
    written: Codes, codes: Codes, classes: Bytes, tokens: Tokens, hashes: Hashes, acronyms: Hashes
) -> Ints:
    """Gives kinds to unknown and Latin words. Returns those that may be measures: 10km."""
    starts, ends, kinds = tokens
    measures, count = np.empty(len(starts), np.int64), 0
    for token in range(len(starts)):
        start, end, is_known = starts[token], ends[token], kinds[token] != UNKNOWN
        size, numeric = end - start, classes[start] == DIGIT
        if classes[start] <= HAN:
            if not is_known:
                kinds[token] = Kind.NOUN.value if size > 1 else Kind.CHARACTER.value
        elif size > MAX_TERM_LENGTH:
            kinds[token] = Kind.STOP.value
        elif numeric and classes[end - 1] != LETTER:
            is_code = size <= _LONGEST_CODE and _DOT not in (codes[end - 2], codes[start + 1])
            kinds[token] = Kind.CODE.value if is_code else Kind.NUMBER.value
        elif size == 1:
            kinds[token] = Kind.CHARACTER.value
        elif is_known:
            for acronym in acronyms:
                if hashes[token] == acronym and written[end - 1] != codes[end - 1]:
                    kinds[token] = Kind.LATIN.value
        elif size > 4 and written[start] == codes[start] and _ends_as_no_noun(codes, end):
            kinds[token] = Kind.OTHER.value
        else:
            kinds[token] = Kind.LATIN.value
            measures[count], count = token, count + numeric
    return measures[:count]


@compiled_step
def _ends_as_no_noun(codes: Codes, end: int) -> bool:
    """English has no dictionary here, but -ed and -ly are seldom a noun's endings."""
    ed = codes[end - 2] == _E and codes[end - 1] == _D and codes[end - 3] != _E
    return bool(ed or (codes[end - 2] == _L and codes[end - 1] == _Y))


@compiled
def _mend_by_neighbours(codes: Codes, classes: Bytes, tokens: Tokens, surnames: Bools) -> None:
    starts, ends, kinds = tokens
    # In 31例 and 5% the number is a quantity, and the character after it is its unit.
    for token in range(len(starts) - 1, -1, -1):
        end = ends[token]
        if classes[starts[token]] > HAN and Kind.STOP.value < kinds[token] <= Kind.CODE.value:
            if codes[end] in _SHARES or (codes[end] in _RANGES and classes[end + 1] == DIGIT):
                kinds[token] = Kind.NUMBER.value
            touches = token + 1 < len(starts) and starts[token + 1] == end
            if touches and Kind.STOP.value < kinds[token + 1] <= Kind.OTHER.value:
                kinds[token] = kinds[token + 1] = Kind.NUMBER.value
    # In 沈和光 and 文在寅 the particle is part of the name.
    for token in range(1, len(starts) - 1):
        start, around = starts[token], kinds[token - 1] == Kind.CHARACTER.value
        if around & (kinds[token] == Kind.STOP.value) & (kinds[token + 1] == Kind.CHARACTER.value):
            is_lone = ends[token] == starts[token + 1] == start + 1
            if is_lone and codes[start] in _IN_NAMES and is_among(surnames, codes[start - 1]):
                kinds[token] = Kind.WEAK.value
