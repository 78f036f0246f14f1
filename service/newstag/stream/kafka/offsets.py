"""Which offsets a partition still has, and which a group has committed."""

from collections.abc import Collection
from typing import NamedTuple

from confluent_kafka import OFFSET_BEGINNING, OFFSET_END, Consumer, KafkaException, TopicPartition

from newstag.stream.kafka.checkpoint import Checkpoint
from newstag.stream.kafka.clients import TIMEOUT_SECONDS, translate


class StaleBatchError(Exception):
    """Rewind: the batch was in hand for too long, or the group or the topic has changed."""


class Commit(NamedTuple):
    offset: int | None = None  # None for a new group, and once Kafka has forgotten it
    checkpoint: Checkpoint | None = None  # None also if an operator has set the offset


def committed_offsets(
    consumer: Consumer, topic: str, partitions: Collection[int], timeout: float = TIMEOUT_SECONDS
) -> dict[int, Commit]:
    if not partitions:
        return {}
    try:
        answers = consumer.committed([TopicPartition(topic, one) for one in partitions], timeout)
    except KafkaException as error:
        raise translate(error.args[0]) from None
    commits = {}
    for answer in answers:
        if answer.error:
            raise translate(answer.error)
        checkpoint = Checkpoint.decode(answer.metadata)
        commits[answer.partition] = Commit(
            answer.offset if answer.offset >= 0 else None,
            checkpoint if checkpoint and checkpoint.next_offset == answer.offset else None,
        )
    return commits


def to_commit(topic: str, checkpoints: dict[int, Checkpoint]) -> list[TopicPartition]:
    return [
        TopicPartition(topic, partition, checkpoint.next_offset, checkpoint.encode().decode())
        for partition, checkpoint in checkpoints.items()
    ]


def retained_offsets(
    consumer: Consumer, topic: str, partitions: Collection[int], timeout: float = TIMEOUT_SECONDS
) -> dict[int, range]:
    """Asks for all at once, since each question can wait behind a fetch that has nothing."""

    def ask(end: int) -> dict[int, int]:
        wanted = [TopicPartition(topic, one, end) for one in partitions]
        try:
            answers = consumer.offsets_for_times(wanted, timeout)
        except KafkaException as error:
            raise translate(error.args[0]) from None
        if failed := [at.error for at in answers if at.error]:
            raise translate(failed[0])
        return {at.partition: at.offset for at in answers}

    low, high = map(ask, (OFFSET_BEGINNING, OFFSET_END)) if partitions else ({}, {})
    return {one: range(low[one], high[one]) for one in partitions}
