"""Gives each article its original, and says what to add to the index for it.

A key of the index is written once, and later expires. There are three kinds of entry:

    a passage of an original   ->  its fingerprint, when it came, and its sketch
    two more of its passages   ->  the first one's key
    the fingerprint of a copy  ->  that of its original

Only originals can be found by their passages, so no group drifts from copy to copy.
"""

import math
import struct
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from newstag.datatypes.limits import FINGERPRINT_BYTES
from newstag.datatypes.tables import Claim
from newstag.model.reposts.grams import KEY_BYTES
from newstag.model.reposts.likeness import likeness
from newstag.model.reposts.signature import Signature

_KEYS_TAKEN = 3
_HEAD = struct.Struct(f"<{FINGERPRINT_BYTES}sI")

Signed = tuple[bytes, Signature]  # with the article's fingerprint


class Grouping(NamedTuple):
    originals: list[bytes]  # per article; true only if its claim is granted
    claims: list[Claim]  # per article


def wanted_keys(articles: Iterable[Signed]) -> list[bytes]:
    return [key for fingerprint, signature in articles for key in (fingerprint, *signature.keys)]


def keys_pointed_to(entries: Mapping[bytes, bytes]) -> list[bytes]:
    return list({blob for blob in entries.values() if len(blob) == KEY_BYTES} - entries.keys())


def group_reposts(
    articles: Iterable[Signed],
    entries: Mapping[bytes, bytes],
    *,
    now: float,
    window: float,
    alone: bool = False,
) -> Grouping:
    """`entries` are those of the wanted keys and of the keys that these point to, if they exist.

    Articles are taken in order, each seeing those before it, unless they are to be `alone`.
    """
    index, claimed_by = dict(entries), dict[bytes, int]()
    grouping = Grouping([], [])
    for number, (fingerprint, signature) in enumerate(articles):
        keys = vacant = signature.keys
        original, relies_on = index.get(fingerprint), []
        if original or not index.keys().isdisjoint(keys):
            taken = [key for key in (fingerprint, *keys) if key in index]
            vacant = [key for key in keys if key not in index]
            relies_on = [claimed_by[key] for key in taken if key in claimed_by]
            original = original or _best(fingerprint, signature, index, taken, now - window)

        if fingerprint in index or original == fingerprint:
            claim = Claim([], {}, relies_on)
        elif original or not vacant:
            original = original or fingerprint
            claim = Claim([fingerprint, *vacant], {fingerprint: original}, relies_on)
        else:
            # A passage that is taken is another story's too, such as a site's footer.
            blobs = dict.fromkeys(vacant[:_KEYS_TAKEN], vacant[0])
            blobs[vacant[0]] = _HEAD.pack(fingerprint, math.ceil(now)) + signature.sketch
            claim = Claim([fingerprint, *vacant], blobs, relies_on)

        grouping.originals.append(original or fingerprint)
        grouping.claims.append(claim)
        if not alone:
            for key, blob in claim.blobs.items():
                index[key], claimed_by[key] = blob, number
    return grouping


def _best(
    fingerprint: bytes,
    signature: Signature,
    index: Mapping[bytes, bytes],
    taken: Sequence[bytes],
    oldest: float,
) -> bytes | None:
    """The article itself if it is in the index, or else the original that it is most like."""
    best, most = None, 0.0
    for blob in dict.fromkeys(index.get(index[key], index[key]) for key in taken):
        if len(blob) > _HEAD.size:
            candidate, entered = _HEAD.unpack_from(blob)
            if candidate == fingerprint:
                return fingerprint
            # Expiry takes steps, and does not run at all while nobody counts.
            if entered >= oldest and (alike := likeness(blob[_HEAD.size :], signature)) > most:
                best, most = candidate, alike
    return best
