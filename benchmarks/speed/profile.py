"""Where a worker's time goes, by its own metrics."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpora import mixed_news
from benchmarks.rig import Rig, Servers, as_message, trained_on_sogou

_STAGE = re.compile(r'newstag_stage_seconds_sum\{stage="(\w+)"\} (\S+)')


def profile(servers: Servers, data: Path) -> Iterator[tuple[str, str]]:
    """Stages overlap, and each includes its waits."""
    yield "Stage", "Time an article"
    articles = mixed_news(data)
    with Rig(servers, trained_on_sogou(data)) as rig:
        rig.produce(map(as_message, articles))
        rig.start_workers(1)
        rig.wait_for(len(articles))
        for stage, seconds in _STAGE.findall(rig.workers[0].get("/metrics")[1]):
            yield stage, f"{float(seconds) * 1e6 / len(articles):.0f} µs"
