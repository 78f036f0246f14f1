"""Reads a stretch of a topic, outside any consumer group."""

from collections.abc import Callable, Iterator

from confluent_kafka import Consumer, KafkaError, TopicPartition

from newstag.errors import OutageError
from newstag.settings import KafkaSettings
from newstag.stream.kafka.clients import TIMEOUT_SECONDS, consumer_config, create, translate
from newstag.stream.kafka.incoming import Incoming
from newstag.stream.kafka.offsets import retained_offsets


class TopicReader:
    """Sees committed records only, and commits nothing by itself."""

    def __init__(self, settings: KafkaSettings, topic: str, group: str | None = None) -> None:
        self._topic = topic
        config = consumer_config(settings, group or settings.group)
        config.pop("group.instance.id", None)
        # Records that expire under the reader must not be skipped in silence.
        self.consumer = create(Consumer, config | {"auto.offset.reset": "error"})

    def retained(self, partition: int) -> range:
        return retained_offsets(self.consumer, self._topic, [partition])[partition]

    def read(self, spans: dict[int, range]) -> Iterator[Incoming]:
        """The records at these offsets, which must be retained."""
        pending = {partition: span for partition, span in spans.items() if span}
        self._assign({partition: span.start for partition, span in pending.items()})
        while pending:
            if (message := self.consumer.poll(TIMEOUT_SECONDS)) is None:
                raise OutageError("kafka", f"Kafka: no answer while reading {self._topic}")
            if (error := message.error()) and error.code() != KafkaError._PARTITION_EOF:
                raise translate(error)
            partition, offset = message.partition() or 0, message.offset() or 0
            if (span := pending.get(partition)) is None:
                continue
            if error or offset + 1 >= span.stop:
                del pending[partition]
            if not error and offset in span:
                yield Incoming.of(message)

    def follow(
        self, offsets: dict[int, int], until: Callable[[], bool] = lambda: False
    ) -> Iterator[Incoming]:
        """Every record from these offsets on."""
        self._assign(offsets)
        while not until():
            if (message := self.consumer.poll(0.2)) is None:
                continue
            if not (error := message.error()):
                yield Incoming.of(message)
            elif error.code() != KafkaError._PARTITION_EOF:
                raise translate(error)

    def close(self) -> None:
        self.consumer.close()

    def _assign(self, offsets: dict[int, int]) -> None:
        self.consumer.assign([TopicPartition(self._topic, *at) for at in offsets.items()])
