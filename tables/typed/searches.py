"""Finding text by some of its words. static/js/search.js finds the same."""

import regex

from tables.typed.characters import caseless, decomposed

# Accents, and the vowel points that Arabic and Hebrew mostly leave out. An Indic vowel is a letter.
_ACCENTS = regex.compile(r"(?=\p{M})[\p{Inherited}\p{Arabic}\p{Hebrew}]|\u0640")
_PUNCTUATION = regex.compile(r"[\p{P}`\u02bb\u02bc]+")
# Letters that Unicode does not take apart, as a keyboard without them spells them.
_SPELLED = str.maketrans(
    dict(zip("øłđðħŧɓɗƙƴ", "olddhtbdky", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def search_words(search: str) -> list[str]:
    """Punctuation only parts words, unless there is nothing else to look for."""
    text = _folded(search)
    return _PUNCTUATION.sub(" ", text).split() or text.split()


def searchable(text: str) -> str:
    """What to look for those words in: O'Neil holds both "neil" and "oneil"."""
    text = _folded(text)
    return f"{text} {_PUNCTUATION.sub('', text)}"


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", decomposed(caseless(text))).translate(_SPELLED)
