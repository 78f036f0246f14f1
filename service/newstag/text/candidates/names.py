"""Words that the segmenter cut up, because its dictionary lacks them: 王俊|凯, 拼|多多, 复|必|泰.

A run of tokens is one word if that is the likelier reading. Its gain is the logarithm of how much
likelier: the best way to explain it as a word, against its tokens meeting by chance. Repeats in
the article add to that, and of two runs that overlap the higher gain wins.
"""

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.forms import Form
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.text.arrays.search import Search
from newstag.text.candidates.readings import read_as_words
from newstag.text.candidates.words import Spans, Words
from newstag.text.news.tokens import Text

_PER_REPEATED_CHARACTER = 2.5
_IN_TITLE_AND_BODY = 4
# What is likely at first sight beats its own pieces, however often they occur: 周梓乐 and 梓乐.
_PER_LIKELY_CHARACTER, _LIKELY_AND_REPEATED = 1.5, 40
_LEAST_FOR_A_GUESS = -16
_ROUNDING = 1e-6
_UNLIKELY_PERSON = -3
_OCCURRENCES_OF_A_DOUBTFUL_NAME, _OCCURRENCES_WITH_A_VERB = 4, 6


def find_names(text: Text, words: Words, search: Search) -> tuple[Spans, Spans]:
    """Every place that has a name which occurs among `words`, and the guesses in the headlines.

    No two names overlap.
    """
    firsts, lasts, forms, first_sight = read_as_words(text, words)
    # A word that mostly stands alone is not swallowed, as 肺炎 would be by 患肺炎.
    at_edge = np.zeros(len(words.starts), dtype=np.bool_)
    at_edge[firsts] = at_edge[lasts] = True
    (rivals,) = (at_edge & ~words.single).nonzero()
    firsts, lasts = np.append(firsts, rivals), np.append(lasts, rivals)
    forms = np.append(forms, np.full(len(rivals), Form.WORD, dtype=np.uint8))
    first_sight = np.append(first_sight, np.zeros(len(rivals)))

    starts, ends = words.starts.take(firsts), words.ends.take(lasts)
    size, in_title = ends - starts, words.in_title.take(firsts)
    matches, n = search.find(words.rows.take(firsts), starts, ends)
    gains = first_sight + _PER_REPEATED_CHARACTER * size * (n - 1)
    gains += _IN_TITLE_AND_BODY * (in_title & (n > 1))
    gains += (first_sight > 0) * (
        _PER_LIKELY_CHARACTER * size + _LIKELY_AND_REPEATED * ((n > 1) & (size > 2))
    )

    doubtful = (forms == Form.COINAGE.value) & (size == 2)
    doubtful |= (forms == Form.PERSON.value) & (first_sight < _UNLIKELY_PERSON)
    forms[(forms == Form.LOOSE.value) & (n >= _OCCURRENCES_WITH_A_VERB)] = Form.COINAGE
    forms[doubtful & (n < _OCCURRENCES_OF_A_DOUBTFUL_NAME)] = Form.LOOSE

    (likely,) = (gains.take(matches.sought) > 0).nonzero()
    sought = matches.sought.take(likely)
    names = Spans(matches.starts.take(likely), matches.ends.take(likely), forms.take(sought))
    won = names.forms != Form.WORD.value
    _keep_strongest(names.starts, names.ends, gains.take(sought), won)
    guesses = Spans(starts, ends, np.full_like(forms, Form.GUESS))
    is_guess = (
        in_title & (gains <= 0) & (gains > _LEAST_FOR_A_GUESS) & (firsts != lasts) & (size > 2)
    )
    return names.only(won), guesses.only(is_guess)


@compiled
def _keep_strongest(starts: Ints, ends: Ints, gains: Floats, kept: Bools) -> None:
    """Of two spans that overlap, the lower gain loses, or else the later. They are in order."""
    for one in range(len(starts)):
        other = one + 1
        while other < len(starts) and starts[other] < ends[one]:
            kept[other if gains[other] < gains[one] + _ROUNDING else one] = False
            other += 1
