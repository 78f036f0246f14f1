"""How an article uses a string: a subject turns up early, often, and among different words."""

from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.matrix import Ints
from newstag.model.tags.texts import Texts

_PASSAGE = 150  # characters
_SLOTS = 1 << 12  # for the characters next to a string
_NEWLINE, _FULL_STOP = map(ord, "\n。")


class Usage(NamedTuple):
    """Per string, from the given occurrence to the end of the text."""

    n: Ints  # occurrences
    in_body: Ints  # characters of the body before the first occurrence there; -1 if it has none
    before: Ints  # distinct characters next to it
    after: Ints
    passages: Ints  # that have it
    sentences: Ints  # that start with it


def survey(texts: Texts, rows: Ints, places: Ints, lengths: Ints, bodies: Ints) -> Usage:
    """Per string: its text, its place there, its length (0 skips it), and the body's place."""
    usage = Usage(*np.zeros((len(Usage._fields), len(rows)), dtype=np.int64))
    usage.in_body[:] = -1
    _survey(texts, rows, places, lengths, bodies, np.full((2, _SLOTS), -1), usage)
    return usage


@compiled
def _survey(
    texts: Texts, rows: Ints, places: Ints, lengths: Ints, bodies: Ints, seen: Ints, usage: Usage
) -> None:
    codes = texts.codes
    for one in range(len(rows)):
        start, end, length = texts.starts[rows[one]], texts.starts[rows[one] + 1], lengths[one]
        place = first = start + places[one]
        body, passage = start + bodies[one], -1
        while length and place >= 0 and place + length < end:
            size = 0
            while size < length and codes[place + size] == codes[first + size]:
                size += 1
            if size == length:
                before, after = codes[place - 1], codes[place + length]
                usage.n[one] += 1
                if usage.in_body[one] < 0 and place >= body:
                    usage.in_body[one] = place - body
                usage.before[one] += seen[0, before % _SLOTS] != one
                usage.after[one] += seen[1, after % _SLOTS] != one
                seen[0, before % _SLOTS] = seen[1, after % _SLOTS] = one
                usage.passages[one] += (place - start) // _PASSAGE != passage
                passage = (place - start) // _PASSAGE
                usage.sentences[one] += (before == _NEWLINE) | (before == _FULL_STOP)
            place = texts.following[place]
