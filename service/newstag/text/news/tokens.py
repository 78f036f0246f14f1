"""The words of some joined articles, each with its kind."""

import re
from typing import NamedTuple

import numpy as np

from newstag.datatypes.analysis import MAX_TERM_LENGTH, Kind, Kinds
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import DIGIT, HAN, LETTER, Bytes, Codes, decode
from newstag.text.arrays.spans import HashedWords, Hasher
from newstag.text.news.lexicon import UNKNOWN, among, word_kinds
from newstag.text.news.names import SURNAMES

_MEASURE = re.compile(
    r"[\d.-]+(?:[kcmnμ]m|[kmμ]g|ml|[kmg]?hz|[kmgt]b(?:ps)?|[kmg]wh?|mah|[km]pa|kv|db|ppm|mph|bn|"
    r"min|ms|mol|lbs?|ft|cc|pct|st|nd|rd|th|[ap]m|-?(?:year|month|day)[a-z-]*)"
    r"|\d[\d.-]+[gmkwvlhsbtx]"
)
_ACRONYMS = HashedWords(["it", "us", "who"])  # stop words, unless written in capitals
_LONGEST_CODE = 4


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
    kinds = word_kinds().get(text.hasher(starts, ends))
    classes = text.classes.take(starts)
    (unknown,) = ((kinds == UNKNOWN) & (classes <= HAN)).nonzero()
    kinds[unknown] = np.where(ends[unknown] - starts[unknown] > 1, Kind.NOUN, Kind.CHARACTER)
    (latin,) = (classes > HAN).nonzero()
    if len(latin):
        kinds[latin] = _latin_kinds(text, starts[latin], ends[latin], kinds[latin])
        _mark_units(text, Tokens(starts, ends, kinds), latin[kinds[latin] <= Kind.CODE.value])
    # In 沈和光 and 文在寅 the particle is part of the name.
    (stops,) = (kinds[1:-1] == Kind.STOP.value).nonzero()
    stops = stops.compress(kinds.take(stops) == Kind.CHARACTER.value) + 1
    inside = among(SURNAMES, text.codes[starts[stops] - 1]) & (ends[stops] - starts[stops] == 1)
    inside &= among("和在为其从与又", text.codes[starts[stops]])
    inside &= (starts[stops + 1] == ends[stops]) & (kinds[stops + 1] == Kind.CHARACTER.value)
    kinds[stops[inside]] = Kind.WEAK
    return kinds


def _latin_kinds(text: Text, starts: Ints, ends: Ints, known: Kinds) -> Kinds:
    lengths = ends - starts
    in_capitals = text.written[ends - 1] != text.codes[ends - 1]
    kinds = np.where(known == UNKNOWN, np.uint8(Kind.LATIN), known)
    kinds[in_capitals & (text.hasher(starts, ends)[:, None] == _ACRONYMS.hashes).any(1)] = (
        Kind.LATIN
    )

    # English has no dictionary here, but these endings are seldom a noun's.
    last, before = text.codes[ends - 1], text.codes[ends - 2]
    ed = (before == ord("e")) & (last == ord("d")) & (text.codes[ends - 3] != ord("e"))
    ly = (before == ord("l")) & (last == ord("y"))
    in_lower_case = text.written[starts] == text.codes[starts]
    kinds[(ed | ly) & in_lower_case & (lengths > 4) & (known == UNKNOWN)] = Kind.OTHER

    kinds[lengths == 1] = Kind.CHARACTER
    numeric = text.classes[starts] == DIGIT
    ends_in_letter = text.classes[ends - 1] == LETTER
    plain = numeric & ~ends_in_letter
    kinds[plain] = Kind.NUMBER
    has_point = (text.codes[ends - 2] == ord(".")) | (text.codes[starts + 1] == ord("."))
    kinds[plain & (lengths <= _LONGEST_CODE) & ~has_point] = Kind.CODE
    kinds[lengths > MAX_TERM_LENGTH] = Kind.STOP
    for token in np.flatnonzero(numeric & (kinds == Kind.LATIN.value)).tolist():
        if _MEASURE.fullmatch(decode(text.codes[starts[token] : ends[token]])):
            kinds[token] = Kind.NUMBER
    return kinds


def _mark_units(text: Text, tokens: Tokens, numbers: Ints) -> None:
    """In 31例 and 5% the number is a quantity, and the character after it is its unit."""
    starts, ends, kinds = tokens
    numbers = numbers[kinds[numbers] != Kind.STOP.value]
    sign = text.codes[ends[numbers]]
    goes_on = among(":/,~", sign) & (text.classes.take(ends[numbers] + 1, mode="clip") == DIGIT)
    kinds[numbers[goes_on | among("%‰", sign)]] = Kind.NUMBER
    numbers = numbers[numbers + 1 < len(starts)]
    after = numbers + 1
    is_unit = (starts[after] == ends[numbers]) & (kinds[after] != Kind.STOP.value)
    is_unit &= kinds[after] <= Kind.OTHER.value
    kinds[numbers[is_unit]] = kinds[after[is_unit]] = Kind.NUMBER
