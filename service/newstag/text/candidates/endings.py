"""What its last characters say about a word: 湿疹 is a thing, and 安全性 is not."""

import tomllib
from functools import cache
from importlib.resources import files

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Ints
from newstag.text.arrays.characters import Codes

_BITS = 16  # to a character: every listed one is in Unicode's first plane
_LAST = (1 << _BITS) - 1
_NOUNS = (Form.LOOSE, Form.ACTION, Form.COMPOUND, Form.NOUN, Form.THING)
_NAMES = (Form.QUOTED, Form.COINAGE, Form.LONG_NAME, Form.NAME, Form.PERSON, Form.WORK)
# For each list in endings.toml: the forms that it changes, and to what.
_CHANGES = {
    "things": ((Form.NOUN,), Form.THING),
    "generic": (_NOUNS, Form.GENERIC),
    "sources": (_NOUNS + _NAMES, Form.GENERIC),
    "forms_of_address": ((Form.COINAGE, Form.NAME, Form.PERSON, *_NOUNS), Form.NONE),
}


def last_two(codes: Codes, ends: Ints) -> Codes:
    """The two characters before each end, as one number."""
    pairs = codes.take(ends - 2) << _BITS | codes.take(ends - 1) & _LAST
    return pairs.astype(np.uint32, copy=False)


def by_ending(forms: Forms, endings: Codes, sizes: Ints) -> Forms:
    """The forms, refined. An ending counts only in a word that is longer than it."""
    return _refined(forms, endings, sizes.astype(np.int64, copy=False), *_tables())


@compiled
def _refined(
    forms: Forms, endings: Codes, sizes: Ints,
    singles: Forms, pairs: Codes, pair_lists: Forms, changes: Forms,
) -> Forms:  # fmt: skip
    refined = np.empty(len(forms), np.uint8)
    for word in range(len(forms)):
        found = singles[endings[word] & _LAST] if sizes[word] > 1 else 0
        if sizes[word] > 2:
            place = min(np.searchsorted(pairs, endings[word]), len(pairs) - 1)
            found = pair_lists[place] if pairs[place] == endings[word] else found
        refined[word] = changes[found, forms[word]]
    return refined


@cache
def _tables() -> tuple[Forms, Codes, Forms, Forms]:
    """Lists are numbered from 1: by character, by pair of characters, and what each changes."""
    lists = tomllib.loads(files(__package__).joinpath("wordlists/endings.toml").read_text("utf-8"))
    singles, pairs = np.zeros(1 << _BITS, dtype=np.uint8), {}
    changes = np.tile(np.arange(len(Form), dtype=np.uint8), (len(_CHANGES) + 1, 1))
    for number, (name, (forms, result)) in enumerate(_CHANGES.items(), 1):
        changes[number, list(forms)] = result
        for ending in lists[name].split():
            if len(ending) == 1:
                singles[ord(ending)] = number
            else:
                pairs[ord(ending[0]) << _BITS | ord(ending[1])] = number
    keys, numbers = np.array(sorted(pairs.items())).T
    return singles, keys.astype(np.uint32), numbers.astype(np.uint8), changes
