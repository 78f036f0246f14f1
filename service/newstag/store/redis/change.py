"""Changes and claims as the arguments of their scripts."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec
import numpy as np

from newstag.datatypes.change import Advance, Change
from newstag.datatypes.limits import MAX_LABELS
from newstag.datatypes.tables import Blobs, Claim
from newstag.store.redis.encoding import new_version, strings

_TERMS_PER_PART = 256

Arguments = tuple[dict[str, Any], list[bytes]]


def encode_blobs(blobs: Blobs, expected: Blobs) -> Arguments:
    """As blobs.lua takes them."""
    request: dict[str, Any] = {}
    binary: list[bytes] = []
    for name, tables in (("expected", expected), ("blobs", blobs)):
        request[name] = [(table, len(own)) for table, own in tables.items() if own]
        for own in tables.values():
            binary += chain.from_iterable(own.items())
    return request, binary


def encode_change(change: Change) -> Arguments:
    request, binary = encode_blobs(change.blobs, change.expected)
    request |= {
        "method": change.method,
        "from_files": change.progress is None,
        "progress": _progress(change.progress or {}),
    }
    if lessons := change.lessons:
        request["version"] = new_version()
        request["lessons"] = {
            "count": lessons.count,
            "labels": lessons.labels,
            "articles": lessons.articles,
            "histograms": lessons.histograms,
            "max_labels": MAX_LABELS,
        }
    return request, [*binary, b"".join(change.new_fingerprints), *_parts(change)]


def encode_claims(claims: Sequence[Claim], progress: dict[str, Advance]) -> dict[str, Any]:
    """In flat lists, since a table for each claim would double Redis's work."""
    vacant, blobs, relies_on = zip(*claims, strict=True) if claims else ((), (), ())
    return {
        "progress": _progress(progress),
        "vacant": strings(list(chain.from_iterable(vacant))),
        "vacant_counts": list(map(len, vacant)),
        "keys": strings(list(chain.from_iterable(blobs))),
        "blobs": strings(list(chain.from_iterable(map(dict.values, blobs)))),
        "blob_counts": list(map(len, blobs)),
        "relies_on": {number: earlier for number, earlier in enumerate(relies_on) if earlier},
    }


def _progress(progress: dict[str, Advance]) -> list[tuple[str, int, int]]:
    return [
        (partition, -1 if expected is None else expected, next_offset)
        for partition, (expected, next_offset) in progress.items()
    ]


def _parts(change: Change) -> Iterator[bytes]:
    cells = slice(0, 0)
    for start in range(0, len(change.terms), _TERMS_PER_PART):
        own = slice(start, start + _TERMS_PER_PART)
        part = {
            "terms": change.terms[own],
            "df": change.df[own].tolist(),
            "cf": change.cf[own].tolist(),
        }
        if lessons := change.lessons:
            cells = slice(cells.stop, cells.stop + int(np.sum(lessons.widths[own])))
            part["widths"] = lessons.widths[own].tolist()
            part["classes"] = lessons.classes[cells].tolist()
            part["values"] = lessons.values[cells].tolist()
        yield msgspec.msgpack.encode(part)
