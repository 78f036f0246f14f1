"""From tokens to the names and compounds among them, and to the places where no keyword may end."""

from typing import Any, NamedTuple

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.analysis import Kind
from newstag.datatypes.forms import Form
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import DIGIT, Bytes, Codes
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.arrays.search import Search
from newstag.text.candidates.compounds import find_compounds
from newstag.text.candidates.endings import by_ending, last_two
from newstag.text.candidates.names import find_names
from newstag.text.candidates.vocabulary import vocabulary
from newstag.text.candidates.words import Spans, merged, opening_words
from newstag.text.news.tokens import Text, Tokens

_COMMON_WORD = -10.5  # the logarithm of its probability
_DOT, _NO = ord("·"), ord("无")
_REVERSING = tuple(map(ord, "副非未不零"))
_MEASURE_WORDS = tuple(map(ord, "架艘支块辆名位个只条件例张套款号届期次"))


class Candidates(NamedTuple):
    spans: Spans
    bonds: Bytes  # per place in the text: 1 if a name goes on there from the character before


def find_candidates(
    joined: JoinedArticles, text: Text, tokens: Tokens, marked: Tokens
) -> Candidates:
    """`marked` are the works and coinages that the writer has put in brackets or quotes."""
    bonds = np.zeros(len(text.codes) + 1, dtype=np.bool_)
    for settled in (tokens, marked):  # dotted names, the user's words and works
        _bind(bonds, settled.starts, settled.ends, settled.kinds >= Kind.FULL_NAME.value)
    search = Search(joined, text.codes, text.hasher)

    words = opening_words(joined, text, tokens, bonds)
    names, guesses = find_names(text, words, search, bonds)
    _bind(bonds, names.starts, names.ends, np.ones(len(names.starts), dtype=np.bool_))
    guesses = guesses.only(~(bonds.take(guesses.starts) | bonds.take(guesses.ends)))
    compounds, binds = find_compounds(text, merged(words, names, bonds), search, bonds)
    guesses = guesses.only(~np.isin(_keys(guesses), _keys(compounds)))  # or it would count twice
    _bind(bonds, compounds.starts, compounds.ends, binds)
    _bind_to_neighbours(bonds, text.codes, text.classes, tokens)

    found: list[tuple[Any, ...]] = [names, compounds, guesses]
    if len(marked.starts):
        _bind(bonds, marked.starts, marked.ends, np.ones(len(marked.starts), dtype=np.bool_))
        found.append(_marked(joined, text, marked, bonds))
    starts, ends, forms = map(np.concatenate, zip(*found, strict=True))
    forms = by_ending(forms, last_two(text.codes, ends), ends - starts)
    return Candidates(Spans(starts, ends, forms), bonds.view(np.uint8))


def _keys(spans: Spans) -> Ints:
    return spans.starts << 32 | spans.ends


def _marked(joined: JoinedArticles, text: Text, marked: Tokens, bonds: Bools) -> Spans:
    """In the body, 《条例》 and 《实施办法》 are mere pieces of a title that was given before."""
    starts, ends, kinds = marked
    forms = np.where(kinds == Kind.WORK, np.uint8(Form.WORK), np.uint8(Form.QUOTED))
    as_noun = by_ending(np.full_like(forms, Form.NOUN), last_two(text.codes, ends), ends - starts)
    is_common = vocabulary().look_up(text.hasher(starts, ends)).log_p > _COMMON_WORD
    is_short = is_common | ((as_noun == Form.GENERIC) & (ends - starts == 4))
    is_short &= (kinds == Kind.WORK) & (ends - starts > 1)
    forms[is_short] = Form.NOUN
    in_body = starts >= joined.body_starts.take(joined.rows(starts))
    bonds[ends.compress(is_short & in_body)] = True
    return Spans(starts, ends, forms)


@compiled
def _bind(bonds: Bools, starts: Ints, ends: Ints, chosen: Bools) -> None:
    for span in range(len(starts)):
        if chosen[span]:
            bonds[starts[span] + 1 : ends[span]] = True


@compiled
def _bind_to_neighbours(bonds: Bools, codes: Codes, classes: Bytes, tokens: Tokens) -> None:
    for token in range(len(tokens.starts)):
        start, end = tokens.starts[token], tokens.ends[token]
        # 副主席 is no 主席, 暂无伤亡 has no 伤亡, and 博比· is no whole name.
        reverses = codes[end - 1] == _NO or (end - start == 1 and codes[start] in _REVERSING)
        if reverses or codes[end] == _DOT:
            bonds[end] = True
        if classes[start - 1] == DIGIT and codes[start] in _MEASURE_WORDS:
            bonds[start] = True  # 3架飞机 has no 架飞机
