"""The worker's membership of the consumer group, and its place in each partition."""

import logging
import math
import time
from collections.abc import Callable, Collection

from confluent_kafka import Consumer, KafkaError, KafkaException, Message, TopicPartition

from newstag.datatypes.limits import BATCH_BYTES
from newstag.errors import NewstagError, OutageError
from newstag.settings import Settings
from newstag.stream.kafka.admin import MissingTopicError
from newstag.stream.kafka.checkpoint import Checkpoint, TopicIdentity
from newstag.stream.kafka.clients import consumer_config, create, translate
from newstag.stream.kafka.offsets import StaleBatchError, committed_offsets
from newstag.stream.kafka.polled import Polled
from newstag.stream.telemetry.metrics import Metrics

_IDLE_SECONDS = 0.1
# Most of the cost on a quiet topic is per batch, so a message waits for company, but only for as
# long as it can still be published this soon after it came.
_LATENCY_SECONDS = 0.2
_LINGER_SECONDS = 0.12  # after a pause, when there is no telling how long the batch will take
_FETCH_SECONDS = 0.02
_FILL_SECONDS = 0.5  # for the many fetches that a full batch takes
_BACKLOG_OFFSETS = 50
_BURST_MESSAGES = 250
_HALVED_FROM, _HALVING_STEP = 750, 250  # messages
_TURN_SECONDS = 3.0
_NEWS_SECONDS = 30  # until every broker has heard that a topic was deleted

_log = logging.getLogger(__name__)


