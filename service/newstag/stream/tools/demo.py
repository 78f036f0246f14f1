"""The real worker loop on librdkafka's built-in cluster, for the demo."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from threading import Event

from confluent_kafka import Producer
from pydantic import SecretStr

from newstag.pipeline import Pipeline
from newstag.settings import Settings
from newstag.store.memory.store import MemoryStore
from newstag.stream.kafka.checkpoint import TopicIdentity
from newstag.stream.kafka.publisher import Publisher
from newstag.stream.kafka.subscription import Subscription
from newstag.stream.kafka.topic_reader import TopicReader
from newstag.stream.telemetry.health import Health
from newstag.stream.telemetry.metrics import Metrics
from newstag.stream.worker.loop import Worker

_PATIENCE_SECONDS = 60


def stream_through(*rounds: Sequence[bytes]) -> list[bytes]:
    """The output for all messages. A round is sent when the one before it has come out."""
    producer = Producer({"test.mock.num.brokers": 1, "log_level": 0})  # hosts the cluster
    broker = next(iter(producer.list_topics(timeout=_PATIENCE_SECONDS).brokers.values()))
    # That cluster has no real transactions, and describes no topic.
    # Nothing is taken from the environment.
    settings = Settings.model_construct(
        kafka_bootstrap=f"{broker.host}:{broker.port}",
        delivery="at-least-once",
        # Its classic protocol makes a new group wait three seconds for more members.
        kafka_property={"group.protocol": SecretStr("consumer")},
    )
    for topic in (settings.input_topic, settings.output_topic):
        partitions = producer.list_topics(topic, _PATIENCE_SECONDS).topics[topic].partitions
    stop, metrics, outputs = Event(), Metrics(), []
    with (
        closing(Subscription(settings, metrics, lambda _: TopicIdentity())) as subscription,
        closing(TopicReader(settings, settings.output_topic)) as reader,
        ThreadPoolExecutor(2) as background,
    ):
        store, publisher, health = MemoryStore(), Publisher(settings), Health(metrics)
        loading = background.submit(Pipeline, settings, store)
        worker = Worker(settings, store, loading, subscription, publisher, metrics, health, stop)
        running = background.submit(worker.run)
        try:
            enriched = reader.follow(dict.fromkeys(partitions, 0), until=running.done)
            for messages in rounds:
                for message in messages:
                    producer.produce(settings.input_topic, message, key=b"keeps the order")
                outputs += [one.message.value() or b"" for one in islice(enriched, len(messages))]
        finally:
            stop.set()
        running.result()
    return outputs
