"""The differences between characters that a reader does not see, or does not mean."""

import unicodedata

import regex

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_OTHER_DIGIT = regex.compile(r"(?![0-9])\p{Nd}")
# Lowering İ leaves its dot behind, on a letter that has one already.
_SECOND_DOT = regex.compile(r"(?<=[ij])\u0307")
# Greek in capitals is written without its accents.
_GREEK_ACCENTS = regex.compile(r"(?<=\p{Greek})\p{Mn}+")
# Turkish has a dotless i for the capital I. Persian and Arabic keyboards differ in yeh and kaf.
_SAME_LETTER = str.maketrans("\u0131\u06cc\u06a9", "i\u064a\u0643")

# By the character that they pass for, in the usual fonts: Greek, Cyrillic, and then the rest.
_TWINS = {
    "A": "\u0391\u0410", "B": "\u0392\u0412", "C": "\u0421", "E": "\u0395\u0415",
    "F": "\u03dc", "H": "\u0397\u041d", "J": "\u037f\u0408", "K": "\u039a\u041a",
    "M": "\u039c\u041c", "N": "\u039d", "O": "\u039f\u041e\u0555", "P": "\u03a1\u0420",
    "Q": "\u051a", "S": "\u0405", "T": "\u03a4\u0422", "W": "\u051c", "X": "\u03a7\u0425",
    "Y": "\u03a5\u04ae", "Z": "\u0396", "Đ": "\u00d0\u0189",
    "a": "\u0430\u0251", "c": "\u0441", "d": "\u0501", "e": "\u0435", "g": "\u0261",
    "h": "\u04bb\u0570", "i": "\u0456", "j": "\u03f3\u0458", "l": "\u0399\u0406\u04c0\u04cf\u01c0I",
    "n": "\u0578", "o": "\u03bf\u043e\u0585", "p": "\u0440", "q": "\u051b", "s": "\u0455",
    "u": "\u057d", "v": "\u03bd", "w": "\u051d", "x": "\u0445", "y": "\u0443",
    "Γ": "\u0413", "Π": "\u041f", "Φ": "\u0424", "ə": "\u04d9\u01dd", "\u064a": "\u06cc",
    "\u0643": "\u06a9", "'": "\u2018\u2019\u02bb\u02bc", '"': "\u201c\u201d",
    "-": "\u2010\u2012\u2013\u2212",
}  # fmt: skip
_PASSES_FOR = {ord(twin): shape for shape, twins in _TWINS.items() for twin in twins}


def visible(text: str) -> str:
    """Drop what does not show: direction marks, joiners, soft hyphens and the like."""
    return _INVISIBLE.sub("", text)


def plain_digits(text: str) -> str:
    """Write any script's digits as 0 to 9."""
    return _OTHER_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0], digit[0])), text)


def decomposed(text: str) -> str:
    """What shows of a text, with accents apart from their letters and no full-width forms."""
    return unicodedata.normalize("NFKD", visible(text))


def single_dots(text: str) -> str:
    return _SECOND_DOT.sub("", text)


def caseless(text: str) -> str:
    """One spelling for a word in capitals or small letters, in any language."""
    text = single_dots(decomposed(_GREEK_ACCENTS.sub("", decomposed(text)).casefold()))
    return unicodedata.normalize("NFC", plain_digits(text).translate(_SAME_LETTER)).strip()


def shapes(text: str) -> str:
    """One character for all those that are drawn alike, such as the Latin and the Cyrillic A."""
    return text.translate(_PASSES_FOR)
