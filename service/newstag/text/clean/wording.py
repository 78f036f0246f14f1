"""The lists of wording.toml, as parts of patterns."""

import re
import tomllib
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8"))


def words_of(name: str) -> tuple[str, ...]:
    return tuple(_LISTS[name].split())


def alternatives(name: str) -> str:
    return "|".join(map(re.escape, words_of(name)))


def any_of(*names: str) -> str:
    """A group that matches each entry of the lists, the longest first."""
    words = sorted((word for name in names for word in words_of(name)), key=len, reverse=True)
    initials = re.escape("".join(sorted({word[0] for word in words})))  # most places fail at once
    return f"(?:(?=[{initials}])(?:{'|'.join(map(re.escape, words))}))"
