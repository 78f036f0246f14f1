"""How values lie in Redis. Numbers are doubles, which Lua adds exactly up to 2**53."""

import struct
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any
from uuid import uuid4

import msgspec
import numpy as np

from newstag.datatypes.matrix import Ints
from newstag.store.classes import SparseSums, StoredClass
from newstag.store.snapshot import Header

CLASS = struct.Struct("<ddd")  # number, articles, total
HEADER_NUMBERS = ("articles", "from_files", "lessons", "max_terms", "max_example_bytes")
_WINDOWS = ("dedup_seconds", "repost_seconds")
HEADER_FIELDS = ("method", "histograms", "losses", *_WINDOWS, *HEADER_NUMBERS)
LIMITS = (*_WINDOWS, "max_terms", "max_example_bytes")
_RECORD_BYTES = 24
_CELL_BYTES = 9


def new_version() -> str:
    """Random, so that no version comes up again after Redis has gone back to older data."""
    return uuid4().hex


def as_dict(flat: Sequence[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def strings(items: Sequence[bytes]) -> msgspec.Raw:
    """A MessagePack array for a request. Redis cannot read `bin`, but takes any bytes as `str`."""
    parts = [b"\xdd" + len(items).to_bytes(4)] * (2 * len(items) + 1)
    parts[1::2], parts[2::2] = map(_string_head, map(len, items)), items
    return msgspec.Raw(b"".join(parts))


@cache
def _string_head(length: int) -> bytes:
    return b"\xdb" + length.to_bytes(4)


def decode_records(joined: bytes) -> Ints:
    """A row of df, cf and last seen for each term."""
    return np.frombuffer(joined, dtype="<f8").reshape(-1, 3).astype(np.int64)


def encode_records(rows: Ints) -> list[bytes]:
    records: list[bytes] = rows.astype("<f8").view(f"V{_RECORD_BYTES}").ravel().tolist()
    return records


def decode_rows(rows: Sequence[bytes]) -> SparseSums:
    widths = np.fromiter(map(len, rows), np.int64, len(rows)) // _CELL_BYTES
    joined = np.frombuffer(b"".join(rows), dtype=np.uint8)
    is_class = _class_bytes(widths)
    return SparseSums(
        terms=np.repeat(np.arange(len(rows)), widths),
        classes=joined[is_class].astype(np.int64),
        values=joined[~is_class].view("<f8").astype(np.int64),
    )


def encode_rows(sums: SparseSums) -> list[bytes]:
    widths = np.bincount(sums.terms)
    is_class = _class_bytes(widths)
    joined = np.empty(len(is_class), dtype=np.uint8)
    joined[is_class] = sums.classes
    joined[~is_class] = sums.values.astype("<f8").view(np.uint8)
    data, ends = joined.tobytes(), (np.cumsum(widths) * _CELL_BYTES).tolist()
    return [data[start:end] for start, end in pairwise([0, *ends])]


def _class_bytes(widths: Ints) -> Any:
    runs = np.column_stack((widths, widths * 8)).ravel()
    return np.repeat(np.tile([True, False], len(widths)), runs)


def decode_classes(
    classes: Mapping[bytes, bytes], histogram: Iterable[tuple[bytes, bytes]] = ()
) -> list[StoredClass]:
    """In the order of their numbers."""
    rows = sorted((CLASS.unpack(value), label) for label, value in classes.items())
    decoded = [
        StoredClass(label.decode(), int(articles), int(total), {})
        for (_, articles, total), label in rows
    ]
    for field, terms in histogram:
        number, value = field.split(b":")
        decoded[int(number)].histogram[int(value)] = int(terms)
    return decoded


def decode_header(meta: Mapping[str, bytes | None]) -> Header:
    """A field that is not stored has its default."""
    numbers: dict[str, Any] = {name: int(n) for name in HEADER_NUMBERS if (n := meta.get(name))}
    numbers |= {name: float(seconds) for name in _WINDOWS if (seconds := meta.get(name))}
    return Header(
        method=(meta.get("method") or b"").decode(),
        histograms=meta.get("histograms") == b"1",
        progress={
            name.removeprefix("next:"): int(offset or 0)
            for name, offset in meta.items()
            if name.startswith("next:")
        },
        losses=(meta.get("losses") or b"").decode().splitlines(),
        **numbers,
    )


def decode_meta(flat: Sequence[bytes]) -> Header:
    return decode_header({name.decode(): value for name, value in as_dict(flat).items()})


def encode_header(header: Header) -> dict[str, str]:
    fields = {
        "method": header.method,
        "histograms": int(header.histograms),
        "losses": "\n".join(header.losses),
        **{name: getattr(header, name) for name in (*_WINDOWS, *HEADER_NUMBERS)},
        **{f"next:{partition}": offset for partition, offset in header.progress.items()},
    }
    return {name: str(value) for name, value in fields.items()}
