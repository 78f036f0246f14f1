"""Questions to the cluster: is it there, do the topics exist, how far behind is the group."""

import logging
import time
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from confluent_kafka import (
    Consumer,
    KafkaError,
    KafkaException,
    TopicCollection,
)
from confluent_kafka.admin import AdminClient, ConfigResource, ResourceType
from confluent_kafka.cimpl import NewTopic

from newstag.errors import NewstagError, OutageError
from newstag.settings import KafkaSettings
from newstag.stream.kafka.checkpoint import TopicIdentity
from newstag.stream.kafka.clients import (
    INPUT_MESSAGE_BYTES,
    OUTPUT_MESSAGE_BYTES,
    TIMEOUT_SECONDS,
    client_config,
    create,
    stop_if_login_is_refused,
    translate,
)
from newstag.stream.kafka.offsets import committed_offsets, retained_offsets

_QUESTION_SECONDS = 3
# These clients' errors reach the user through ours, so they do not log them as well.
_QUIET = {"log_level": 0, "allow.auto.create.topics": False}
_URL_SAFE = str.maketrans("+/", "-_")

_log = logging.getLogger(__name__)


class MissingTopicError(OutageError):
    def __init__(self, topic: str) -> None:
        super().__init__("kafka", f"the topic {topic} does not exist")


class TopicTraits(NamedTuple):
    max_message_bytes: int | None = None
    compacted: bool = False


class Admin:
    def __init__(self, settings: KafkaSettings) -> None:
        self._settings = settings
        self._errors: list[KafkaError] = []
        config = client_config(settings, _QUIET)
        self._client = create(AdminClient, config | {"error_cb": self._errors.append})

    def connect(self, patience: float = TIMEOUT_SECONDS) -> None:
        """Raises an error that names the cause unless a broker answers."""
        deadline = time.monotonic() + patience
        cause = "no answer"
        while time.monotonic() < deadline:
            with suppress(KafkaException):
                self._client.list_topics(self._settings.input_topic, timeout=min(patience, 1))
                return
            self._client.poll(0)
            while self._errors:
                error = self._errors.pop(0)
                if not isinstance(failure := translate(error), OutageError):
                    raise failure
                if error.code() != KafkaError._ALL_BROKERS_DOWN:
                    cause = error.str()
                elif cause != "no answer":
                    deadline = min(deadline, time.monotonic() + 0.5)
        if cause == "no answer":
            cause += "; does it need --kafka-property security.protocol=SSL or SASL_SSL?"
        raise OutageError(
            "kafka", f"cannot reach Kafka at {self._settings.kafka_bootstrap}: {cause}"
        )

    def partitions(self, topic: str) -> list[int]:
        """Empty if the topic does not exist."""
        try:
            found = self._client.list_topics(topic, timeout=TIMEOUT_SECONDS).topics[topic]
        except KafkaException as error:
            raise translate(error.args[0]) from None
        if found.error and found.error.code() == KafkaError.TOPIC_AUTHORIZATION_FAILED:
            raise NewstagError(f"Kafka does not let this user see the topic {topic}")
        return sorted(found.partitions)

    def ensure_topics(self, *topics: str) -> None:
        missing = [topic for topic in topics if not self.partitions(topic)]
        if not missing:
            return
        requests = [self._new_topic(topic) for topic in missing]
        refused = {}
        answers = self._client.create_topics(requests, request_timeout=2 * TIMEOUT_SECONDS)
        for topic, answer in answers.items():
            try:
                answer.result()
                _log.info("created a topic", extra={"topic": topic})
            except KafkaException as error:
                if error.args[0].code() != KafkaError.TOPIC_ALREADY_EXISTS:
                    refused[topic] = error.args[0].str()
        if refused:
            raise NewstagError(
                f"these topics are missing and could not be created: {', '.join(refused)} "
                f"({next(iter(refused.values()))})"
            )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while missing and time.monotonic() < deadline:
            time.sleep(0.02)
            with suppress(MissingTopicError):
                self.identify(missing[-1])
                missing.pop()

    def traits(self, topic: str) -> TopicTraits:
        """What the broker is willing to tell."""
        resource = ConfigResource(ResourceType.TOPIC, topic)
        try:
            config = self._client.describe_configs([resource], request_timeout=_QUESTION_SECONDS)[
                resource
            ].result()
            return TopicTraits(
                int(config["max.message.bytes"].value), "compact" in config["cleanup.policy"].value
            )
        except (KafkaException, KeyError):
            return TopicTraits()

    def identify(self, topic: str) -> TopicIdentity:
        """Raises OutageError while the topic does not exist."""
        try:
            answers = self._client.describe_topics(
                TopicCollection([topic]), request_timeout=_QUESTION_SECONDS
            )
            uuid = answers[topic].result().topic_id
            cluster = self._client.cluster_id(_QUESTION_SECONDS) or ""
        except KafkaException as error:
            if error.args[0].code() == KafkaError.UNKNOWN_TOPIC_OR_PART:
                raise MissingTopicError(topic) from None
            raise translate(error.args[0]) from None
        finally:
            self._client.poll(0)
            while self._errors:
                stop_if_login_is_refused(self._errors.pop())
        has_id = uuid.get_most_significant_bits() or uuid.get_least_significant_bits()
        # As Kafka's tools print it.
        return TopicIdentity(cluster, str(uuid).translate(_URL_SAFE) if has_id else "")

    def lags(self) -> dict[int, int]:
        """For each input partition, the offsets that the workers' group has not committed."""
        while self._offsets.poll(0) is not None:  # its errors, which would pile up
            pass
        topic, timeout = self._settings.input_topic, _QUESTION_SECONDS
        try:
            # Also tells this client the partitions' present leaders, whom it asks below.
            numbers = self._offsets.list_topics(topic, timeout).topics[topic].partitions
        except KafkaException as error:
            raise translate(error.args[0]) from None
        commits = committed_offsets(self._offsets, topic, numbers, timeout)
        return {
            partition: max(held.stop - max(commits[partition].offset or 0, held.start), 0)
            for partition, held in retained_offsets(self._offsets, topic, commits, timeout).items()
        }

    @cached_property
    def _offsets(self) -> Consumer:
        """Never joins the group. AdminClient's own call segfaults when a broker restarts."""
        config = client_config(self._settings, _QUIET)
        config.pop("group.instance.id", None)
        reading = {"enable.auto.commit": False, "isolation.level": "read_uncommitted"}
        return create(Consumer, config | reading | {"group.id": self._settings.group})

    def _new_topic(self, topic: str) -> NewTopic:
        is_input = topic == self._settings.input_topic
        limit = INPUT_MESSAGE_BYTES if is_input else OUTPUT_MESSAGE_BYTES
        return NewTopic(topic, self._settings.partitions, config={"max.message.bytes": str(limit)})
