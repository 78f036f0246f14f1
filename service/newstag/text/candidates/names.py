"""Words that the segmenter cut up, because its dictionary lacks them: 王俊|凯, 拼|多多, 复|必|泰.

A run of tokens is one word if that is the likelier reading. Its gain is the logarithm of how much
likelier: the best way to explain it as a word, against its tokens meeting by chance. Repeats in
the article add to that, and of two runs that overlap the higher gain wins.
"""

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.text.arrays.search import Matches, Search
from newstag.text.candidates.readings import Readings, read_as_words
from newstag.text.candidates.words import Spans, Words, is_whole
from newstag.text.news.tokens import Text

_PER_REPEATED_CHARACTER = 2.5
_IN_TITLE_AND_BODY = 4
# What is likely at first sight beats its own pieces, however often they occur: 周梓乐 and 梓乐.
_PER_LIKELY_CHARACTER, _LIKELY_AND_REPEATED = 1.5, 40
_LEAST_FOR_A_GUESS = -16
_ROUNDING = 1e-6
_UNLIKELY_PERSON = -3
_OCCURRENCES_OF_A_DOUBTFUL_NAME, _OCCURRENCES_WITH_A_VERB = 4, 6


def find_names(text: Text, words: Words, search: Search, bonds: Bools) -> tuple[Spans, Spans]:
    """Every place that has a name which occurs among `words`, and the guesses in the headlines.

    No two names overlap, and none cuts through a bond.
    """
    readings = read_as_words(text, words)
    matches, n = search.find(words.rows.take(readings.firsts), readings.starts, readings.ends)
    is_guess = _add_repeats(readings, words.in_title, n)
    starts, ends = readings.starts.compress(is_guess), readings.ends.compress(is_guess)
    guesses = Spans(starts, ends, np.full(len(starts), Form.GUESS.value, dtype=np.uint8))
    return _strongest(matches, readings.forms, readings.gains, bonds), guesses


@compiled
def _add_repeats(readings: Readings, in_title: Bools, n: Ints) -> Bools:
    """Mends the forms and the gains. Returns which readings are worth a guess."""
    firsts, starts, ends, forms, gains = readings
    is_guess = np.zeros(len(n), np.bool_)
    for at in range(len(n)):
        size, form, first_sight = ends[at] - starts[at], forms[at], gains[at]
        gain = first_sight + _PER_REPEATED_CHARACTER * size * (n[at] - 1)
        if in_title[firsts[at]] and n[at] > 1:
            gain += _IN_TITLE_AND_BODY
        if first_sight > 0:
            gain += _PER_LIKELY_CHARACTER * size + _LIKELY_AND_REPEATED * (n[at] > 1 and size > 2)
        gains[at] = gain
        if _LEAST_FOR_A_GUESS < gain <= 0 and size > 2 and form != Form.WORD.value:
            is_guess[at] = in_title[firsts[at]]

        is_doubtful = form == Form.COINAGE.value and size == 2
        is_doubtful |= form == Form.PERSON.value and first_sight < _UNLIKELY_PERSON
        is_doubtful &= not (size > 2 and in_title[firsts[at]] and n[at] > 1)
        if is_doubtful and n[at] < _OCCURRENCES_OF_A_DOUBTFUL_NAME:
            forms[at] = Form.LOOSE.value
        elif form == Form.LOOSE.value and n[at] >= _OCCURRENCES_WITH_A_VERB:
            forms[at] = Form.COINAGE.value
    return is_guess


@compiled
def _strongest(matches: Matches, forms: Forms, gains: Floats, bonds: Bools) -> Spans:
    """Of two matches that overlap, the lower gain loses, or else the later."""
    starts, ends, sought = matches
    lost, count = np.zeros(len(starts), np.bool_), 0
    names = Spans(np.empty_like(starts), np.empty_like(ends), np.empty(len(starts), np.uint8))
    for one in range(len(starts)):
        gain, form, other = gains[sought[one]], forms[sought[one]], one + 1
        if gain <= 0:
            continue
        while other < len(starts) and starts[other] < ends[one]:
            lost[other if gains[sought[other]] < gain + _ROUNDING else one] = True
            other += 1
        if not lost[one] and form != Form.WORD.value and is_whole(bonds, starts[one], ends[one]):
            names.starts[count], names.ends[count] = starts[one], ends[one]
            names.forms[count] = form
            count += 1
    return Spans(names.starts[:count], names.ends[:count], names.forms[:count])
