"""The words at the start of each article."""

from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.analysis import Kind, Kinds
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.text.arrays.characters import LETTER, Bytes, Codes
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.candidates.vocabulary import vocabulary
from newstag.text.news.tokens import Text, Tokens

# Names are looked for this far into an article, and then counted in all of it.
READ_CHARACTERS = 250
RARE = -12.5  # a word is rare below this logarithm of its probability: 1 in 270,000
# Of the other kinds the vocabulary knows better.
_FORM_OF_KIND = {
    Kind.STOP: Form.NONE,
    Kind.NUMBER: Form.NUMBER,
    Kind.CODE: Form.NUMBER,
    Kind.LATIN: Form.LATIN,
    Kind.FULL_NAME: Form.PERSON,
    Kind.USER: Form.USER,
}
_FORMS = np.array([_FORM_OF_KIND.get(kind, Form.WORD) for kind in Kind], dtype=np.uint8)


class Spans(NamedTuple):
    starts: Ints
    ends: Ints
    forms: Forms

    def only(self, chosen: Bools) -> "Spans":
        return Spans._make(column.compress(chosen) for column in self)


class Words(NamedTuple):
    """In the order of the text."""

    rows: Ints
    starts: Ints
    ends: Ints
    kinds: Kinds
    forms: Forms
    log_p: Floats
    in_title: Bools


def opening_words(joined: JoinedArticles, text: Text, tokens: Tokens, bonds: Bools) -> Words:
    """The tokens that are read for names: not those inside a work or a dotted name."""
    places, rows = _opening(joined.starts, tokens, bonds)
    starts, ends, kinds = tokens = Tokens._make(column.take(places) for column in tokens)
    facts = vocabulary().look_up(text.hasher(starts, ends))
    forms = token_forms(text, tokens)
    forms = np.where(forms == Form.WORD.value, facts.forms, forms)
    forms[(kinds == Kind.CHARACTER.value) & (facts.log_p < RARE)] = Form.CHARACTER.value
    in_title = starts < joined.body_starts.take(rows)
    return Words(rows, starts, ends, kinds, forms, facts.log_p, in_title)


def token_forms(text: Text, tokens: Tokens) -> Forms:
    """WORD for a word that the vocabulary must be asked about."""
    forms, latin = _by_shape(text.written, text.codes, text.classes, tokens)
    if len(latin):
        facts = vocabulary().look_up(text.hasher(tokens.starts[latin], tokens.ends[latin]))
        forms[latin[facts.is_listed]] = facts.forms[facts.is_listed]
    return forms


@compiled_step
def is_whole(bonds: Bools, start: int, end: int) -> bool:
    """`bonds` tells, for each place, whether a name goes on there from the character before."""
    return not (bonds[start] or bonds[end])


@compiled
def merged(words: Words, names: Spans, bonds: Bools) -> Words:
    """With one word for each name, in the same arrays. The names are in order."""
    rows, starts, ends, kinds, forms, log_p, in_title = words
    count = name = 0
    for word in range(len(starts)):
        if bonds[starts[word]]:
            continue
        rows[count], starts[count], in_title[count] = rows[word], starts[word], in_title[word]
        while name < len(names.starts) and names.starts[name] < starts[word]:
            name += 1
        if name < len(names.starts) and names.starts[name] == starts[word]:
            ends[count], forms[count] = names.ends[name], names.forms[name]
            kinds[count], log_p[count] = Kind.NOUN.value, RARE
        else:
            ends[count], forms[count] = ends[word], forms[word]
            kinds[count], log_p[count] = kinds[word], log_p[word]
        count += 1
    return Words(
        rows[:count], starts[:count], ends[:count],
        kinds[:count], forms[:count], log_p[:count], in_title[:count],
    )  # fmt: skip


@compiled
def _opening(article_starts: Ints, tokens: Tokens, bonds: Bools) -> tuple[Ints, Ints]:
    """Those tokens, and their articles."""
    starts, ends, _ = tokens
    places, rows = np.empty(len(starts), np.int64), np.empty(len(starts), np.int64)
    count = row = 0
    for token in range(len(starts)):
        while row + 1 < len(article_starts) and article_starts[row + 1] <= starts[token]:
            row += 1
        is_read = starts[token] < article_starts[row] + READ_CHARACTERS
        if is_read and is_whole(bonds, starts[token], ends[token]):
            places[count], rows[count] = token, row
            count += 1
    return places[:count], rows[:count]


@compiled
def _by_shape(written: Codes, codes: Codes, classes: Bytes, tokens: Tokens) -> tuple[Forms, Ints]:
    """The forms, and which tokens are Latin words."""
    starts, ends, kinds = tokens
    forms, latin, count = np.empty(len(starts), np.uint8), np.empty(len(starts), np.int64), 0
    for token in range(len(starts)):
        forms[token] = _FORMS[kinds[token]]
        if forms[token] == Form.LATIN.value:
            latin[count] = token
            count += 1
            # Without a capital or a digit, it is an ordinary word of another language.
            is_ordinary = True
            for place in (starts[token], starts[token] + 1, ends[token] - 1):
                is_ordinary &= written[place] == codes[place] and classes[place] == LETTER
            if is_ordinary:
                forms[token] = Form.NOUN.value
    return forms, latin[:count]
