"""The loop: poll, parse, enrich, publish and commit."""

import gc
import logging
import math
import time
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial
from threading import Event
from typing import NamedTuple

from newstag.datatypes.article import Article
from newstag.errors import CountsBehindError, FileCountsLostError, OutageError
from newstag.pipeline import Pipeline, StageTimer
from newstag.pipeline.batch import AnalysedBatch
from newstag.settings import Settings
from newstag.store import Store
from newstag.stream.kafka.checkpoint import Checkpoint
from newstag.stream.kafka.incoming import ends_of
from newstag.stream.kafka.offsets import (
    Commit,
    StaleBatchError,
    committed_offsets,
    retained_offsets,
    to_commit,
)
from newstag.stream.kafka.outgoing import RefusedError
from newstag.stream.kafka.polled import Polled
from newstag.stream.kafka.publisher import Publisher
from newstag.stream.kafka.subscription import Subscription
from newstag.stream.kafka.topic_reader import TopicReader
from newstag.stream.telemetry.health import Health
from newstag.stream.telemetry.metrics import Metrics
from newstag.stream.worker.batch_size import next_byte_limit
from newstag.stream.worker.checkpoints import most_from_files, next_checkpoints, remind
from newstag.stream.worker.commit_report import CommitReporter
from newstag.stream.worker.losses import LossReporter
from newstag.stream.worker.outcomes import Outcome, OutcomeBuilder
from newstag.stream.worker.parsing import MessageParser, Parsed, articles_of
from newstag.stream.worker.progress import Progress
from newstag.stream.worker.recount import Recounter
from newstag.stream.worker.takeover import Takeover

_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.1, 3.0
_IDLE_CHECK_SECONDS = 1.0
_REFUSALS_SECONDS = 2.0

_log = logging.getLogger(__name__)


class _InHand(NamedTuple):
    polled: Polled
    parsed: list[Parsed]
    analysed: Future[AnalysedBatch] | None  # None without messages
    revocations: int  # how many the subscription had seen by then


class _MovedError(Exception):
    """Rewind: a partition goes on at another offset than the client took."""


