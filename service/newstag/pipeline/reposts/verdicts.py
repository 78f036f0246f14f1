"""Adds the originals to a batch's verdicts. A refused article is nobody's original."""

import time
from collections.abc import Iterable

from newstag.model.reposts import Signed, sign
from newstag.pipeline.batch import Accepted, AnalysedBatch, Verdict
from newstag.pipeline.reposts import index
from newstag.store import StoreReader, StoreWriter


def enter_reposts(
    store: StoreWriter,
    batch: AnalysedBatch,
    verdicts: list[Verdict],
    window: float,
) -> list[Verdict]:
    """Call it before the counts are written: then a store that has counted a message has it here.

    A recount leaves out messages older than the window, which would only swell the index.
    """
    now, rows = time.time(), _accepted(verdicts)
    if batch.recounting and (delivery := batch.delivery):
        rows = [row for row in rows if not 0 < delivery.origins[row].time_ms / 1000 < now - window]
    signed = _signed(batch, rows)
    progress = batch.delivery.progress if batch.delivery else {}
    originals = index.enter(store, list(signed.values()), window, now, progress)
    return _with_originals(verdicts, zip(signed, originals, strict=True))


def preview_reposts(
    store: StoreReader,
    batch: AnalysedBatch,
    verdicts: list[Verdict],
    window: float,
    *,
    alone: bool = False,
) -> list[Verdict]:
    signed = _signed(batch, _accepted(verdicts))
    originals = index.look_up(store, list(signed.values()), window, time.time(), alone=alone)
    return _with_originals(verdicts, zip(signed, originals, strict=True))


def _accepted(verdicts: list[Verdict]) -> list[int]:
    return [row for row, verdict in enumerate(verdicts) if isinstance(verdict, Accepted)]


def _signed(batch: AnalysedBatch, rows: list[int]) -> dict[int, Signed]:
    fingerprints = batch.analysis.fingerprints
    signatures = batch.signatures or sign(batch.analysis.cleaned)
    return {row: (fingerprints[row], signature) for row in rows if (signature := signatures[row])}


def _with_originals(
    verdicts: list[Verdict], originals: Iterable[tuple[int, bytes]]
) -> list[Verdict]:
    verdicts = verdicts.copy()
    for row, original in originals:
        if isinstance(verdict := verdicts[row], Accepted):
            verdicts[row] = verdict._replace(original=original)
    return verdicts
