"""From the places where terms occur to one entry for each article and term."""

from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.analysis import Kind, Kinds
from newstag.datatypes.forms import Forms
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import SEPARATOR, Bytes, Codes, tables
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.arrays.table import Hashes, group

_SLOTS = 61  # for an entry's neighbours. Two characters that share a slot pass for one.


class Occurrences(NamedTuple):
    """Every place where a term occurs in some joined articles, in any order. They may overlap."""

    rows: Ints
    starts: Ints
    ends: Ints
    hashes: Hashes
    kinds: Kinds
    forms: Forms
    bonds: Bytes  # not 0 if it starts or ends inside a name


class Entries(NamedTuple):
    sizes: Ints  # per article: its entries
    characters: Ints  # per article
    starts: Ints
    ends: Ints
    hashes: Hashes
    n: Ints
    kinds: Kinds
    prominent: Bools
    depth: Ints  # negative in the title
    forms: Forms
    in_names: Ints
    contexts: Ints


def tally(joined: JoinedArticles, found: Occurrences) -> Entries:
    entries, firsts = group(found.hashes, found.rows)
    rows, size = found.rows.take(firsts), len(firsts)
    kinds, forms = np.zeros((2, size), dtype=np.uint8)
    starts, ends = np.full((2, size), len(joined.text))
    n, in_names = np.zeros((2, size), dtype=np.int64)
    prominent = np.zeros(size, dtype=np.bool_)
    seen, neighbours = np.zeros((2, size, 2), dtype=np.int64)
    _add_up(
        joined.codes, tables().classes,
        joined.body_starts, joined.lead_ends, joined.tail_starts,
        entries, found.rows, found.starts, found.ends, found.kinds, found.forms, found.bonds,
        kinds, forms, starts, ends, n, in_names, prominent, seen, neighbours,
    )  # fmt: skip
    return Entries(
        sizes=np.bincount(rows, minlength=len(joined.starts)),
        characters=np.diff(joined.starts, append=len(joined.text)),
        starts=starts,
        ends=ends,
        hashes=found.hashes.take(firsts),
        n=n,
        kinds=kinds,
        prominent=prominent,
        depth=starts - joined.body_starts.take(rows),
        forms=forms,
        in_names=in_names,
        contexts=np.minimum(*neighbours.T),
    )


@compiled
def _add_up(
    codes: Codes, classes: Bytes,
    body_starts: Ints, lead_ends: Ints, tail_starts: Ints,
    entries: Ints, rows: Ints, found_starts: Ints, found_ends: Ints,
    found_kinds: Kinds, found_forms: Forms, bonds: Bytes,
    kinds: Kinds, forms: Forms, starts: Ints, ends: Ints, n: Ints, in_names: Ints,
    prominent: Bools, seen: Ints, neighbours: Ints,
) -> None:  # fmt: skip
    """Takes the text, the articles and the occurrences, and fills in the entries."""
    for at in range(len(entries)):
        entry = entries[at]
        kinds[entry] = max(kinds[entry], found_kinds[at])
        forms[entry] = max(forms[entry], found_forms[at])
    for at in range(len(entries)):
        entry, row, start, end = entries[at], rows[at], found_starts[at], found_ends[at]
        is_candidate = found_kinds[at] == Kind.STOP.value
        if is_candidate and kinds[entry] != Kind.STOP.value:
            continue  # it was also found as a term, and is not counted twice
        n[entry] += 1
        in_names[entry] += bonds[at] != 0
        starts[entry] = min(starts[entry], start)
        ends[entry] = min(ends[entry], end)  # aliases differ in length
        at_edge = (body_starts[row] <= start) & (start < lead_ends[row]) | (
            start >= tail_starts[row]
        )
        prominent[entry] |= at_edge & (is_candidate | (found_kinds[at] >= Kind.PHRASE.value))
        for side in range(2):  # punctuation is a new neighbour each time
            code = codes[end if side else start - 1]
            slot = (classes[code] != SEPARATOR) << code % _SLOTS
            neighbours[entry, side] += seen[entry, side] & slot == 0
            seen[entry, side] |= slot
