"""The words that tables are written in, as one TOML file for each language. en.toml explains the tables."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path

Language = dict[str, dict[str, str]]

_FILES = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in Path(__file__).parent.glob("*.toml")}
ENGLISH: Language = _FILES.pop("en")
# Where two languages share a word, the first counts.
LANGUAGES: list[Language] = [ENGLISH, *(_FILES[code] for code in sorted(_FILES))]


@lru_cache(maxsize=2**14)
def key(text: str) -> str:
    """Text without letter case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold().replace("%", "pct"))


def tokens(header: str) -> list[str]:
    """The words of 'home_goals', 'Home goals' or 'homeGoals', each as a key."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])", " ", header)
    return [key(word) for word in re.findall(r"[^\W_]+", unicodedata.normalize("NFC", parted))]


def listed(table: str, entry: str) -> list[str]:
    """An entry's words in every language."""
    return [word for language in LANGUAGES for word in language.get(table, {}).get(entry, "").split()]


def by_word(table: str) -> dict[str, str]:
    """From each word in a table to its entry."""
    entries = (item for language in reversed(LANGUAGES) for item in language.get(table, {}).items())
    return {word: entry for entry, words in entries for word in words.split()}


def pattern(table: str, entry: str) -> str:
    """An entry that is a regular expression, in any language."""
    return "|".join(found for language in LANGUAGES if (found := language.get(table, {}).get(entry)))
