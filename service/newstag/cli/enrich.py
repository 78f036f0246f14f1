"""`newstag enrich`"""

import os
import sys
from typing import Annotated

import typer

from newstag.cli.options import Files, with_settings
from newstag.errors import BadRecordError
from newstag.settings import (
    FieldSettings,
    FileSettings,
    FitSettings,
    RetentionSettings,
    Settings,
    StoreSettings,
    TaggingSettings,
)


@with_settings(
    FieldSettings, FileSettings, TaggingSettings, StoreSettings, RetentionSettings, FitSettings
)
def enrich(
    settings: Settings,
    files: Files = None,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Tag the articles, but count and learn nothing.")
    ] = False,
) -> None:
    """Add keywords and a category to articles, and print them as JSON Lines."""
    from newstag.cli.inputs import Inputs
    from newstag.pipeline import Pipeline
    from newstag.store import open_store

    # Where the output scrolls by on a terminal, it shows the progress itself.
    with (
        Inputs(files or [], settings, progress=not sys.stdout.isatty()) as inputs,
        open_store(settings, default="memory", read_only=read_only) as store,
    ):
        pipeline = Pipeline(settings, store)
        for batch in inputs.batches(with_fields=False):
            articles = [each.record.article for each in batch]
            results = pipeline.enrich(articles, count=not read_only, fit_ahead=False)
            lines = []
            for located, result in zip(batch, results, strict=True):
                if isinstance(result, BadRecordError):
                    inputs.reject(located, result)
                else:
                    lines.append(located.record.enriched(result))
            if not print_lines(lines):
                break
        if (settings.state or settings.redis_url) and not read_only:
            pipeline.tagger.refresh()  # there may have been no batch
            pipeline.refit_if_outgrown()


def print_lines(lines: list[bytes]) -> bool:
    """False if nobody reads any more, as after `| head`."""
    from newstag.cli.tables import plain_json

    try:
        if sys.stdout.isatty():
            sys.stdout.writelines(plain_json(line.decode()) + "\n" for line in lines)
        else:
            sys.stdout.buffer.write(b"\n".join([*lines, b""]))
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return False
    return True
