"""The configuration of our Kafka clients."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from confluent_kafka import KafkaError, KafkaException

from newstag.errors import NewstagError, OutageError
from newstag.records import MAX_RECORD_BYTES
from newstag.settings import KafkaSettings

Config = dict[str, Any]
_Client = TypeVar("_Client")

TIMEOUT_SECONDS = 10
# The input topic that we create takes any record that the parser does. The others leave room for
# the enrichment and for a dead letter's headers.
INPUT_MESSAGE_BYTES = MAX_RECORD_BYTES + 2**16
OUTPUT_MESSAGE_BYTES = MAX_RECORD_BYTES + 2**20

_RESERVED = {
    "acks",
    "auto.commit.enable",
    "bootstrap.servers",
    "delivery.report.only.error",
    "enable.auto.commit",
    "enable.auto.offset.store",
    "enable.idempotence",
    "enable.partition.eof",
    "group.id",
    "isolation.level",
    "metadata.broker.list",
    "request.required.acks",
    "transactional.id",
}
_NOT_ALLOWED = {
    KafkaError._AUTHENTICATION,
    KafkaError.CLUSTER_AUTHORIZATION_FAILED,
    KafkaError.GROUP_AUTHORIZATION_FAILED,
    KafkaError.SASL_AUTHENTICATION_FAILED,
    KafkaError.TOPIC_AUTHORIZATION_FAILED,
    KafkaError.TRANSACTIONAL_ID_AUTHORIZATION_FAILED,
}
_WRONG_SETTING = {
    KafkaError.FENCED_INSTANCE_ID,
    KafkaError.INCONSISTENT_GROUP_PROTOCOL,
    KafkaError.INVALID_SESSION_TIMEOUT,
    KafkaError.INVALID_TRANSACTION_TIMEOUT,
    KafkaError.OFFSET_METADATA_TOO_LARGE,
    KafkaError.UNSUPPORTED_ASSIGNOR,
}

_log = logging.getLogger("newstag.librdkafka")
_log.addHandler(logging.NullHandler())
# All clients get the same properties, and each would warn of those meant for another kind.
_log.addFilter(lambda record: "CONFWARN" not in record.getMessage())


def client_config(settings: KafkaSettings, defaults: Config | None = None) -> Config:
    """Our defaults, overridden by the user's properties."""
    own = {name: value.get_secret_value() for name, value in settings.kafka_property.items()}
    if reserved := sorted(name for name in own if name.removeprefix("topic.") in _RESERVED):
        raise NewstagError(f"--kafka-property: newstag sets {', '.join(reserved)} itself")
    return {
        "bootstrap.servers": settings.kafka_bootstrap,
        "client.id": "newstag",
        "error_cb": stop_if_login_is_refused,
        "logger": _log,
        "reconnect.backoff.max.ms": 2000,
        "socket.keepalive.enable": True,
        "socket.nagle.disable": True,
        "topic.metadata.refresh.interval.ms": 10_000,  # to notice new partitions and leaders
        "metadata.max.age.ms": 900_000,  # or it would shrink with the interval
        **(defaults or {}),
        **own,
    }


def consumer_config(settings: KafkaSettings, group: str) -> Config:
    defaults: Config = {
        "auto.offset.reset": "earliest",
        # The client unpacks a whole fetch at once, and zstd can expand 10,000-fold. A batch of
        # records that is larger than this still comes, alone.
        "fetch.max.bytes": 8000,
        # Its queue counts the bytes of values only, so the number has to bound keys and headers.
        "queued.min.messages": 16,
        "queued.max.messages.kbytes": 32_000,
        "fetch.queue.backoff.ms": 2,
        "fetch.wait.max.ms": 100,
    }
    if client_config(settings).get("group.protocol") != "consumer":  # there, the broker decides
        defaults |= {
            "partition.assignment.strategy": "cooperative-sticky",
            "session.timeout.ms": 15_000,
        }
    return client_config(settings, defaults) | {
        "group.id": group,
        "enable.auto.commit": False,
        "enable.auto.offset.store": False,
        "enable.partition.eof": True,
        "isolation.level": "read_committed",
        "message.max.bytes": 1000,  # limits nothing here, but may not exceed fetch.max.bytes
    }


def producer_config(settings: KafkaSettings, defaults: Config | None = None) -> Config:
    ours = {
        "acks": "all",
        "compression.type": "lz4",
        "message.max.bytes": 100_000_000,  # the broker judges sizes, after compression
        "partitioner": "murmur2_random",  # as Java clients do, so that keys keep their partitions
        "queue.buffering.max.kbytes": 131_072,
    }
    return client_config(settings, ours | (defaults or {}))


def fitting_batch_size(topic_limit: int | None) -> int:
    """A topic's limit applies to a whole batch, and librdkafka does not split a refused one."""
    return min(topic_limit or 2**20, 2**20) * 9 // 10


def create(kind: Callable[[Config], _Client], config: Config) -> _Client:
    try:
        return kind(config)
    except KafkaException as error:
        raise NewstagError(f"--kafka-property: {error.args[0].str()}") from None
    except (TypeError, ValueError) as error:
        raise NewstagError(f"--kafka-property: {error}") from None


def stop_if_login_is_refused(error: KafkaError) -> None:
    """Raises from the client's next poll. By itself, it would try that password for ever."""
    is_login = error.code() == KafkaError._AUTHENTICATION
    if is_login and "SASL authentication error" in error.str() and not _is_cut_off(error):
        raise translate(error)


def _is_cut_off(error: KafkaError) -> bool:
    """A broker that goes away in the middle of a login has not refused it."""
    return error.code() == KafkaError._AUTHENTICATION and "Local: " in error.str()


def translate(error: KafkaError) -> NewstagError:
    """An outage, unless waiting cannot help."""
    if error.code() in _NOT_ALLOWED | _WRONG_SETTING and not _is_cut_off(error):
        return NewstagError(f"Kafka refused: {error.str()}")
    return OutageError("kafka", f"Kafka: {error.str()}")
