"""The words at the start of each article."""

from typing import NamedTuple, Self

import numpy as np

from newstag.datatypes.analysis import Kind, Kinds
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.text.arrays.characters import LETTER, Codes
from newstag.text.candidates.vocabulary import vocabulary
from newstag.text.news.tokens import Text, Tokens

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
    initials: Codes
    kinds: Kinds
    forms: Forms
    log_p: Floats
    in_title: Bools

    @classmethod
    def of(cls, text: Text, tokens: Tokens, rows: Ints, in_title: Bools) -> Self:
        starts, ends, kinds = tokens
        facts = vocabulary().look_up(text.hasher(starts, ends))
        forms = token_forms(text, tokens)
        forms = np.where(forms == Form.WORD.value, facts.forms, forms)
        forms[(kinds == Kind.CHARACTER.value) & (facts.log_p < RARE)] = Form.CHARACTER
        return cls(rows, starts, ends, text.codes.take(starts), kinds, forms, facts.log_p, in_title)

    @property
    def single(self) -> Bools:
        """Which have one character."""
        single: Bools = self.ends - self.starts == 1
        return single

    def only(self, chosen: Bools) -> "Words":
        (places,) = chosen.nonzero()
        return Words._make(column.take(places) for column in self)


def token_forms(text: Text, tokens: Tokens) -> Forms:
    """WORD for a word that the vocabulary must be asked about."""
    forms = _FORMS.take(tokens.kinds)
    (latin,) = (forms == Form.LATIN.value).nonzero()
    starts, ends = tokens.starts[latin], tokens.ends[latin]
    # Without a capital or a digit, it is an ordinary word of another language.
    ordinary = np.ones(len(latin), dtype=np.bool_)
    for places in (starts, starts + 1, ends - 1):
        ordinary &= (text.written[places] == text.codes[places]) & (text.classes[places] == LETTER)
    forms[latin[ordinary]] = Form.NOUN
    listed = vocabulary().look_up(text.hasher(starts, ends))
    forms[latin[listed.is_listed]] = listed.forms[listed.is_listed]
    return forms