class Subscription:
    """What was handed out and not committed is read again after `rewind`."""

    def __init__(
        self, settings: Settings, metrics: Metrics, identify: Callable[[str], TopicIdentity]
    ) -> None:
        self.owned: frozenset[int] = frozenset()
        self.checkpoints: dict[int, Checkpoint] = {}  # as committed, of the partitions in use
        self.membership: object = None  # in the group, as of the last batch
        self.byte_limit = BATCH_BYTES  # of the next batch
        self.revocations = 0
        self._settings = settings
        self._name = settings.input_topic
        self._metrics = metrics
        self._identify = identify
        self._first_read: dict[int, int] = {}
        self._polled = Polled()
        self._paused: set[int] = set()
        self._at_end: set[int] = set()  # what follows there belongs to an open transaction
        self._served: set[int] = set()  # in this turn
        self._turn_began = time.monotonic()
        self._deleted_at: dict[TopicIdentity, float] = {}
        self._was_missing = False
        self._polled_at = time.monotonic()
        self.topic = identify(self._name)
        self.consumer = self._join()

    def poll_batch(self) -> Polled:
        """Blocks briefly. A partition that is revoked meanwhile is left out."""
        self._polled = polled = Polled(self._settings.messages_per_batch, self.byte_limit)
        message, linger = self._first_message()
        began = time.monotonic()
        while message is not None:
            polled.take(message)
            if not message.error() and self._is_halfway(len(polled.items)):
                polled.close()
            if polled.full:
                break
            message = self._poll(max(began + linger - time.monotonic(), 0))
            while message is None and not polled.full and self._has_more(len(polled.items)):
                if time.monotonic() < began + _FILL_SECONDS:
                    message = self._poll(_FETCH_SECONDS)
                else:
                    polled.close()  # so that the worker still reads ahead
        self._polled, self._polled_at = Polled(), time.monotonic()
        self.membership = self.consumer.consumer_group_metadata()
        self._take_turns({one.partition for one in polled.items})
        return polled

    def check_topic(self) -> None:
        """Raises unless all that was polled so far came from `topic`, and that still exists.

        The client would go on at its old offsets in a new topic of the same name.
        """
        try:
            topic = self._identify(self._name)
        except MissingTopicError:
            self._was_missing = True
            raise
        if topic.id and time.monotonic() < self._deleted_at.get(topic, -math.inf) + _NEWS_SECONDS:
            raise MissingTopicError(self._name)
        if topic != self.topic or (self._was_missing and not topic.id):
            _log.warning("the input topic was created anew", extra={"topic": self._name})
            self._deleted_at[self.topic] = time.monotonic()
            self._was_missing = False
            self.close()
            self._forget(self.owned)
            self._paused.clear()
            self.topic, self.consumer = topic, self._join()
            raise StaleBatchError("the input topic was created anew")

    def retained(self, partition: int) -> range:
        """As of the last fetch, which asks nobody."""
        at = TopicPartition(self._name, partition)
        return range(*self.consumer.get_watermark_offsets(at, cached=True))

    def stand_by(self, seconds: float) -> None:
        """Stay in the group without reading, until `rewind`."""
        deadline = time.monotonic() + seconds
        while True:
            self._pause(self.owned)
            self._poll(min(max(deadline - time.monotonic(), 0), _IDLE_SECONDS))
            if time.monotonic() >= deadline:
                return

    def reload(self) -> None:
        """Ask the broker what is committed: a commit that seemed to fail may have gone through."""
        commits = committed_offsets(self.consumer, self._name, self.checkpoints)
        for partition, (_, found) in commits.items():
            if found and (found.namespace, found.topic) == (self._settings.namespace, self.topic):
                self.checkpoints[partition] = found

    def rewind(self) -> None:
        """Read on from the first message that is not committed. Aborting does not do that."""
        committed = {partition: one.next_offset for partition, one in self.checkpoints.items()}
        try:
            self._resume_all()
            for partition, offset in (self._first_read | committed).items():
                self.consumer.seek(TopicPartition(self._name, partition, offset))
        except KafkaException as error:
            raise translate(error.args[0]) from None

    def close(self) -> None:
        self.consumer.close()

    def _join(self) -> Consumer:
        consumer = create(Consumer, consumer_config(self._settings, self._settings.group))
        consumer.subscribe(
            [self._name], on_assign=self._assign, on_revoke=self._revoke, on_lost=self._revoke
        )
        return consumer

    def _first_message(self) -> tuple[Message | None, float]:
        """With the seconds for which it may still wait for company."""
        last_batch_seconds = time.monotonic() - self._polled_at
        if (message := self._poll(0)) is None:
            return self._poll(_IDLE_SECONDS), _LINGER_SECONDS
        # It may have waited for all of the last batch, and its own will take as long.
        return message, max(_LATENCY_SECONDS - 2 * last_batch_seconds, _FETCH_SECONDS)

    def _poll(self, seconds: float) -> Message | None:
        """A message, or the error that says that a partition has no more."""
        if (message := self.consumer.poll(seconds)) is None:
            return None
        if (error := message.error()) and error.code() != KafkaError._PARTITION_EOF:
            self._handle(error, message)
            return None
        partition = message.partition() or 0
        self._first_read.setdefault(partition, message.offset() or 0)
        (self._at_end.add if error else self._at_end.discard)(partition)
        return message

    def _is_halfway(self, taken: int) -> bool:
        """A backlog ends in ever smaller batches, since nothing runs beside the last one."""
        if taken < _HALVED_FROM or taken % _HALVING_STEP:
            return False
        return _HALVING_STEP <= self._backlog(self.owned) <= taken

    def _has_more(self, taken: int) -> bool:
        """In a burst, a partition that was at its end may only be waiting for its turn."""
        at_end = self._at_end if taken < _BURST_MESSAGES else set()
        return self._backlog(self.owned - self._paused - at_end) >= _BACKLOG_OFFSETS

    def _backlog(self, partitions: Collection[int]) -> int:
        """Offsets that the last fetch has seen and that are not read yet."""
        backlog = 0
        for at in self.consumer.position(self._partitions(partitions)):
            retained = self.retained(at.partition)
            known = self.checkpoints.get(at.partition)
            position = max(at.offset, retained.start, known.next_offset if known else 0)
            backlog += max(retained.stop - position, 0)
        return backlog

    def _take_turns(self, served: set[int]) -> None:
        """With small fetches, the client stays with one partition for as long as that has more."""
        self._served |= served
        if time.monotonic() - self._turn_began < _TURN_SECONDS:
            return
        if served and self._backlog(self.owned - self._served):
            self._pause(self._served)
        else:
            self._resume_all()

    def _pause(self, partitions: Collection[int]) -> None:
        if running := set(partitions) - self._paused:
            self.consumer.pause(self._partitions(running))
            self._paused |= running

    def _resume_all(self) -> None:
        """A pause outlasts a revoke, so this includes partitions that have left."""
        if self._paused:
            self.consumer.resume(self._partitions(self._paused))
        self._paused, self._served, self._turn_began = set(), set(), time.monotonic()

    def _handle(self, error: KafkaError, message: Message) -> None:
        if error.code() == KafkaError._BAD_COMPRESSION:  # the client would try again for ever
            raise NewstagError(
                f"cannot unpack a producer's batch in {self._name} partition {message.partition()} "
                f"({error.str()}). If it expands to over 100 MB, give the worker more memory and "
                "raise --kafka-property receive.message.max.bytes"
            )
        if error.fatal() or error.code() == KafkaError._FATAL:
            raise NewstagError(f"the Kafka consumer has failed: {error.str()}")
        if not isinstance(failure := translate(error), OutageError):
            raise failure
        _log.warning("%s", failure, extra={"topic": self._name})  # the client retries by itself

    def _assign(self, _: Consumer, partitions: list[TopicPartition]) -> None:
        self.owned |= self._note("assigned", partitions)

    def _revoke(self, _: Consumer, partitions: list[TopicPartition]) -> None:
        self._forget(self._note("revoked", partitions))

    def _forget(self, gone: Collection[int]) -> None:
        self.owned = self.owned.difference(gone)
        self._served.difference_update(gone)
        self.revocations += bool(gone)
        self._polled.drop(gone)
        for partition in gone:
            self.checkpoints.pop(partition, None)
            self._first_read.pop(partition, None)

    def _note(self, event: str, partitions: list[TopicPartition]) -> set[int]:
        numbers = {one.partition for one in partitions}
        if numbers:
            self._metrics.rebalances.labels(event).inc()
            _log.info(
                "partitions %s", event, extra={"topic": self._name, "partitions": sorted(numbers)}
            )
        return numbers

    def _partitions(self, numbers: Collection[int]) -> list[TopicPartition]:
        return [TopicPartition(self._name, number) for number in numbers]
