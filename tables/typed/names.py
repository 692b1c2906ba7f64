"""Which names could be taken for each other."""

from functools import lru_cache

import regex

from tables.typed.characters import decomposed, shapes, single_dots

# Where a character that is invisible by itself changes how its neighbours are drawn.
_SHAPING = regex.compile(
    r"""(
      (?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?) \u200d (?=\p{Extended_Pictographic})
    | (?<=\U0001f3f4) [\U000e0061-\U000e007a]{5} \U000e007f  # Scotland's flag, and Wales's
    | (?<=\p{Joining_Type=D}) \u200c (?=[\p{Joining_Type=D}\p{Joining_Type=R}])  # Persian
    )""",
    regex.VERBOSE,
)


@lru_cache(maxsize=4096)
def likenesses(name: str) -> frozenset[tuple[str, str]]:
    """Two names that share one of these look the same, or differ only in letter case."""
    parts = _SHAPING.split(name)
    parts[::2] = map(decomposed, parts[::2])
    shown = " ".join("".join(parts).split())
    # Apart, because I passes for l and folds to i, and yet Ali is not All.
    return frozenset(
        {("shapes", single_dots(shapes(shown))), ("letters", single_dots(shown.casefold()))}
    )
