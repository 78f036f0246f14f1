"""Whether a text names what another is about: one official's dismissal never names the other.

The subject is the pairs of characters in the title or the lead that the body repeats. A pair
weighs as often as it is repeated.
"""

import struct

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.model.reposts.texts import keep_least, write
from newstag.text.arrays.characters import Bytes, Codes

SUBJECT_PAIRS = 19
_PAIR_BITS, _WEIGHT_BITS = 13, 3
_PAIRS, _HEAVIEST = 1 << _PAIR_BITS, (1 << _WEIGHT_BITS) - 1
PRESENT_BYTES = _PAIRS // 8
_UNUSED_BITS = 32 - _PAIR_BITS  # of a pair's hash
_NONE = 2**16 - 1
_LEAD = 60
_STANDING_TEXT, _LEAST_ECHO = 500, 0.25
_unpack = struct.Struct(f"<{SUBJECT_PAIRS}H").unpack


@compiled
def sketch_subject(title: Codes, body: Codes, sketch: Bytes, present: Bytes) -> None:
    """From hashes of their pairs: the subject, heaviest first, and a bit for every pair."""
    times = np.full(_PAIRS, 0, np.uint32)
    echoes = 0
    for hashed in body:
        pair = hashed >> _UNUSED_BITS
        times[pair] += 1
        present[pair >> 3] |= 1 << (pair & 7)
    for hashed in title:
        pair = hashed >> _UNUSED_BITS
        echoes += times[pair] > 0
        present[pair >> 3] |= 1 << (pair & 7)

    # A short body that does not echo its title may be a site's standing text under any video.
    # Then all of the title is the subject.
    is_apart = echoes < _LEAST_ECHO * (len(title) + 1) and len(body) + 1 < _STANDING_TEXT
    heaviest = np.full(SUBJECT_PAIRS, _NONE, np.uint32)  # counted down from _NONE
    for hashed in title:
        _weigh(heaviest, hashed >> _UNUSED_BITS, times[hashed >> _UNUSED_BITS] + is_apart)
    for hashed in title:
        times[hashed >> _UNUSED_BITS] = 0  # not again for the lead
    for hashed in body[:_LEAD]:
        _weigh(heaviest, hashed >> _UNUSED_BITS, times[hashed >> _UNUSED_BITS] - 1)
    for place in range(SUBJECT_PAIRS):
        write(sketch, 2 * place, 2, _NONE - np.int64(heaviest[place]))


@compiled_step
def _weigh(heaviest: Codes, pair: int, weight: int) -> None:
    if weight > 0:
        keep_least(heaviest, _NONE - (min(weight, _HEAVIEST) << _PAIR_BITS | pair))


def missing_subject(subject: bytes, present: bytes) -> tuple[int, int]:
    """The weight of the subject's pairs that are not present, and that of all."""
    missing = total = 0
    for item in _unpack(subject):
        weight, pair = divmod(item, _PAIRS)
        total += weight
        if not present[pair >> 3] >> (pair & 7) & 1:
            missing += weight
    return missing, total
