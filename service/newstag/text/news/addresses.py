"""URLs and mail addresses."""

import re
from collections.abc import Container

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.matrix import Ints
from newstag.text.arrays.characters import Codes, decode

_ENDINGS = (
    "com|(?<!asp\\.)(?<!vb\\.)net|org|edu|gov|mil|int|info|biz|cn|hk|tw|mo|sg|jp|kr|uk|us|de|fr|ru|au"
    "|ca|eu|io|co|cc|tv|me|ly|top|xyz|s?html?|php|aspx?|jsp|jpe?g|png|gif|pdf"
)
_REST = r"""[^,()<>"]*+"""
_ADDRESS = re.compile(
    rf"""(?<![\w.+-])(?:
        (?:[a-z]{{2,8}}://|www\.|mailto:){_REST}
      | [\w.+-]++@[\w-]++\.[\w.-]++
      | [\w.-]{{1,80}}?\.(?:{_ENDINGS})(?![\w-])[\w.-]*+(?:[/?:\#]{_REST})?
    )|(?:https?|ftp)://{_REST}|www\.{_REST}""",
    re.X,
)
_A, _Z, _DOT, _SLASH, _SPACE, _TILDE = map(ord, "az./ ~")


def blank_addresses(codes: Codes, folded: Codes, words: Container[str] = ()) -> None:
    """Overwrite with spaces, in `codes`, each address of the folded text that is not in `words`."""
    for start, end in _suspects(folded).tolist():
        for address in _ADDRESS.finditer(decode(folded[start:end])):
            if address[0].rstrip(".") not in words:
                codes[start + address.start() : start + address.end()] = ord(" ")


@compiled
def _suspects(codes: Codes) -> Ints:
    """The start and end of each run of ASCII that has . or / before a letter or /."""
    found, count, end = np.empty((len(codes) // 2, 2), np.int64), 0, 0
    for mark in range(len(codes) - 1):
        if (codes[mark] != _DOT and codes[mark] != _SLASH) or mark < end:
            continue
        if _A <= codes[mark + 1] <= _Z or codes[mark + 1] == _SLASH:
            start = end = mark
            while start > 0 and _SPACE < codes[start - 1] <= _TILDE:
                start -= 1
            while end < len(codes) and _SPACE < codes[end] <= _TILDE:
                end += 1
            found[count, 0], found[count, 1], count = start, end, count + 1
    return found[:count]
