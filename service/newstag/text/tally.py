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
    numbers, firsts = group(found.hashes, found.rows)
    rows, size = found.rows.take(firsts), len(firsts)
    entries = Entries(
        sizes=np.bincount(rows, minlength=len(joined.starts)),
        characters=np.diff(joined.starts, append=len(joined.text)),
        starts=np.full(size, len(joined.text)),
        ends=np.full(size, len(joined.text)),
        hashes=found.hashes.take(firsts),
        n=np.zeros(size, dtype=np.int64),
        kinds=np.zeros(size, dtype=np.uint8),
        prominent=np.zeros(size, dtype=np.bool_),
        depth=-joined.body_starts.take(rows),
        forms=np.zeros(size, dtype=np.uint8),
        in_names=np.zeros(size, dtype=np.int64),
        contexts=np.zeros(size, dtype=np.int64),
    )
    paragraphs = joined.body_starts, joined.lead_ends, joined.tail_starts
    _add_up(joined.codes, *tables(), paragraphs, found, numbers, entries)
    return entries


@compiled
def _add_up(
    written: Codes,
    folded: Codes,
    classes: Bytes,
    paragraphs: tuple[Ints, Ints, Ints],
    found: Occurrences,
    numbers: Ints,
    entries: Entries,
) -> None:
    """Adds each occurrence to the entry that has its number."""
    body_starts, lead_ends, tail_starts = paragraphs
    for at, entry in enumerate(numbers):
        entries.kinds[entry] = max(entries.kinds[entry], found.kinds[at])
        entries.forms[entry] = max(entries.forms[entry], found.forms[at])
    seen = np.zeros((len(entries.n), 2), np.int64)
    neighbours = np.zeros((len(entries.n), 2), np.int32)
    for at, entry in enumerate(numbers):
        row, start, end = found.rows[at], found.starts[at], found.ends[at]
        is_candidate = found.kinds[at] == Kind.STOP.value
        if is_candidate and entries.kinds[entry] != Kind.STOP.value:
            continue  # it was also found as a term, and is not counted twice
        entries.n[entry] += 1
        entries.in_names[entry] += found.bonds[at] != 0
        entries.starts[entry] = min(entries.starts[entry], start)
        entries.ends[entry] = min(entries.ends[entry], end)  # aliases differ in length
        in_lead = (body_starts[row] <= start) & (start < lead_ends[row])
        is_noun = is_candidate | (found.kinds[at] >= Kind.PHRASE.value)
        entries.prominent[entry] |= is_noun & (in_lead | (start >= tail_starts[row]))
        for side in range(2):  # punctuation is a new neighbour each time
            code = folded[written[end if side else start - 1]]
            slot = (classes[code] != SEPARATOR) << code % _SLOTS
            neighbours[entry, side] += seen[entry, side] & slot == 0
            seen[entry, side] |= slot
    for entry in range(len(entries.n)):
        entries.depth[entry] += entries.starts[entry]
        entries.contexts[entry] = min(neighbours[entry, 0], neighbours[entry, 1])
