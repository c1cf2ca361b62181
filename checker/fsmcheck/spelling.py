"""Compare names as people do, and guess what a misspelt one meant."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans({"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_LONGEST_COMPARED = 60  # characters; comparing costs the square of this
_WORDS_FOR_BUTTON = frozenset(
    "button btn rect knopf knop buton butonu dugme dugmesi click klik klick tikla tik".split()
)
_WORDS_FOR_NO = frozenset("off no false none aus nein kein uit nee geen kapali hayir yok".split())
_SEPARATORS = re.compile(r"[_\-. ]+")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """`name` without case, accents or separators: `Bitiş_Ekranı` is `bitisekrani`."""
    kept: list[str] = []
    for char in unicodedata.normalize("NFKD", _lower(name)).translate(_PLAIN):
        if unicodedata.category(char)[0] in "LN" or _is_telling(char, kept):
            kept.append(char)
    return unicodedata.normalize("NFC", "".join(kept)) or name


def _lower(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _is_telling(char: str, before: list[str]) -> bool:
    """Is this a picture, or a mark that makes another letter, as in Hindi or Japanese?"""
    category = unicodedata.category(char)
    if category[0] == "M":
        return bool(before) and not "\u0300" <= char <= "\u036f"
    return category == "So"


@lru_cache(maxsize=8192)
def spellings(name: str) -> frozenset[str]:
    """Every folded form of `name`. Two names match when they have one in common."""
    return frozenset({fold(name), fold(_lower(name).translate(_WRITTEN_OUT))})


@lru_cache(maxsize=8192)
def function_name(written: str) -> str:
    """One form for a function in a table or a script: `game.füttern()`, `fuettern`, `futtern`."""
    folded = fold(written.removesuffix("()").rpartition(".")[2])
    return folded.replace("ae", "a").replace("oe", "o").replace("ue", "u")


def is_same_function(one: str, other: str) -> bool:
    return function_name(one) == function_name(other)


@lru_cache(maxsize=8192)
def words_in(name: str) -> tuple[str, ...]:
    """`GAME`, `OVER` for `GAME_OVER`; `game`, `Over` for `gameOver`."""
    pairs = zip(" " + name, name, strict=False)
    spaced = "".join(" " * (last.islower() and char.isupper()) + char for last, char in pairs)
    return tuple(filter(None, _SEPARATORS.split(spaced)))


def without_button(name: str) -> str:
    """`again` for `again_button`, `btnAgain` and `click_again`."""
    return "_".join(word for word in words_in(name) if fold(word) not in _WORDS_FOR_BUTTON) or name


def means_no(text: str) -> bool:
    return fold(text) in _WORDS_FOR_NO


class Affixes(NamedTuple):
    """The words that several names all begin or end with, as in `STATE_MENU` or `MenuScene`."""

    start: tuple[str, ...] = ()
    end: tuple[str, ...] = ()

    def stems(self, name: str) -> tuple[str, ...]:
        """`name` without the one, without the other, and without both."""
        words = words_in(name)
        first = len(self.start) if words[: len(self.start)] == self.start else 0
        last = len(words) - len(self.end)
        last = last if words[last:] == self.end else len(words)
        return tuple("_".join(w) for w in (words[first:], words[:last], words[first:last]) if w)


def shared_affixes(names: Iterable[str]) -> Affixes:
    split = [words_in(name) for name in names]
    if len(split) < 2:
        return Affixes()
    backwards = commonprefix([words[::-1] for words in split])
    return Affixes(tuple(commonprefix(split)), tuple(backwards)[::-1])


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` most likely meant, the earlier of equals. None if all are far."""
    folded = fold(word)
    best, least = None, float("inf")
    for candidate in candidates:
        if candidate == word:
            return candidate
        if spellings(word) & spellings(candidate):
            cost = 0.0
        else:
            cost = _cost(folded, fold(candidate))
        if cost < least:
            best, least = candidate, cost
    return best


def _cost(word: str, candidate: str) -> float:
    short, long = sorted((word, candidate), key=len)
    allowed = min((len(long) + 1) // 3, len(short) - 1, 3)
    if len(long) - len(short) <= allowed and (count := slips(short, long, allowed)) <= allowed:
        return count
    if len(short) >= 3 and (long.startswith(short) or long.endswith(short)):
        return allowed + 1 + len(long) - len(short)  # `esc` for `escape`: after any near miss
    return float("inf")


def slips(one: str, other: str, most: int) -> int:
    """How many letters must be added, dropped, changed or swapped to make `one` into `other`.

    Counting stops once it is past `most`.
    """
    shared = len(commonprefix([one, other]))
    one, other = one[shared:][:_LONGEST_COMPARED], other[shared:][:_LONGEST_COMPARED]
    older: list[int] = []
    above = list(range(len(other) + 1))
    for i, mine in enumerate(one):
        row = [i + 1]
        for j, theirs in enumerate(other):
            cost = min(row[j] + 1, above[j + 1] + 1, above[j] + (mine != theirs))
            if i and j and mine == other[j - 1] and theirs == one[i - 1]:
                cost = min(cost, older[j - 1] + 1)
            row.append(cost)
        if min(row) > most:
            return most + 1
        older, above = above, row
    return above[-1]