class Worker:
    """docs/guarantees.md says what happens when each step fails."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        loading: Future[Pipeline],
        subscription: Subscription,
        publisher: Publisher,
        metrics: Metrics,
        health: Health,
        stop: Event,
        *,
        compacted: Collection[str] = (),
    ) -> None:
        """It joins the group and takes its partitions over while the pipeline is `loading`."""
        self._settings = settings
        self._loading = loading
        self._is_compacted = settings.input_topic in compacted
        self._subscription = subscription
        self._publisher = publisher
        self._metrics = metrics
        self._health = health
        self._stop = stop
        self._topic = settings.input_topic
        self._parser = MessageParser(settings)
        self._analysis_thread = ThreadPoolExecutor(1)
        self._outcomes = OutcomeBuilder(settings, compacted)
        self._commits = CommitReporter(metrics)
        self._losses = LossReporter(self._topic, store, metrics)
        self._progress = Progress(settings, store, subscription.topic)
        self._takeover = Takeover(settings, store, self._progress)
        self._wait_seconds = _FIRST_WAIT_SECONDS

    def run(self) -> None:
        """Returns once `stop` is set and the batch in hand is committed or given up."""
        while self._keep_going():
            try:
                self._recover()
                self._serve()
            except (CountsBehindError, _MovedError):
                pass  # `_recover` recounts and rewinds
            except FileCountsLostError as loss:
                self._losses.counts(str(loss), loss.expected)
            except StaleBatchError as reason:
                _log.info("reading a batch again: %s", reason, extra={"topic": self._topic})
                self._metrics.aborts.inc()
                self._subscription.stand_by(_FIRST_WAIT_SECONDS)
            except OutageError as outage:
                self._wait_out(outage)

    @property
    def _pipeline(self) -> Pipeline:
        return self._loading.result()

    @cached_property
    def _recounter(self) -> Recounter:
        return Recounter(
            self._pipeline,
            self._progress,
            self._losses,
            self._metrics,
            partial(TopicReader, self._settings, self._topic),
            compacted=self._is_compacted,
        )

    def _recover(self) -> None:
        """Bring the store and the consumer to what is committed."""
        self._publisher.connect()
        self._subscription.check_topic()
        self._progress.topic = self._subscription.topic
        self._subscription.reload()
        if self._subscription.checkpoints or self._loading.done():
            remind(self._pipeline, self._subscription.checkpoints)
            self._recounter.catch_up(self._subscription.checkpoints, self._stay_in_group)
        self._progress.note_published(self._subscription.checkpoints)
        self._subscription.rewind()

    def _serve(self) -> None:
        checked, ahead = time.monotonic(), None
        while self._keep_going():
            batch = ahead or self._read()
            # Under a backlog, the next batch is analysed while this one waits for Redis and Kafka.
            ahead = self._read() if batch.polled.full else None
            if batch.revocations != self._subscription.revocations:
                raise StaleBatchError("partitions were revoked")
            # An empty batch, too, finds out whether the topic is there and the counts are whole.
            is_due = not self._health.started or time.monotonic() - checked >= _IDLE_CHECK_SECONDS
            if self._moves(batch.polled.ends) or (is_due and self._loading.done()):
                self._process(batch)
                self._health.recovered("loop")
                checked, self._wait_seconds = time.monotonic(), _FIRST_WAIT_SECONDS

    def _read(self) -> _InHand:
        polled, parsed, analysed = self._subscription.poll_batch(), [], None
        if polled.items:
            stage = self._metrics.stage_timer(enabled=True)
            with stage("parse"):
                parsed = [self._parser.parse(incoming) for incoming in polled.items]
            analysed = self._analysis_thread.submit(self._analyze, articles_of(parsed), stage)
        return _InHand(polled, parsed, analysed, self._subscription.revocations)

    def _analyze(self, articles: list[Article], stage: StageTimer) -> AnalysedBatch:
        return self._pipeline.analyze(articles, stage)

    def _process(self, batch: _InHand) -> None:
        polled, parsed = batch.polled, batch.parsed
        stage = self._metrics.stage_timer(enabled=bool(parsed))
        self._subscription.check_topic()
        self._take_over(polled.starts)
        self._report_expired(polled)
        if not self._health.started:
            self._start(is_idle=not parsed)
        committed = self._subscription.checkpoints
        advances = self._progress.advances(committed, polled.ends)
        results = self._pipeline.enrich(
            articles_of(parsed),
            delivery=self._progress.delivery(parsed, advances, most_from_files(committed)),
            analysed=batch.analysed.result() if batch.analysed else None,
            stage=stage,
        )
        if next_checkpoints(self._pipeline, committed, polled.ends):
            with stage("publish"):
                self._publish(self._outcomes.build(parsed, results), polled.ends)

    def _start(self, *, is_idle: bool) -> None:
        pipeline = self._pipeline
        if is_idle:
            pipeline.warm_up()
        self._metrics.accuracy.set_function(pipeline.recent_accuracy)
        gc.freeze()  # what is loaded stays, and need not be searched for cycles again
        self._health.started = True

    def _publish(self, outcomes: Sequence[Outcome], ends: dict[int, int]) -> None:
        """In one commit, or in several around the records that the broker refuses."""
        parts, deadline = [outcomes], math.inf
        while parts:
            part = parts.pop()
            if overdue := time.monotonic() > deadline:
                part = part[:1]  # the surest progress before the rest is read again
            reached = ends_of(one.parsed.incoming for one in part) if parts or overdue else ends
            checkpoints = next_checkpoints(self._pipeline, self._subscription.checkpoints, reached)
            try:
                self._commit(part, checkpoints)
            except RefusedError as refusal:
                deadline = min(deadline, time.monotonic() + _REFUSALS_SECONDS)
                parts += reversed(self._outcomes.divide(part, refusal))
            else:
                if overdue:
                    raise StaleBatchError("the broker refuses many records, and a poll is due")

    def _commit(self, outcomes: Sequence[Outcome], checkpoints: dict[int, Checkpoint]) -> None:
        subscription, start, committed = self._subscription, time.monotonic(), False
        try:
            self._publisher.publish(
                [one.outgoing for one in outcomes],
                to_commit(self._topic, checkpoints),
                subscription.consumer,
                subscription.membership,
            )
            committed = True
        finally:
            limit, seconds = subscription.byte_limit, time.monotonic() - start
            subscription.byte_limit = next_byte_limit(limit, seconds, committed=committed)
        subscription.checkpoints.update(checkpoints)
        self._commits.report(self._topic, outcomes, checkpoints)
        self._progress.note_published(checkpoints)

    def _take_over(self, starts: dict[int, int]) -> None:
        """Give a committed checkpoint to each partition that is new to us, or has started over."""
        subscription, known = self._subscription, self._subscription.checkpoints
        commits = committed_offsets(subscription.consumer, self._topic, starts.keys() - known)
        commits |= {
            partition: Commit(start)
            for partition, start in starts.items()
            if partition in known and start < known[partition].next_offset
        }
        if not commits:
            return
        checkpoints, retained = {}, retained_offsets(subscription.consumer, self._topic, commits)
        for p, commit in commits.items():
            checkpoints[p] = self._takeover.checkpoint(p, commit, starts[p], retained[p])
            self._losses.take_over(p, commit.checkpoint, retained[p].start)
        if all(checkpoints[p] == commit.checkpoint for p, commit in commits.items()):
            known.update(checkpoints)
            self._progress.note_published(checkpoints)
        else:
            self._commit([], checkpoints)
        remind(self._pipeline, checkpoints)
        if any(starts[p] != checkpoint.next_offset for p, checkpoint in checkpoints.items()):
            raise _MovedError

    def _report_expired(self, polled: Polled) -> None:
        for partition, end in polled.ends.items():
            committed = self._subscription.checkpoints[partition].next_offset
            oldest = self._subscription.retained(partition).start
            self._losses.expired(partition, range(committed, min(oldest, end)), polled.items)
        self._losses.record()

    def _moves(self, ends: dict[int, int]) -> bool:
        known = self._subscription.checkpoints
        return any(p not in known or known[p].next_offset != end for p, end in ends.items())

    def _wait_out(self, outage: OutageError) -> None:
        self._health.failed("loop", outage)
        deadline = time.monotonic() + self._wait_seconds
        self._wait_seconds = min(2 * self._wait_seconds, _LONGEST_WAIT_SECONDS)
        while time.monotonic() < deadline and self._keep_going():
            self._subscription.stand_by(_FIRST_WAIT_SECONDS)

    def _stay_in_group(self) -> bool:
        self._subscription.stand_by(0)
        return self._keep_going()

    def _keep_going(self) -> bool:
        self._health.turn()
        return not self._stop.is_set()
