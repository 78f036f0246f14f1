"""Titles of books, films and laws, which Chinese puts in 《》, and coinages, which it quotes."""

import re

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.analysis import MAX_TERM_LENGTH, Kind, Kinds
from newstag.datatypes.matrix import Ints
from newstag.text.arrays.characters import HAN, Bytes, Codes, decode
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.news.lexicon import UNKNOWN, word_kinds
from newstag.text.news.tokens import Text

_WORK = re.compile(rf"《 ?(\w[\w ·:,、!?—.&'+()“”-]{{0,{MAX_TERM_LENGTH - 1}}}?) ?》")
_LONGEST_TITLE = 200
_LONGEST_COINAGE = 6
_SPEECH = tuple(map(ord, "的了吗呢吧啊我你他她是"))
_OPENING, _CORNER = map(ord, "“「")


def find_marked(joined: JoinedArticles, text: Text) -> tuple[Ints, Ints, Kinds]:
    """Where each work or coinage starts and ends, in order, and which it is."""
    works, coinages = _works(joined, text.codes), _coinages(text)
    starts, ends = map(np.concatenate, zip(works, coinages, strict=True))
    _, firsts = np.unique(starts * (MAX_TERM_LENGTH + 1) + ends - starts, return_index=True)
    kinds = np.where(firsts < len(works[0]), Kind.WORK, Kind.COMPOUND).astype(np.uint8)
    return starts[firsts], ends[firsts], kinds


def _works(joined: JoinedArticles, codes: Codes) -> tuple[Ints, Ints]:
    """A headline may leave the brackets out."""
    text = decode(codes) if "《" in joined.text else ""
    found = [work.span(1) for work in _WORK.finditer(text) if "  " not in work[1]]
    rows = joined.rows(np.array([start for start, _ in found], dtype=np.int64))
    titles = zip(joined.starts[rows].tolist(), joined.body_starts[rows].tolist(), strict=True)
    spans = set(found)
    for (start, end), (title, body) in zip(found, titles, strict=True):
        bare = text.find(text[start:end], title, min(body, title + _LONGEST_TITLE))
        if bare >= 0 and end - start > 2:
            spans.add((bare, bare + end - start))
    starts, ends = np.array(list(spans), dtype=np.int64).reshape(-1, 2).T
    return starts, ends


def _coinages(text: Text) -> tuple[Ints, Ints]:
    """A few Chinese characters in quotation marks that are no known word: “一带一路”."""
    starts, ends = _quoted(text.codes, text.classes)
    kept = word_kinds().get(text.hasher(starts, ends)) == UNKNOWN
    return starts[kept], ends[kept]


@compiled
def _quoted(codes: Codes, classes: Bytes) -> tuple[Ints, Ints]:
    starts, ends = np.empty(len(codes) // 4, np.int64), np.empty(len(codes) // 4, np.int64)
    count = 0
    for mark in range(len(codes)):
        if codes[mark] == _OPENING or codes[mark] == _CORNER:
            end = mark + 1
            while classes[end] == HAN and codes[end] not in _SPEECH:
                end += 1
            # In both pairs of marks, the closing one is the next code point.
            if codes[end] == codes[mark] + 1 and 2 < end - mark <= _LONGEST_COINAGE + 1:
                starts[count], ends[count], count = mark + 1, end, count + 1
    return starts[:count], ends[:count]
