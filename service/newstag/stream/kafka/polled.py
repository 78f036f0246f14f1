"""What one poll of the worker has brought."""

from collections.abc import Collection

from confluent_kafka import Message

from newstag.datatypes.batching import Batch
from newstag.stream.kafka.incoming import Incoming


class Polled(Batch[Incoming]):
    """Messages, and in each partition the first offset that was read and the next one.

    Transaction markers and aborted records take up offsets too, so a partition can move on
    without a message.
    """

    def __init__(self, most_items: int = 0, most_bytes: int = 0) -> None:
        super().__init__(most_items, most_bytes)
        self.starts: dict[int, int] = {}
        self.ends: dict[int, int] = {}

    def close(self) -> None:
        """It counts as full from now on."""
        self._most_items = 0

    def take(self, message: Message) -> None:
        """An error stands for the end of its partition."""
        partition, offset = message.partition() or 0, message.offset() or 0
        self.starts.setdefault(partition, offset)
        if message.error():
            self.ends[partition] = offset
        else:
            self.ends[partition] = offset + 1
            incoming = Incoming.of(message)
            self.add(incoming, incoming.size())

    def drop(self, partitions: Collection[int]) -> None:
        self.items = [one for one in self.items if one.partition not in partitions]
        for partition in partitions:
            self.starts.pop(partition, None)
            self.ends.pop(partition, None)
