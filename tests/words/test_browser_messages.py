"""What translators are given of the browser's words."""

import gettext
import json
import re
from pathlib import Path

from tests.words.pseudo import LANGUAGE, pseudo

STATIC = Path(__file__).parents[2] / "static"
_GAP = r"(?:\s|//.*)*"
_LITERAL = r'"(?:[^"\\]|\\.)*"'
_CALL = re.compile(
    rf"(?<![\w.])([np]?)gettext\({_GAP}(?:({_LITERAL})(?:,{_GAP}({_LITERAL}))?(?=\s*[,)]))?"
)


def test_every_message_of_the_scripts_is_extracted(pseudo_locale):
    """xgettext loses its way, in silence, in some template literals and regular expressions."""
    catalog = gettext.translation("djangojs", pseudo_locale, [LANGUAGE])
    scripts = [path for path in STATIC.rglob("*.js") if path.name != "i18n.js"]
    calls = [(path, call) for path in scripts for call in _CALL.finditer(path.read_text("utf-8"))]
    assert calls
    lost = [(path.name, call[0]) for path, call in calls if not is_in(catalog, *call.groups())]
    assert lost == []


def is_in(catalog, kind, *literals):
    match kind, [json.loads(literal) for literal in literals if literal]:
        case "", [text]:
            return catalog.gettext(text) == pseudo(text)
        case "p", [context, text]:
            return catalog.pgettext(context, text) == pseudo(text)
        case "n", [one, many]:
            return catalog.ngettext(one, many, 2) == pseudo(many, plural=True)
        case _:
            return False  # Its message is not a plain literal.


def test_no_style_sheet_has_words_of_its_own():
    sheets = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.css"))
    contents = re.findall(r"(?<![\w-])content:([^;}]*)", sheets)
    texts = [text for content in contents for text in re.findall(_LITERAL, content)]
    assert texts
    assert [text for text in texts if re.search(r"[A-Za-z]", re.sub(r"\\\w+", "", text))] == []
