"""From tokens to the names and compounds among them, and to the places where no keyword may end."""

from typing import Any, NamedTuple

import numpy as np

from newstag.datatypes.analysis import Kind
from newstag.datatypes.forms import Form
from newstag.datatypes.matrix import Bools
from newstag.text.arrays.characters import DIGIT, Bytes
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.arrays.search import Search
from newstag.text.arrays.spans import positions
from newstag.text.candidates.compounds import find_compounds
from newstag.text.candidates.endings import by_ending, last_two
from newstag.text.candidates.names import find_names
from newstag.text.candidates.vocabulary import vocabulary
from newstag.text.candidates.words import RARE, Spans, Words
from newstag.text.news.lexicon import among
from newstag.text.news.tokens import Text, Tokens

# Names are looked for this far into an article, and then counted in all of it.
READ_CHARACTERS = 250
_COMMON_WORD = -10.5  # the logarithm of its probability
_REVERSING = "副无非未不零"
_MEASURE_WORDS = "架艘支块辆名位个只条件例张套款号届期次"


class Candidates(NamedTuple):
    spans: Spans
    bonds: Bytes  # per place in the text: 1 if a name goes on there from the character before


def find_candidates(
    joined: JoinedArticles, text: Text, tokens: Tokens, marked: Tokens
) -> Candidates:
    """`marked` are the works and coinages that the writer has put in brackets or quotes."""
    bonds = np.zeros(len(text.codes) + 1, dtype=np.uint8)
    for settled in (tokens, marked):  # dotted names, the user's words and works
        _bind(bonds, settled.only(settled.kinds >= Kind.FULL_NAME.value))
    search = Search(joined, text.codes, text.hasher)

    words = _opening_words(joined, text, tokens, bonds)
    names, guesses = find_names(text, words, search)
    names = names.only(_is_whole(names, bonds))
    _bind(bonds, names)
    compounds, binds = find_compounds(text, _merged(words, names, bonds), search)
    whole = _is_whole(compounds, bonds)
    compounds, guesses = compounds.only(whole), guesses.only(_is_whole(guesses, bonds))

    _bind(bonds, compounds.only(binds[whole]))
    _bind(bonds, marked)
    _bind_to_neighbours(bonds, text, tokens)

    found: list[tuple[Any, ...]] = [names, compounds, guesses, _marked(joined, text, marked, bonds)]
    starts, ends, forms = map(np.concatenate, zip(*found, strict=True))
    forms = by_ending(forms, last_two(text.codes, ends), ends - starts)
    return Candidates(Spans(starts, ends, forms), bonds)


def _opening_words(joined: JoinedArticles, text: Text, tokens: Tokens, bonds: Bytes) -> Words:
    """The tokens that are read for names: not those inside a work or a dotted name."""
    stops = np.minimum(joined.starts + READ_CHARACTERS, np.append(joined.starts[1:], len(bonds)))
    read = positions(*np.searchsorted(tokens.starts, [joined.starts, stops]))
    tokens = Tokens._make(column.take(read) for column in tokens)
    tokens = tokens.only(_is_whole(tokens, bonds))
    rows = joined.rows(tokens.starts)
    return Words.of(text, tokens, rows, in_title=tokens.starts < joined.body_starts.take(rows))


def _merged(words: Words, names: Spans, bonds: Bytes) -> Words:
    """With one word for each name."""
    words = words.only(bonds.take(words.starts) == 0)
    places = np.searchsorted(words.starts, names.starts)
    found = np.append(words.starts, -1).take(places) == names.starts
    places = places[found]
    words.ends[places], words.forms[places] = names.ends[found], names.forms[found]
    words.kinds[places], words.log_p[places] = Kind.NOUN.value, RARE
    return words


def _bind_to_neighbours(bonds: Bytes, text: Text, tokens: Tokens) -> None:
    """副主席 is no 主席, 无伤亡 has no 伤亡, 3架飞机 has no 架飞机, and 博比· is no whole name."""
    starts, ends, _ = tokens
    initials = text.codes.take(starts)
    bonds[ends.compress(among(_REVERSING, initials) & (ends - starts == 1))] = 1
    bonds[ends.compress(text.codes.take(ends) == ord("·"))] = 1
    measured = starts.compress(among(_MEASURE_WORDS, initials))
    bonds[measured[text.classes.take(measured - 1) == DIGIT]] = 1


def _marked(joined: JoinedArticles, text: Text, marked: Tokens, bonds: Bytes) -> Spans:
    """In the body, 《条例》 and 《实施办法》 are mere pieces of a title that was given before."""
    starts, ends, kinds = marked
    forms = np.where(kinds == Kind.WORK, np.uint8(Form.WORK), np.uint8(Form.QUOTED))
    as_noun = by_ending(np.full_like(forms, Form.NOUN), last_two(text.codes, ends), ends - starts)
    is_common = vocabulary().look_up(text.hasher(starts, ends)).log_p > _COMMON_WORD
    is_short = is_common | ((as_noun == Form.GENERIC) & (ends - starts == 4))
    is_short &= (kinds == Kind.WORK) & (ends - starts > 1)
    forms[is_short] = Form.NOUN
    bonds[ends.compress(is_short & (starts >= joined.body_starts.take(joined.rows(starts))))] = 1
    return Spans(starts, ends, forms)


def _is_whole(spans: Spans | Tokens, bonds: Bytes) -> Bools:
    whole: Bools = (bonds.take(spans.starts) | bonds.take(spans.ends)) == 0
    return whole


def _bind(bonds: Bytes, spans: Spans | Tokens) -> None:
    bonds[positions(spans.starts + 1, spans.ends)] = 1
